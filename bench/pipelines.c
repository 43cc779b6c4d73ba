/* SPDX-License-Identifier: MIT */

/* Usage: pipelines SHADER...
 *
 * Creates a module and a pipeline of each shader, and prints the nanoseconds of CPU for the two, or
 * "failed". bench/layer.py runs it.
 */

#include <stdio.h>
#include <time.h>

#include "base/file.h"
#include "lab/vulkan/program.h"

struct job {
   const struct lf_device *device;
   const char *path;
};

static long long
now(void)
{
   struct timespec time;

   clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
   return time.tv_sec * 1000000000ll + time.tv_nsec;
}

static void
measure(struct lf_context *ctx, void *data)
{
   const struct job *job = data;
   const struct lf_spv_module module = lf_spv_parse(ctx, lf_read_file(ctx, job->path));
   const long long start = now();
   const struct lf_program program =
      lf_program_create(ctx, job->device, &module, 1, LF_UNBOUNDED_DESCRIPTORS);
   const long long middle = now();

   lf_pipeline_create(ctx, job->device, &program, 0, 0);
   printf("%lld %lld\n", middle - start, now() - middle);
}

static void
run(struct lf_context *ctx, void *data)
{
   struct job job = {lf_device_open(ctx, (struct lf_device_choice){LF_DEVICE_COMPILES})};
   struct lf_error error;

   for (char **path = data; (job.path = *path); path++) {
      if (!lf_try(&error, measure, &job))
         puts("failed");
   }
}

int
main(int argc, char **argv)
{
   struct lf_error error = {.message = "usage: pipelines SHADER..."};

   if (argc > 1 && lf_try(&error, run, argv + 1))
      return 0;
   fprintf(stderr, "%s\n", error.message);
   return 1;
}
