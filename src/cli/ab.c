/* SPDX-License-Identifier: MIT */

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/workload_options.h"
#include "lab/experiment/inputs.h"
#include "lab/measure/measure.h"
#include "lab/report/report.h"
#include "lab/report/text.h"

static const char help[] =
   "Usage: leapfrog ab PATH... [-s A,B...] [--gpu CHIP,...] [--csv DIR] [--json FILE] [--html "
   "FILE]\n"
   "\n"
   "Compiles each shader in RADV under each structurizer, and compares the statistics.\n"
   "A PATH is a shader, a Fossilize archive, a folder of those, or a run that --json\n"
   "saved. No GPU is needed.\n"
   "\n"
   "  -s A,B...              mesa, levels, dispatch, source or plugins' paths (mesa,levels).\n"
   "                         The others are compared with the first\n"
   "  --gpu CHIP,...         the chips to simulate (" DEFAULT_GPU ")\n"
   "  -j N                   how many to compile at once (one for each core)\n"
   "  --timeout SECONDS      how long one may take (120)\n"
   "  --memory MIB           how much memory one may take (4096)\n"
   "  --repeat N             compile N times, and keep the least times (1); run N times (20)\n"
   "  --shard K/N            take only the Kth of N shares. Name their saved runs to merge them\n"
   "\n"
   "  --csv DIR              a file for each structurizer and chip, for report-fossil.py\n"
   "  --json FILE            save the run\n"
   "  --html FILE            a page with a plot, a table, and each changed shader's code\n"
   "  --details MIB          how much of that code the page may hold (64)\n"
   "  --baseline FILE        compare each structurizer with that of a saved run instead\n"
   "  --threshold [NAME=]P   fail if a total gets over P% worse (Instrs, or else GPUTime)\n"
   "\n"
   "  --run                  run compute shaders on a device: compare outputs and GPU times.\n"
   "                         Nothing is compiled in RADV unless --gpu is given\n" WORKLOAD_HELP "\n"
   "Example: leapfrog ab examples -s mesa,levels,dispatch --gpu navi21,gfx1201 --html ab.html\n";

struct job {
   struct experiment e;
   struct lineup lineup;
   struct report_options report;
};

static unsigned
count_cores(void)
{
   cpu_set_t cores;
   return sched_getaffinity(0, sizeof(cores), &cores) ? 1 : CPU_COUNT(&cores);
}

static void
add_structurizers(struct job *job, const struct arguments *args, const char *list)
{
   for (char *rest = lf_format(job->e.ctx, "%s", list); rest;) {
      const struct choice choice = choose_structurizer(job->e.ctx, args, strsep(&rest, ","));
      for (uint32_t i = 0; i < job->lineup.choices.count; i++) {
         if (!strcmp(job->lineup.choices.data[i].name, choice.name))
            usage_error(args, "-s names %s twice", choice.name);
      }
      lf_push(job->e.ctx, &job->lineup.choices, choice);
   }
}

static void
take_shard(struct experiment *e, const struct arguments *args)
{
   char *count = lf_format(e->ctx, "%s", optarg);
   const char *index = strsep(&count, "/");
   if (!count)
      usage_error(args, "--shard takes K/N, such as 1/4, not \"%s\"", optarg);
   e->num_shards = parse_number(args, "--shard's N", count, 1, UINT32_MAX);
   e->shard = parse_number(args, "--shard's K", index, 1, e->num_shards) - 1;
}

static struct threshold
parse_threshold(struct lf_context *ctx, const struct arguments *args)
{
   const char *names[NUM_MEASURES], *equals = strchr(optarg, '='),
                                    *number = equals ? equals + 1 : optarg;
   struct threshold threshold = {LF_NONE};
   char *end;

   for (uint32_t k = 0; k < NUM_MEASURES; k++)
      names[k] = measure_name(k);
   if (equals)
      threshold.measure =
         parse_name(args, "--threshold", lf_format(ctx, "%.*s", (int)(equals - optarg), optarg),
                    names, NUM_MEASURES);

   threshold.percent = strtod(number, &end);
   if (end == number || end[*end == '%'] || !isfinite(threshold.percent))
      usage_error(args, "--threshold takes a percentage, such as 0.5 or VGPRs=0, not \"%s\"",
                  optarg);
   return threshold;
}

