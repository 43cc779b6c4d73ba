/* SPDX-License-Identifier: MIT */

#include "cli/report_options.h"

#include <stdlib.h>
#include <string.h>

#include "lab/compiler/stages.h"

/* Blanks around a name are not part of it. */
static void
add_names(struct lf_context *ctx, const struct arguments *args, const char *option, path_vec *names)
{
   for (char *rest = lf_format(ctx, "%s", optarg); rest;) {
      char *name = strsep(&rest, ",");
      name += strspn(name, " ");
      for (char *end = name + strlen(name); end > name && end[-1] == ' ';)
         *--end = '\0';
      if (!*name)
         usage_error(args, "%s takes names with commas between them, not \"%s\"", option, optarg);
      lf_push(ctx, names, name);
   }
}

static uint32_t
parse_stage(const struct arguments *args, const char *name)
{
   /* Mesa's names, and D3D's. */
   static const char *const others[NUM_STAGES][3] = {
      [STAGE_VERTEX] = {"vs"},
      [STAGE_TESS_CONTROL] = {"tcs", "hs", "hull"},
      [STAGE_TESS_EVALUATION] = {"tes", "ds", "domain"},
      [STAGE_GEOMETRY] = {"gs"},
      [STAGE_FRAGMENT] = {"fs", "ps", "pixel"},
      [STAGE_COMPUTE] = {"cs"},
      [STAGE_TASK] = {"ts", "as", "amplification"},
      [STAGE_MESH] = {"ms"},
      [STAGE_RAY_TRACING] = {"rt"},
      [STAGE_KERNEL] = {"cl", "opencl"},
   };

   for (uint32_t stage = 0; stage < NUM_STAGES; stage++) {
      for (size_t k = 0; k < LF_ARRAY_SIZE(others[0]) && others[stage][k]; k++) {
         if (!strcasecmp(others[stage][k], name))
            return stage;
      }
   }
   return parse_name(args, "--stages", name, stage_names, NUM_STAGES);
}

static struct threshold
parse_threshold(struct lf_context *ctx, const struct arguments *args)
{
   const char *equals = strrchr(optarg, '='), *number = equals ? equals + 1 : optarg;
   struct threshold threshold = {equals ? lf_copy(ctx, optarg, equals - optarg) : NULL};
   char *end;

   threshold.percent = strtod(number, &end);
   if (end == number || end[*end == '%'] || !isfinite(threshold.percent))
      usage_error(args, "--threshold takes a percentage, such as 0.5 or VGPRs=0, not \"%s\"",
                  optarg);
   return threshold;
}

bool
take_report_option(struct lf_context *ctx, const struct arguments *args, int option,
                   struct report_options *options)
{
   static const char *const orders[NUM_RANK_ORDERS] = {"relative", "absolute", "value"};
   struct view *view = &options->view;
   path_vec stages = {0};

   switch (option) {
   case OPTION_APPS:
      add_names(ctx, args, "--apps", &view->filter.groups);
      return true;
   case OPTION_STAGES:
      add_names(ctx, args, "--stages", &stages);
      for (uint32_t i = 0; i < stages.count; i++)
         view->filter.stages |= 1u << parse_stage(args, stages.data[i]);
      return true;
   case OPTION_STATS:
      add_names(ctx, args, "--stats", &view->statistics);
      return true;
   case OPTION_RANK:
      add_names(ctx, args, "--rank", &view->rankings);
      return true;
   case OPTION_RANK_BY:
      view->order = parse_name(args, "--rank-by", optarg, orders, NUM_RANK_ORDERS);
      return true;
   case OPTION_TOP:
      view->top = parse_number(args, "--top", optarg, 0, UINT32_MAX);
      return true;
   case OPTION_CSV:
      options->outputs.csv = optarg;
      return true;
   case OPTION_JSON:
      options->outputs.json = optarg;
      return true;
   case OPTION_HTML:
      options->outputs.html = optarg;
      return true;
   case OPTION_DETAILS:
      options->details = parse_number(args, "--details", optarg, 0, 1024);
      return true;
   case OPTION_THRESHOLD:
      lf_push(ctx, &options->thresholds, parse_threshold(ctx, args));
      return true;
   default:
      return false;
   }
}

static void
check_statistic(const struct arguments *args, const struct experiment *e, const char *option,
                const char *name)
{
   struct lf_text known = {e->ctx};

   if (!name || find_measure(e, name) != UINT32_MAX)
      return;
   for (uint32_t k = 0; k < e->measures.count; k++) {
      bool is_likely = k <= MEASURE_GPU_TIME || is_simulated(k);
      for (uint32_t i = 0; i < e->sides.count; i++)
         is_likely |= e->sides.data[i].counts[k] != 0;
      if (is_likely && !e->measures.data[k].is_hidden)
         lf_print(&known, "%s, ", e->measures.data[k].name);
   }
   usage_error(args, "%s takes %sor another statistic that the driver reports, not \"%s\"", option,
               known.chars.data, name);
}

void
check_statistics(const struct arguments *args, const struct experiment *e,
                 const struct report_options *options)
{
   for (uint32_t i = 0; i < options->view.statistics.count; i++)
      check_statistic(args, e, "--stats", options->view.statistics.data[i]);
   for (uint32_t i = 0; i < options->view.rankings.count; i++)
      check_statistic(args, e, "--rank", options->view.rankings.data[i]);
   for (uint32_t i = 0; i < options->thresholds.count; i++)
      check_statistic(args, e, "--threshold", options->thresholds.data[i].name);
}
