/* SPDX-License-Identifier: MIT */

#include "lab/measure/lineup.h"

#include <string.h>

#include "lab/measure/environment.h"

/* Where one side stands in the lists of the common options. */
struct position {
   const struct side_options *own;
   const struct choice *choice; /* NULL if none is named */
   const char *gpu;             /* the same */
   bool is_run;
};

bool
compiles(const struct lineup *lineup)
{
   bool names_gpu = lineup->common.gpus.count;
   for (uint32_t i = 0; i < lineup->sides.count; i++)
      names_gpu |= lineup->sides.data[i].gpus.count;
   return names_gpu || lineup->simulation.options.is_on || !lineup->runs;
}

/* A driver that has a shim gets its default chip, and any other the machine's own GPU. A manifest
 * that cannot be read is reported later.
 */
static const char *
default_gpu(const char *manifest)
{
   struct file_start buffer;
   const char *text = manifest ? (const char *)peek_at_file(manifest, &buffer).data : NULL;

   if (!text || strstr(text, "vulkan_radeon"))
      return DEFAULT_GPU;
   return strstr(text, "vulkan_freedreno") ? DEFAULT_ADRENO : REAL_GPU;
}

static uint32_t
add_input(struct lf_context *ctx, struct plan *plan, const path_vec *paths)
{
   for (uint32_t i = 0; i < plan->inputs.count; i++) {
      if (are_same_texts(&plan->inputs.data[i], paths))
         return i;
   }
   lf_push(ctx, &plan->inputs, *paths);
   return plan->inputs.count - 1;
}

static struct recipe *
make_recipe(struct lf_context *ctx, const struct lineup *lineup, struct position at)
{
   const struct side_options *own = at.own, *common = &lineup->common;
   const struct side_options *driver = own->tree || own->manifest ? own : common;
   const char *gpu = own->gpus.count ? own->gpus.data[0] : at.gpu;
   const struct choice *choice = own->choices.count ? own->choices.data : at.choice;
   struct recipe *recipe = lf_new(ctx, struct recipe, 1);

   gpu = gpu ? gpu : default_gpu(driver->manifest);
   *recipe = (struct recipe){
      .choice = choice ? *choice : (struct choice){"levels"},
      .compiler.setup.structurizer = &recipe->choice,
      .compiler.setup.gpu = at.is_run || !strcmp(gpu, REAL_GPU) ? NULL : gpu,
      .compiler.setup.is_lavapipe = at.is_run && lineup->workload.is_lavapipe,
      .compiler.setup.manifest = driver->manifest,
      .compiler.route = choice ? ROUTE_IN_DRIVER : ROUTE_FIRST_IF_NEEDED,
      .compiler.environment = merge_environments(ctx, &common->environment, &own->environment),
      .compiler.simulation =
         !at.is_run && lineup->simulation.options.is_on ? &lineup->simulation : NULL,
      .tree = driver->tree,
      .workload = at.is_run ? &lineup->workload : NULL,
   };
   return recipe;
}

static void
add_side(struct lf_context *ctx, struct plan *plan, const struct lineup *lineup, struct position at,
         uint32_t group)
{
   struct recipe *recipe = make_recipe(ctx, lineup, at);
   const bool is_auto = recipe->compiler.route == ROUTE_FIRST_IF_NEEDED;
   struct side side = {
      .label = at.own->label,
      .is_run = at.is_run,
      .structurizer = is_auto ? AUTO_STRUCTURIZER : recipe->choice.name,
      .environment = recipe->compiler.environment,
      .inputs = at.own->inputs,
      .recipe = recipe,
   };

   if (!side.label)
      side.label = side.structurizer;
   else if (lineup->common.choices.count > 1)
      side.label = lf_format(ctx, "%s/%s", side.label, side.structurizer);
   recipe->input =
      add_input(ctx, plan, at.own->inputs.count ? &at.own->inputs : &lineup->common.inputs);
   lf_push(ctx, &plan->sides, (struct planned_side){side, recipe, group});
}

/* Without --side the structurizers are compared with one another. With it, the sides are compared
 * under each structurizer.
 */
static void
add_groups(struct lf_context *ctx, struct plan *plan, const struct lineup *lineup, const char *gpu,
           bool is_run)
{
   static const struct side_options none;
   const struct side_options *common = &lineup->common;
   uint32_t group = plan->sides.count;

   for (uint32_t k = 0; k < LF_MAX(common->choices.count, 1); k++) {
      struct position at = {&none, common->choices.count ? &common->choices.data[k] : NULL, gpu,
                            is_run};
      if (lineup->sides.count)
         group = plan->sides.count;
      for (uint32_t i = 0; i < LF_MAX(lineup->sides.count, 1); i++) {
         at.own = lineup->sides.count ? &lineup->sides.data[i] : &none;
         add_side(ctx, plan, lineup, at, group);
      }
   }
}

struct plan
plan_sides(struct lf_context *ctx, const struct lineup *lineup)
{
   const path_vec *gpus = &lineup->common.gpus;
   struct plan plan = {
      .groups_structurizers = lineup->sides.count && lineup->common.choices.count > 1,
   };

   for (uint32_t i = 0; i < LF_MAX(gpus->count, 1) && compiles(lineup); i++)
      add_groups(ctx, &plan, lineup, gpus->count ? gpus->data[i] : NULL, false);
   if (lineup->runs)
      add_groups(ctx, &plan, lineup, NULL, true);
   return plan;
}
