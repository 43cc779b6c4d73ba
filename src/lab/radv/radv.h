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

/* The hidden command by which the program starts itself as such a worker. Its one argument goes to
 * serve_radv().
 */
#define RADV_WORKER_COMMAND "internal-radv-worker"

void serve_radv(const char *structurizer);

#endif
