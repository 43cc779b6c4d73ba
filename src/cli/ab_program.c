/* SPDX-License-Identifier: MIT */

#include "cli/ab_program.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "cli/report_options.h"
#include "cli/side_options.h"
#include "lab/io/console.h"
#include "lab/measure/progress.h"
#include "lab/program/reports.h"

#define USUAL_ROUNDS  5
#define USUAL_SECONDS 600

struct job {
   struct contest contest;
   struct lineup lineup;
   struct report_options report;
   bool is_lavapipe;
};

bool
names_program(const struct arguments *args)
{
   for (int i = 1; i < args->count && strcmp(args->values[i], "--") != 0; i++) {
      if (!strcmp(args->values[i], "--program"))
         return true;
   }
   return false;
}

/* A structurizer may be named twice, to see the noise. A variable is the program's, and so may be
 * one that `ab` would otherwise set itself.
 */
static bool
take_own_side_option(struct lf_context *ctx, const struct arguments *args, int option,
                     struct lineup *lineup)
{
   struct side_options *side = lineup->sides.count ? &lf_top(&lineup->sides) : &lineup->common;

   if (option == OPTION_ENV && (optarg[strcspn(optarg, "= \t\n")] != '=' || *optarg == '='))
      usage_error(args, "--env takes NAME=VALUE, not \"%s\"", optarg);
   if (option == OPTION_ENV && lf_has_prefix(optarg, "LEAPFROG_LAYER_"))
      usage_error(args, "--env cannot steer the layer: use -s and --pipelines");
   if (option == OPTION_ENV)
      lf_push(ctx, &side->environment, optarg);

   for (char *rest = option == 's' ? lf_format(ctx, "%s", optarg) : NULL; rest;)
      lf_push(ctx, &side->choices, choose_structurizer(ctx, args, strsep(&rest, ",")));
   return option == OPTION_ENV || option == 's';
}

static void
read_options(struct job *job, const struct arguments *args)
{
   static const struct option options[] = {
      {"program", no_argument, NULL, 'P'},
      {"side", required_argument, NULL, OPTION_SIDE},
      {"structurizer", required_argument, NULL, 's'},
      {"env", required_argument, NULL, OPTION_ENV},
      {"mesa", required_argument, NULL, OPTION_MESA},
      {"driver", required_argument, NULL, OPTION_DRIVER},
      {"cpu", no_argument, NULL, 'C'},
      {"repeat", required_argument, NULL, 'N'},
      {"timeout", required_argument, NULL, 'T'},
      {"pipelines", no_argument, NULL, 'L'},
      {"skip", required_argument, NULL, 'K'},
      {"top", required_argument, NULL, OPTION_TOP},
      {"threshold", required_argument, NULL, OPTION_THRESHOLD},
      {"json", required_argument, NULL, OPTION_JSON},
      {"html", required_argument, NULL, OPTION_HTML},
      {0},
   };
   struct contest *c = &job->contest;

   for (int option; (option = next_option(args, "+:s:", options)) != -1;) {
      if (option == 'N')
         c->num_rounds = parse_number(args, "--repeat", optarg, 1, 10000);
      else if (option == 'T')
         c->seconds = parse_number(args, "--timeout", optarg, 1, 100000);
      else if (option == 'K')
         c->skip = parse_number(args, "--skip", optarg, 0, INT32_MAX);
      else if (!take_own_side_option(c->ctx, args, option, &job->lineup) &&
               !take_side_option(c->ctx, args, option, &job->lineup))
         take_report_option(c->ctx, args, option, &job->report);
      c->times_pipelines |= option == 'L';
      job->is_lavapipe |= option == 'C';
   }
   c->command = args->values + optind;
   if (optind == args->count)
      usage_error(args, "name a program to run, after --");

   for (uint32_t i = 0; i < job->report.thresholds.count; i++) {
      const char *name = job->report.thresholds.data[i].name;
      if (name && strcmp(name, "GPUTime") != 0)
         usage_error(args, "with --program, --threshold is for GPUTime, not \"%s\"", name);
   }

   const char *slip = check_outputs(c->ctx, &job->report.outputs);
   if (slip)
      usage_error(args, "%s", slip);
}

