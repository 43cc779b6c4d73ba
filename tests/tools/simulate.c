/* SPDX-License-Identifier: MIT */

/* Usage: simulate CODE WAVE_SIZE LOCAL_SIZE GROUPS USER_DATA FLOAT_MODE STEPS [ADDRESS=FILE]...
 *
 * Runs machine code in the simulator, without a driver. USER_DATA is words with commas between
 * them, and the group's number follows it. Each file is mapped at its address, and is written back.
 * Prints the counts by kind, the active lanes, the instructions reached, and the CPU's nanoseconds.
 */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/file.h"
#include "lab/simulator/machine.h"

#define CODE_ADDRESS 0x7000000000
#define LDS_SIZE     32768
#define FIRST_FILE   8

struct job {
   char **words;
   int count;
   LF_VEC(struct lf_sim_mapping) mappings;
};

static bool
find_mapping(void *data, uint64_t address, struct lf_sim_mapping *mapping)
{
   const struct job *job = data;

   for (uint32_t i = 0; i < job->mappings.count; i++) {
      *mapping = job->mappings.data[i];
      if (address - mapping->address < mapping->size)
         return true;
   }
   return false;
}

static void
map_file(struct lf_context *ctx, struct job *job, uint64_t address, const char *path)
{
   const struct lf_bytes bytes = lf_read_file(ctx, path);
   lf_push(ctx, &job->mappings,
           (struct lf_sim_mapping){address, bytes.size, lf_copy(ctx, bytes.data, bytes.size),
                                   address != CODE_ADDRESS});
}

static void
save_file(struct lf_context *ctx, const struct lf_sim_mapping *mapping, const char *path)
{
   FILE *file = fopen(path, "wb");
   const bool is_written = file && fwrite(mapping->data, 1, mapping->size, file) == mapping->size;

   if (!file || fclose(file) || !is_written)
      lf_fail(ctx, LF_ERROR_IO, "cannot write %s", path);
}

static uint64_t
number(const char *text)
{
   return strtoull(text, NULL, 0);
}

static int64_t
cpu_time(void)
{
   struct timespec now;
   clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
   return now.tv_sec * 1000000000ll + now.tv_nsec;
}

static void
run(struct lf_context *ctx, void *data)
{
   struct job *job = data;
   char **words = job->words;
   struct lf_sim_dispatch dispatch = {
      CODE_ADDRESS,
      .wave_size = number(words[2]),
      .group_size = {number(words[3]), 1, 1},
      .groups = {number(words[4]), 1, 1},
      .has_group_id = {true},
      .num_thread_ids = 1,
      .num_vgprs = 128,
      .float_mode = number(words[6]),
      .lds_size = LDS_SIZE,
   };

   for (char *rest = words[5]; rest && dispatch.num_user_sgprs < LF_SIM_MAX_USER_SGPRS;)
      dispatch.user_sgprs[dispatch.num_user_sgprs++] = number(strsep(&rest, ","));
   for (int i = FIRST_FILE; i < job->count; i++)
      map_file(ctx, job, number(words[i]), strchr(words[i], '=') + 1);
   map_file(ctx, job, CODE_ADDRESS, words[1]);

   const int64_t start = cpu_time();
   const struct lf_sim_counts counts =
      lf_sim_execute(ctx, &dispatch, &(struct lf_sim_memory){find_mapping, job},
                     (struct lf_sim_options){number(words[7])})
         .counts;
   const int64_t taken = cpu_time() - start;

   for (int i = FIRST_FILE; i < job->count; i++)
      save_file(ctx, &job->mappings.data[i - FIRST_FILE], strchr(words[i], '=') + 1);
   for (unsigned kind = 0; kind < LF_SIM_NUM_KINDS; kind++)
      printf("%" PRIu64 " ", counts.executed[kind]);
   printf("%" PRIu64 " %u %" PRId64 "\n", counts.active_lanes, counts.num_reached, taken);
}

int
main(int argc, char **argv)
{
   struct lf_error error;

   if (argc < FIRST_FILE)
      return 2;
   if (lf_try(&error, run, &(struct job){argv, argc}))
      return 0;
   fprintf(stderr, "%s\n", error.message);
   return 1;
}
