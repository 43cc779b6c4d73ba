/* SPDX-License-Identifier: MIT */

/* A Fossilize archive: the create infos of an application's pipelines, each as JSON
 * under a tag and a hash.
 */

#ifndef LF_LAB_FOSSIL_ARCHIVE_H
#define LF_LAB_FOSSIL_ARCHIVE_H

#include "base/bytes.h"

#define LF_FOSSIL_HASH_DIGITS 16

enum lf_fossil_tag {
   LF_FOSSIL_APPLICATION,
   LF_FOSSIL_SAMPLER,
   LF_FOSSIL_SET_LAYOUT,
   LF_FOSSIL_PIPELINE_LAYOUT,
   LF_FOSSIL_SHADER,
   LF_FOSSIL_RENDER_PASS,
   LF_FOSSIL_GRAPHICS,
   LF_FOSSIL_COMPUTE,
   LF_FOSSIL_RAY_TRACING = 9,
};

struct lf_fossil_entry {
   uint64_t tag, hash;
   const uint8_t *header; /* of its payload */
};

/* One file. It leaves out entries that only say that a hash was seen, and those under other
 * programs' tags, such as the entries of Mesa's shader cache.
 */
struct lf_archive {
   LF_VEC(struct lf_fossil_entry) entries; /* by tag and hash, and each once */

   /* Bytes that are no whole entry, as a killed game or a power cut leaves them. */
   size_t first_damaged, num_damaged;
   bool is_blank; /* its header is zeros */
};

bool lf_is_archive(struct lf_bytes start);

/* Whether it has zeros for a header, so that only its name can say that it is an archive. */
bool lf_is_blank_archive(struct lf_bytes start);

/* The file is mapped for as long as the context lasts. */
struct lf_archive lf_archive_open(struct lf_context *ctx, const char *path);

/* The archive points into the bytes. */
struct lf_archive lf_archive_read(struct lf_context *ctx, struct lf_bytes bytes);

static inline bool
lf_fossil_is_pipeline(uint64_t tag)
{
   return tag == LF_FOSSIL_GRAPHICS || tag == LF_FOSSIL_COMPUTE || tag == LF_FOSSIL_RAY_TRACING;
}

/* Or NULL. */
const struct lf_fossil_entry *lf_archive_find(const struct lf_archive *archive, uint64_t tag,
                                              uint64_t hash);

/* They are its first entries. */
uint32_t lf_archive_count_applications(const struct lf_archive *archive);

/* It is followed by a zero byte. */
struct lf_bytes lf_fossil_payload(struct lf_context *ctx, const struct lf_fossil_entry *entry);

#endif
