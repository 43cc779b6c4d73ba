/* SPDX-License-Identifier: MIT */

#include <string.h>

#include "cli/ab_program.h"
#include "cli/commands.h"
#include "cli/report_options.h"
#include "cli/side_options.h"
#include "cli/simulator_options.h"
#include "cli/workload_options.h"
#include "lab/io/console.h"
#include "lab/measure/measure.h"
#include "lab/report/failures.h"

static const char help[] =
   "Usage: leapfrog ab PATH... [-s A,B...] [--gpu CHIP,...] [OPTION...]\n"
   "       leapfrog ab [PATH...] --side LABEL [OPTION...] --side LABEL [OPTION...]\n"
   "       leapfrog ab --program [-s A,B... | --side ...] [OPTION...] -- COMMAND...\n"
   "\n"
   "Compiles each shader on each side, and compares the driver's statistics. A PATH is a\n"
   "shader, a Fossilize archive, a folder of those, or a run that --json or --db saved.\n"
   "No GPU is needed. For OpenCL's SPIR-V, kernels or a library, it compares NIR's counts.\n"
   "\n" SIDE_HELP "\n"
   "  --db FILE              keep each result in this store. The same command then resumes\n"
   "  --listings             keep every shader's code there too, for later pages\n"
   "  --baseline FILE        compare each side with that of a saved run instead\n"
   "  -j N                   how many to compile at once (one for each core)\n"
   "  --timeout SECONDS      how long one may take (120)\n"
   "  --memory MIB           how much memory one may take (4096)\n"
   "  --repeat N             compile N times, and keep the least times (1); run N times (20)\n"
   "  --shard K/N            take only the Kth of N shares. Name their saved runs to merge them\n"
   "\n" REPORT_HELP "\n"
   "  --simulate             also execute RADV's code for compute shaders in the simulator:\n"
   "                         compare outputs, and count instructions. It has --fill random\n"
   "  --wave 32|64           with --simulate, their wave size (RADV's choice)\n"
   "  --steps N              with --simulate, how many instructions a group may execute\n"
   "                         (10000000)\n"
   "  --run                  run compute shaders on a device: compare outputs and GPU times.\n"
   "                         Nothing is compiled without --gpu or --simulate\n" WORKLOAD_HELP
   "\n" PROGRAM_HELP "\n"
   "Example: leapfrog ab examples -s mesa,levels,dispatch --gpu navi21,gfx1201 --html ab.html\n"
   "Example: leapfrog ab examples --side default --side noopt --env ACO_DEBUG=noopt --db ab.db\n"
   "Example: leapfrog ab --program -s levels,dispatch --pipelines -- vkcube --c 500\n";

struct job {
   struct experiment e;
   struct lineup lineup;
   struct report_options report;
   bool names_sides, names_workload;
};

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

static void
take_option(struct job *job, const struct arguments *args, int option)
{
   struct experiment *e = &job->e;

   switch (option) {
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
   case 'D':
      job->lineup.store = job->report.outputs.store = optarg;
      break;
   case 'L':
      job->lineup.keeps_listings = true;
      break;
   case 'B':
      job->lineup.baseline = optarg;
      job->report.has_baseline = true;
      break;
   case 'R':
      job->lineup.runs = true;
      break;
   case OPTION_SIMULATE:
   case OPTION_STEPS:
   case OPTION_WAVE:
      take_simulator_option(args, option, &job->lineup.simulation.options);
      break;
   default:
      job->names_workload = true;
      job->lineup.runs |= option == OPTION_DEVICE || option == OPTION_CPU;
      take_workload_option(e->ctx, args, option, &job->lineup.workload);
   }
}

/* Resources are for the simulator if it is on, and otherwise imply --run. */
static void
assign_workload(struct job *job)
{
   struct lineup *lineup = &job->lineup;

   lineup->runs |= job->names_workload && !lineup->simulation.options.is_on;
   lineup->simulation.workload = lineup->workload;
   if (!lineup->workload.fill)
      lineup->simulation.workload.fill = CONTENT_RANDOM;
}

static void
check_chips(const struct arguments *args, const struct plan *plan)
{
   for (uint32_t i = 0; i < plan->sides.count; i++) {
      const struct compiler *compiler = &plan->sides.data[i].recipe->compiler;
      if (compiler->simulation)
         check_simulator_options(args, &compiler->simulation->options,
                                 compiler->setup.gpu ? compiler->setup.gpu : "the machine's GPU");
   }
}

