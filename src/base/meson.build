# SPDX-License-Identifier: MIT

base_sources = files('buckets.c', 'context.c', 'file.c', 'text.c', 'tree.c')
