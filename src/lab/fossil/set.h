/* SPDX-License-Identifier: MIT */

/* Files that are read as one archive. Fossilize leaves out of a new file whatever the files
 * beside it hold, so a pipeline's shaders, layouts and application may be in any of them.
 */

#ifndef LF_LAB_FOSSIL_SET_H
#define LF_LAB_FOSSIL_SET_H

#include "lab/fossil/archive.h"

struct lf_archive_file {
   const char *path;
   size_t nearness; /* how much of its folder's path is also the first file's */
   bool is_open;
   struct lf_archive archive;
};

/* The file whose pipelines are wanted, and then the others, the nearest first. Each is opened
 * when a search first gets to it.
 */
struct lf_archive_set {
   struct lf_context *ctx;
   LF_VEC(struct lf_archive_file) files;
};

/* `paths` has each file's path and a zero byte, and must last as long as the context. */
struct lf_archive_set lf_archive_set_create(struct lf_context *ctx, const char *first,
                                            struct lf_bytes paths);

/* Or NULL. */
const struct lf_fossil_entry *lf_archive_set_find(struct lf_archive_set *set, uint64_t tag,
                                                  uint64_t hash);

/* The application that made the first file's pipelines, or NULL if none is recorded. */
const struct lf_fossil_entry *lf_archive_set_application(struct lf_archive_set *set);

#endif