static void
take_option(struct job *job, const struct arguments *args, int option)
{
   struct experiment *e = &job->e;

   switch (option) {
   case 's':
      add_structurizers(job, args, optarg);
      break;
   case 'G':
      for (char *rest = lf_format(e->ctx, "%s", optarg); rest;)
         lf_push(e->ctx, &job->lineup.gpus, choose_gpu(args, strsep(&rest, ",")));
      break;
   case 'j':
      e->num_workers = parse_number(args, "-j", optarg, 1, 256);
      break;
   case 'T':
      e->seconds = parse_number(args, "--timeout", optarg, 1, 100000);
      break;
   case 'M':
      e->mebibytes = parse_number(args, "--memory", optarg, 64, 1 << 24);
      break;
   case 'N':
      e->repeats = parse_number(args, "--repeat", optarg, 1, 10000);
      break;
   case 'S':
      take_shard(e, args);
      break;
   case 'C':
      job->report.outputs.csv = optarg;
      break;
   case 'J':
      job->report.outputs.json = optarg;
      break;
   case 'H':
      job->report.outputs.html = optarg;
      break;
   case 'D':
      job->report.details = parse_number(args, "--details", optarg, 0, 1024);
      break;
   case 'B':
      job->lineup.baseline = optarg;
      job->report.has_baseline = true;
      break;
   case 'X':
      lf_push(e->ctx, &job->report.thresholds, parse_threshold(e->ctx, args));
      break;
   default:
      job->lineup.runs = true;
      if (option != 'R')
         take_workload_option(e->ctx, args, option, &job->lineup.workload);
   }
}

static void
fill_in_defaults(struct job *job, const struct arguments *args)
{
   if (!job->lineup.choices.count)
      add_structurizers(job, args, "mesa,levels");
   if (!job->lineup.gpus.count && !job->lineup.runs)
      lf_push(job->e.ctx, &job->lineup.gpus, DEFAULT_GPU);
   for (uint32_t i = 0; i < job->report.thresholds.count; i++) {
      if (job->report.thresholds.data[i].measure == LF_NONE)
         job->report.thresholds.data[i].measure =
            job->lineup.gpus.count ? LF_STATISTIC_INSTRUCTIONS : MEASURE(FIGURE_GPU_TIME);
   }

   if (job->report.outputs.csv && !job->lineup.gpus.count)
      usage_error(args, "--csv has RADV's statistics, so with --run it needs --gpu");
}

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   static const struct option options[] = {
      {"structurizer", required_argument, NULL, 's'},
      {"gpu", required_argument, NULL, 'G'},
      {"jobs", required_argument, NULL, 'j'},
      {"timeout", required_argument, NULL, 'T'},
      {"memory", required_argument, NULL, 'M'},
      {"repeat", required_argument, NULL, 'N'},
      {"shard", required_argument, NULL, 'S'},
      {"csv", required_argument, NULL, 'C'},
      {"json", required_argument, NULL, 'J'},
      {"html", required_argument, NULL, 'H'},
      {"details", required_argument, NULL, 'D'},
      {"baseline", required_argument, NULL, 'B'},
      {"threshold", required_argument, NULL, 'X'},
      {"run", no_argument, NULL, 'R'},
      WORKLOAD_OPTIONS,
      {0},
   };
   struct job job = {
      .e = {ctx, .num_shards = 1, .num_workers = count_cores(), .seconds = 120, .mebibytes = 4096},
      .report.details = 64,
   };

   for (int option; (option = next_option(args, ":s:j:", options)) != -1;)
      take_option(&job, args, option);
   const bool names_sides =
      job.lineup.choices.count || job.lineup.gpus.count || job.lineup.runs || job.e.num_shards > 1;
   fill_in_defaults(&job, args);

   const char *slip = check_outputs(ctx, &job.report.outputs);
   if (slip)
      usage_error(args, "%s", slip);

   const path_vec paths = remaining_paths(ctx, args);
   add_inputs(&job.e, &paths);
   check_shards(&job.e);
   for (uint32_t i = 0; i < job.e.items.count; i++) {
      if (job.e.items.data[i].is_live) {
         protect_input(args, job.e.items.data[i].path, job.report.outputs.json);
         protect_input(args, job.e.items.data[i].path, job.report.outputs.html);
      }
   }
   if (job.e.lacks_input &&
       spare_old_outputs(ctx, &job.report.outputs, "not every path could be read")) {
      report_failures(&job.e);
      return STATUS_FAILED;
   }
   if (names_sides && !has_work(&job.e))
      usage_error(args,
                  "a saved run is shown as it was made: -s, --gpu, --run and --shard need shaders");
   measure_experiment(&job.e, &job.lineup);
   return report_experiment(&job.e, job.report) ? STATUS_DONE : STATUS_FAILED;
}

const struct command ab_command = {"ab", "Compare structurizers by what RADV makes of shaders",
                                   help, run};
