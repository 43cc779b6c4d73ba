/* SPDX-License-Identifier: MIT */

#include "lab/experiment/experiment.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

struct plan {
   struct experiment e;
   LF_VEC(struct choice) choices;
   path_vec gpus;

   bool runs;
   struct workload_options workload;

   struct outputs outputs;
   const char *baseline;
   size_t details;
   threshold_vec thresholds;
};

static unsigned
count_cores(void)
{
   cpu_set_t cores;
   return sched_getaffinity(0, sizeof(cores), &cores) ? 1 : CPU_COUNT(&cores);
}

static void
add_structurizers(struct plan *p, const struct arguments *args, const char *list)
{
   for (char *rest = lf_format(p->e.ctx, "%s", list); rest;) {
      const struct choice choice = choose_structurizer(p->e.ctx, args, strsep(&rest, ","));
      for (uint32_t i = 0; i < p->choices.count; i++) {
         if (!strcmp(p->choices.data[i].name, choice.name))
            usage_error(args, "-s names %s twice", choice.name);
      }
      lf_push(p->e.ctx, &p->choices, choice);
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
take_option(struct plan *p, const struct arguments *args, int option)
{
   struct experiment *e = &p->e;

   switch (option) {
   case 's':
      add_structurizers(p, args, optarg);
      break;
   case 'G':
      for (char *rest = lf_format(e->ctx, "%s", optarg); rest;)
         lf_push(e->ctx, &p->gpus, choose_gpu(args, strsep(&rest, ",")));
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
      p->outputs.csv = optarg;
      break;
   case 'J':
      p->outputs.json = optarg;
      break;
   case 'H':
      p->outputs.html = optarg;
      break;
   case 'D':
      p->details = parse_number(args, "--details", optarg, 0, 1024);
      break;
   case 'B':
      p->baseline = optarg;
      break;
   case 'X':
      lf_push(e->ctx, &p->thresholds, parse_threshold(e->ctx, args));
      break;
   default:
      p->runs = true;
      if (option != 'R')
         take_workload_option(e->ctx, args, option, &p->workload);
   }
}

static void
complete_plan(struct plan *p, const struct arguments *args)
{
   if (!p->choices.count)
      add_structurizers(p, args, "mesa,levels");
   if (!p->gpus.count && !p->runs)
      lf_push(p->e.ctx, &p->gpus, DEFAULT_GPU);
   for (uint32_t i = 0; i < p->thresholds.count; i++) {
      if (p->thresholds.data[i].measure == LF_NONE)
         p->thresholds.data[i].measure =
            p->gpus.count ? LF_STATISTIC_INSTRUCTIONS : MEASURE(FIGURE_GPU_TIME);
   }

   if (p->outputs.csv && !p->gpus.count)
      usage_error(args, "--csv has RADV's statistics, so with --run it needs --gpu");
}

/* A file that could not be read gives no work beside saved runs. */
static bool
has_work(const struct experiment *e)
{
   bool has_any = !e->sides.count;
   for (uint32_t i = 0; i < e->items.count; i++)
      has_any |= e->items.data[i].is_live && !e->items.data[i].error;
   return has_any;
}

static void
require_drivers(const struct plan *p)
{
   if (p->gpus.count)
      require_driver(p->e.ctx, DRIVER_RADV);
   for (uint32_t i = 0; i < p->choices.count && p->runs; i++)
      require_structurizer(p->e.ctx, &p->choices.data[i]);
   if (p->runs && p->workload.is_lavapipe)
      require_driver(p->e.ctx, DRIVER_LAVAPIPE);
}

static void
measure(struct plan *p)
{
   struct experiment *e = &p->e;
   const bool has_live = has_work(e);

   for (uint32_t i = 0; i < p->gpus.count * p->choices.count && has_live; i++) {
      const struct choice *choice = &p->choices.data[i % p->choices.count];
      const uint32_t side =
         find_side(e, (struct side){choice->name, p->gpus.data[i / p->choices.count]});
      e->sides.data[side].choice = choice;
   }
   if (has_live)
      require_drivers(p);
   if (p->baseline) {
      blame(p->baseline);
      load_runs(e->ctx, e, read_input(e->ctx, p->baseline), true);
      blame(NULL);
   }

   catch_interruption();
   compile_items(e);
   if (p->runs && has_live && !is_interrupted)
      time_items(e, p->choices.data, p->choices.count, &p->workload);
   e->was_interrupted |= is_interrupted;
}

/* A shard is saved whatever it holds, or its merge would take an older one for it. */
static bool
is_worth_saving(const struct experiment *e)
{
   bool has_figures = false;
   for (uint32_t i = 0; i < e->items.count; i++) {
      for (uint32_t side = 0; side < e->sides.count; side++)
         has_figures |= !e->sides.data[side].is_baseline && good_outcome(&e->items.data[i], side);
   }
   return has_figures || e->num_shards > 1;
}

static bool
report(struct plan *p)
{
   struct experiment *e = &p->e;
   const comparison_vec comparisons = compare_sides(e);
   const bool has_spared =
      !is_worth_saving(e) && spare_old_outputs(e->ctx, &p->outputs, "this run has no results");

   if ((!p->outputs.json || strcmp(p->outputs.json, "-") != 0) &&
       (!p->outputs.html || strcmp(p->outputs.html, "-") != 0))
      print_report(e, &comparisons);
   if (p->outputs.json)
      write_output(e->ctx, p->outputs.json, json_text(e->ctx, save_run(e, &comparisons), true));
   if (p->outputs.csv)
      write_csv(e, p->outputs.csv);
   if (p->outputs.html) {
      fetch_details(e, &comparisons, p->details << 20);
      write_html(e, &comparisons, p->outputs.html);
   }

   const bool has_failures = report_failures(e);
   if (e->was_interrupted)
      report_error("leapfrog",
                   "the run was interrupted, and only what was done by then is reported");
   return passes_checks(e, &comparisons, &p->thresholds, p->baseline) && !has_failures &&
          !has_spared && !e->was_interrupted && !e->lacks_input && !e->has_stale_result;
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
   struct plan p = {
      .e = {ctx, .num_shards = 1, .num_workers = count_cores(), .seconds = 120, .mebibytes = 4096},
      .details = 64,
   };

   for (int option; (option = next_option(args, ":s:j:", options)) != -1;)
      take_option(&p, args, option);
   const bool names_sides = p.choices.count || p.gpus.count || p.runs || p.e.num_shards > 1;
   complete_plan(&p, args);

   check_outputs(ctx, args, &p.outputs);
   add_inputs(&p.e, args);
   check_shards(&p.e);
   for (uint32_t i = 0; i < p.e.items.count; i++) {
      if (p.e.items.data[i].is_live) {
         protect_input(args, p.e.items.data[i].path, p.outputs.json);
         protect_input(args, p.e.items.data[i].path, p.outputs.html);
      }
   }
   if (p.e.lacks_input && spare_old_outputs(ctx, &p.outputs, "not every path could be read")) {
      report_failures(&p.e);
      return STATUS_FAILED;
   }
   if (names_sides && !has_work(&p.e))
      usage_error(args,
                  "a saved run is shown as it was made: -s, --gpu, --run and --shard need shaders");
   measure(&p);
   return report(&p) ? STATUS_DONE : STATUS_FAILED;
}

const struct command ab_command = {"ab", "Compare structurizers by what RADV makes of shaders",
                                   help, run};
