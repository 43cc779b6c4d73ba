/* SPDX-License-Identifier: MIT */

/* A worker that compiles shaders in a Vulkan driver, and says what the driver made of them. It
 * does the same for OpenCL, as kernels.h describes.
 */

#ifndef LF_LAB_COMPILER_COMPILER_H
#define LF_LAB_COMPILER_COMPILER_H

#include "lab/driver/driver.h"
#include "lab/driver/worker.h"
#include "lab/io/files.h"
#include "lab/simulator/simulation.h"

/* How a shader's control flow gets its structure. */
enum route {
   ROUTE_IN_DRIVER,
   ROUTE_FIRST,           /* it is structurized to SPIR-V before the driver sees it */
   ROUTE_FIRST_IF_NEEDED, /* the same, but structured SPIR-V stays as it is */
};

struct compiler {
   struct driver_setup setup;
   enum route route;
   path_vec environment; /* each is NAME=VALUE */

   /* If it is set, the statistics and the details of a compute shader have the simulator's counts.
    */
   const struct simulation_settings *simulation;
};

enum question {
   ASK_IDENTITY,   /* JSON, as describe_driver() gives it */
   ASK_STATISTICS, /* JSON, as a result in a saved run */
   ASK_NIR,
   ASK_ISA,
   ASK_DETAILS,        /* JSON for the HTML report, compressed by zlib */
   ASK_TRACED_DETAILS, /* the same with the lines' origins, for which RADV compiles twice */
   ASK_SIMULATION,     /* for ask_simulator() */
};

struct subject {
   struct lf_bytes code; /* any shader, or an archive's path */

   /* For DXIL. Each may be missing. */
   struct lf_bytes root_signature;
   const char *entry_point;
};

/* What follows the request in a message. Each part is followed by a zero byte. */
enum message_part {
   PART_CODE,
   PART_ROOT_SIGNATURE,
   PART_ENTRY_POINT,

   /* Only in a worker's first message: */
   PART_ARCHIVES,
   PART_SETTINGS, /* the simulator's */
   NUM_MESSAGE_PARTS,
};

struct compile_request {
   enum question question;
   uint32_t repeats;
   uint64_t tag, hash; /* of a pipeline in an archive. Both are 0 for a shader */
   uint32_t wave_size; /* for a shader, or 0 to leave it to the driver */

   /* ask_compiler() sets these. */
   enum route route;
   bool checks_features;
   uint64_t sizes[NUM_MESSAGE_PARTS];
};

/* Starts the worker if it is not running. `archives` has the paths of all archives, as
 * lf_archive_set_create() takes them.
 */
void ask_compiler(struct lf_context *ctx, struct worker *worker, const struct compiler *compiler,
                  struct compile_request request, struct subject subject, struct lf_bytes archives);

/* Has the worker compile and simulate that, and waits for it. The profile has only its counts. */
struct simulated ask_simulator(struct lf_context *ctx, struct worker *worker,
                               const struct compiler *compiler,
                               const struct simulation *simulation);

/* Sets those variables in this process. */
void put_environment(struct lf_context *ctx, const path_vec *environment);

/* The hidden command by which the program starts itself as such a worker. Its arguments go to
 * serve_compiler().
 */
#define COMPILER_WORKER_COMMAND "internal-compiler-worker"

void serve_compiler(const char *structurizer, const char *opencl_compiler);

#endif
