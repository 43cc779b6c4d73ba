# SPDX-License-Identifier: MIT

fossil_sources = files('archive.c', 'replay.c', 'schema.c', 'set.c')
