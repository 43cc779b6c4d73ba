/* SPDX-License-Identifier: MIT */

/* A worker that compiles in the patched RADV, on a simulated chip. */

#ifndef LF_LAB_RADV_RADV_H
#define LF_LAB_RADV_RADV_H

#include "lab/driver/driver.h"
#include "lab/driver/worker.h"
#include "lab/vulkan/statistics.h"
#include "nir_bridge/figures.h"

enum radv_question {
   ASK_STATISTICS, /* a radv_answer, and then its rows */
   ASK_NIR,
   ASK_ISA,
   ASK_DETAILS, /* JSON for the HTML report, compressed by zlib */
};

struct radv_request {
   enum radv_question question;
   uint32_t repeats;
   uint64_t tag, hash;  /* of a pipeline in an archive. Both are 0 for a shader */
   uint64_t paths_size; /* ask_radv() sets it */
};

struct radv_answer {
   uint64_t nanoseconds; /* of CPU time */
   struct lf_figures figures;
};

/* One of a pipeline's executables. */
struct radv_row {
   char name[64];
   uint32_t subgroup_size;
   struct lf_statistics statistics;
};

/* Starts the worker if it is not running. `subject` is any shader, or an archive's path.
 * `archives` has the paths of all, as lf_archive_set_create() takes them.
 */
void ask_radv(struct lf_context *ctx, struct worker *worker, const struct choice *structurizer,
              const char *gpu, struct radv_request request, struct lf_bytes subject,
              struct lf_bytes archives);

/* radv_details.c */
struct lf_bytes describe_changes(struct lf_context *ctx, const struct choice *structurizer,
                                 const struct lf_bytes *shaders, uint32_t num_shaders,
                                 const char *nir, const char *isa);

#endif