static void
read_options(struct job *job, const struct arguments *args)
{
   static const struct option options[] = {
      SIDE_OPTIONS,
      {"jobs", required_argument, NULL, 'j'},
      {"timeout", required_argument, NULL, 'T'},
      {"memory", required_argument, NULL, 'M'},
      {"repeat", required_argument, NULL, 'N'},
      {"shard", required_argument, NULL, 'S'},
      {"db", required_argument, NULL, 'D'},
      {"listings", no_argument, NULL, 'L'},
      {"baseline", required_argument, NULL, 'B'},
      REPORT_OPTIONS,
      {"run", no_argument, NULL, 'R'},
      SIMULATOR_OPTIONS,
      WAVE_OPTION,
      WORKLOAD_OPTIONS,
      {0},
   };
   struct lf_context *ctx = job->e.ctx;

   for (int option; (option = next_option(args, ":s:j:", options)) != -1;) {
      if (take_side_option(ctx, args, option, &job->lineup))
         job->names_sides = true;
      else if (!take_report_option(ctx, args, option, &job->report))
         take_option(job, args, option);
   }
   assign_workload(job);
   check_simulator_options(args, &job->lineup.simulation.options, NULL);
   job->names_sides |=
      job->lineup.runs || job->lineup.simulation.options.is_on || job->e.num_shards > 1;
   finish_side_options(ctx, args, &job->lineup);

   if (job->report.outputs.csv && !compiles(&job->lineup))
      usage_error(args, "--csv has a driver's statistics, so with --run it needs --gpu");
   if (job->lineup.keeps_listings && !job->lineup.store)
      usage_error(args, "--listings needs --db");

   const char *slip = check_outputs(ctx, &job->report.outputs);
   if (slip)
      usage_error(args, "%s", slip);
}

static void
protect_inputs(const struct job *job, const struct arguments *args, uint32_t num_inputs)
{
   for (uint32_t i = 0; i < job->e.items.count; i++) {
      const struct item *item = &job->e.items.data[i];
      for (uint32_t k = 0; k < num_inputs && item->is_live; k++) {
         const char *path = item->forms ? item->forms[k].path : item->own.path;
         if (path) {
            protect_input(args, path, job->report.outputs.json);
            protect_input(args, path, job->report.outputs.html);
         }
      }
   }

   /* The store's run gives way to this one. */
   if (job->lineup.baseline)
      protect_input(args, job->lineup.baseline, job->lineup.store);
}

static void
advise(void *advice)
{
   report_error("leapfrog", advice);
}

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   if (names_program(args))
      return run_ab_program(ctx, args);

   struct job job = {create_experiment(ctx), .report = DEFAULT_REPORT_OPTIONS};

   read_options(&job, args);
   const struct plan plan = plan_sides(ctx, &job.lineup);
   check_chips(args, &plan);
   gather_items(&job.e, &job.lineup, &plan);
   check_shards(&job.e);
   protect_inputs(&job, args, plan.inputs.count);
   if (!has_other_drivers(&plan))
      check_statistics(args, &job.e, &job.report);

   if (job.e.lacks_input &&
       spare_old_outputs(ctx, &job.report.outputs, "not every path could be read")) {
      report_failures(&job.e);
      return STATUS_FAILED;
   }
   if (job.names_sides && !has_work(&job.e))
      usage_error(args, "a saved run is shown as it was made: -s, --gpu, --run and --shard need "
                        "shaders, as do the other options of a side");

   if (job.lineup.keeps_listings && !has_work(&job.e))
      usage_error(args, "--listings needs the shaders, since it compiles them");

   measure_experiment(&job.e, &job.lineup, &plan);
   job.report.outputs.store = NULL;

   /* It is given after the report, even if that cannot be written. */
   const char *advice = prepare_to_resume(&job.e);
   if (advice)
      lf_defer(ctx, advise, (void *)advice);
   return report_experiment(&job.e, job.report) ? STATUS_DONE : STATUS_FAILED;
}

const struct command ab_command = {"ab", "Compare what drivers and structurizers make of shaders",
                                   help, run};