/* A side that names no structurizer leaves structured modules as they are. */
static void
add_side(struct job *job, const struct side_options *own, const char *label,
         const struct choice *choice)
{
   struct lf_context *ctx = job->contest.ctx;
   const struct side_options *common = &job->lineup.common,
                             *driver = own->tree || own->manifest ? own : common;
   struct contestant side = {
      label,
      choice ? *choice : (struct choice){"levels"},
      choice && !choice->is_source,
      {job->is_lavapipe, .is_for_program = true, .manifest = driver->manifest}};

   if (driver->tree)
      side.driver.folder =
         require_tree(ctx, driver->tree, job->is_lavapipe ? DRIVER_LAVAPIPE : DRIVER_RADV, false);
   for (uint32_t i = 0; i < common->environment.count; i++)
      lf_push(ctx, &side.environment, common->environment.data[i]);
   for (uint32_t i = 0; i < own->environment.count; i++)
      lf_push(ctx, &side.environment, own->environment.data[i]);
   lf_push(ctx, &job->contest.sides, side);
}

static void
add_sides(struct job *job, const struct arguments *args)
{
   struct lf_context *ctx = job->contest.ctx;
   struct side_options *common = &job->lineup.common;

   if (!job->lineup.sides.count && !common->choices.count) {
      lf_push(ctx, &common->choices, choose_structurizer(ctx, args, "mesa"));
      lf_push(ctx, &common->choices, choose_structurizer(ctx, args, "levels"));
   }
   for (uint32_t i = 0; i < common->choices.count && !job->lineup.sides.count; i++) {
      const struct choice *choice = &common->choices.data[i];
      uint32_t number = 1;

      for (uint32_t k = 0; k < i; k++)
         number += !strcmp(common->choices.data[k].name, choice->name);
      add_side(job, &(struct side_options){0},
               number > 1 ? lf_format(ctx, "%s %u", choice->name, number) : choice->name, choice);
   }

   for (uint32_t i = 0; i < job->lineup.sides.count; i++) {
      const struct side_options *side = &job->lineup.sides.data[i];
      if (side->choices.count > 1 || common->choices.count > 1)
         usage_error(args, "with --program, a --side has one structurizer");
      add_side(job, side, side->label,
               side->choices.count ? side->choices.data : common->choices.data);
   }
}

/* Only what is certain counts as worse. */
static bool
passes_threshold(const struct verdict *v, double percent)
{
   struct lf_context *ctx = v->contest->ctx;
   bool passes = true, is_checked = false;

   for (uint32_t i = 0; i < v->duels.count; i++) {
      const struct duel *duel = &v->duels.data[i];
      const double least = 100 * (duel->ratio.low - 1);

      is_checked |= !isnan(least);
      if (least > percent) {
         report_error(
            "leapfrog",
            lf_format(
               ctx,
               "GPUTime is at least %.2f%% worse with %s than with %s, and the threshold is %g%%",
               least, duel->after->label, duel->before->label, percent));
         passes = false;
      }
   }
   if (!is_checked)
      report_error("leapfrog",
                   "--threshold has nothing to compare: it needs two sides, and two runs of each");
   return passes && is_checked;
}

static bool
is_standard_output(const char *path)
{
   return path && !strcmp(path, "-");
}

int
run_ab_program(struct lf_context *ctx, const struct arguments *args)
{
   struct job job = {{ctx, .num_rounds = USUAL_ROUNDS, USUAL_SKIP, USUAL_SECONDS},
                     .report = DEFAULT_REPORT_OPTIONS};
   struct outputs *outputs = &job.report.outputs;
   bool has_any = false, passes = true;

   read_options(&job, args);
   add_sides(&job, args);
   hold_contest(&job.contest);

   const struct verdict v = judge_contest(&job.contest);
   for (uint32_t i = 0; i < job.contest.sides.count; i++) {
      has_any |= has_times(&job.contest.sides.data[i]);
      passes &= has_times(&job.contest.sides.data[i]);
   }
   if (!is_standard_output(outputs->json) && !is_standard_output(outputs->html))
      print_verdict(&v, job.report.view.top);
   report_troubles(&v);
   if (!has_any)
      spare_old_outputs(ctx, outputs, "this run has no results");
   if (outputs->json)
      save_verdict(&v, outputs->json);
   if (outputs->html)
      write_verdict_page(&v, outputs->html);

   for (uint32_t i = 0; i < job.report.thresholds.count; i++)
      passes &= passes_threshold(&v, job.report.thresholds.data[i].percent);
   if (is_interrupted)
      report_error("leapfrog",
                   "the run was interrupted, and only what was done by then is reported");
   return passes && !is_interrupted ? STATUS_DONE : STATUS_FAILED;
}
