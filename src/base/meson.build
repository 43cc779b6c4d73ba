# SPDX-License-Identifier: MIT

base_sources = files('buckets.c', 'context.c', 'table.c', 'text.c', 'tree.c')
file_sources = files('file.c')
