/* SPDX-License-Identifier: MIT */

#include "lab/measure/sides.h"

#include <inttypes.h>
#include <string.h>

#include "lab/compiler/identity.h"
#include "lab/execute/execute.h"
#include "lab/io/console.h"
#include "lab/io/json_reader.h"
#include "lab/measure/environment.h"
#include "lab/measure/forms.h"
#include "lab/saved/sides.h"
#include "leapfrog/leapfrog.h"

#define AMD      0x1002
#define QUALCOMM 0x5143

/* A short --timeout is meant for shaders, and not for starting a driver. */
#define SECONDS_TO_START 120

static const struct choice no_structurizer = {"source", .is_source = true};

static bool
are_same(const char *a, const char *b)
{
   return a && b ? !strcmp(a, b) : a == b;
}

bool
share_driver(const struct recipe *a, const struct recipe *b)
{
   const struct driver_setup *x = &a->compiler.setup, *y = &b->compiler.setup;
   return a->workload == b->workload && are_same(x->gpu, y->gpu) &&
          are_same(x->folder, y->folder) && are_same(x->manifest, y->manifest) &&
          are_same_texts(&a->compiler.environment, &b->compiler.environment);
}

/* A side that runs takes the machine's own drivers, unless it names another. */
static bool
selects_driver(const struct recipe *recipe)
{
   const struct driver_setup *setup = &recipe->compiler.setup;
   return !recipe->workload || setup->is_lavapipe || setup->folder || setup->manifest;
}

const struct lf_device *
open_side_device(struct lf_context *ctx, const struct recipe *recipe)
{
   struct driver_setup setup = recipe->compiler.setup;
   struct workload_options options = *recipe->workload;

   setup.structurizer = &no_structurizer;
   options.is_lavapipe = false;
   put_environment(ctx, &recipe->compiler.environment);
   if (selects_driver(recipe))
      select_driver(ctx, &setup);
   return open_chosen_device(ctx, &options);
}

static bool
needs_patches(const struct recipe *recipe)
{
   return !recipe->workload && recipe->compiler.route == ROUTE_IN_DRIVER &&
          !recipe->choice.is_source;
}

/* An earlier side may have had the same tree built. */
static const char *
find_tree(struct lf_context *ctx, const struct plan *plan, const struct recipe *recipe)
{
   const struct driver_setup *setup = &recipe->compiler.setup;
   const enum driver driver = setup->is_lavapipe ? DRIVER_LAVAPIPE : driver_of_gpu(setup->gpu);

   for (const struct planned_side *other = plan->sides.data; other->recipe != recipe; other++) {
      const struct driver_setup *built = &other->recipe->compiler.setup;
      if (are_same(other->recipe->tree, recipe->tree) && built->is_lavapipe == setup->is_lavapipe &&
          driver_of_gpu(built->gpu) == driver_of_gpu(setup->gpu) &&
          needs_patches(other->recipe) == needs_patches(recipe))
         return built->folder;
   }
   return require_tree(ctx, recipe->tree, driver, needs_patches(recipe));
}

static void
prepare_driver(struct lf_context *ctx, const struct plan *plan, struct recipe *recipe)
{
   if (recipe->tree)
      recipe->compiler.setup.folder = find_tree(ctx, plan, recipe);
   if (selects_driver(recipe))
      find_manifest(ctx, &recipe->compiler.setup);
   require_structurizer(ctx, &recipe->choice);
}

static struct lf_bytes
describe_device(struct lf_context *ctx, struct lf_bytes request, void *recipe)
{
   return describe_driver(ctx, open_side_device(ctx, recipe));
}

static json_object *
ask_identity(struct lf_context *ctx, struct recipe *recipe)
{
   if (recipe->workload)
      return json_parse(ctx,
                        run_isolated(ctx, "the device", SECONDS_TO_START, describe_device, recipe));

   struct worker *worker = worker_create(ctx, "the driver", SECONDS_TO_START);
   struct compiler compiler = recipe->compiler;

   compiler.setup.structurizer = &no_structurizer;
   ask_compiler(ctx, worker, &compiler, (struct compile_request){ASK_IDENTITY},
                (struct subject){lf_string_bytes("")}, (struct lf_bytes){0});
   const struct lf_bytes answer = worker_receive(ctx, worker);
   worker_stop(worker);
   return json_parse(ctx, answer);
}

static void
check_vendor(struct lf_context *ctx, const char *gpu, const json_object *identity)
{
   if (gpu &&
       json_number(identity, "vendor") != (driver_of_gpu(gpu) == DRIVER_RADV ? AMD : QUALCOMM))
      lf_fail(ctx, LF_ERROR_DRIVER,
              "%s is no driver for the simulated %s: leave out --gpu, or give --gpu " REAL_GPU,
              json_string(identity, "name"), gpu);
}

static void
print_workload(struct lf_text *out, const struct workload_options *workload)
{
   lf_print(out, "run %d %u %u %u %" PRIx64 "\n", workload->fill, workload->groups[0],
            workload->groups[1], workload->groups[2], hash_bytes(workload->push_constants));

   for (uint32_t i = 0; i < workload->supplies.count; i++) {
      const struct supply *s = &workload->supplies.data[i];
      lf_print(out, "%d %s %d %s %u %u %u %u %u %u %" PRIx64 " %d %d %d %d\n", s->kind,
               s->name ? s->name : "", s->source, s->format ? s->format->name : "", s->extent[0],
               s->extent[1], s->extent[2], s->layers, s->levels, s->samples,
               s->content.data ? hash_bytes(s->content) : s->content.size, s->sampler.filter,
               s->sampler.addressing, s->sampler.compares, s->sampler.comparison);
   }
}

/* This program is part of it, since it translates DXIL and makes up pipelines. */
static const char *
make_key(struct lf_context *ctx, struct experiment *e, const struct side *side, const char *program,
         const char *fingerprint)
{
   const struct recipe *recipe = side->recipe;
   const struct simulation_settings *simulation = recipe->compiler.simulation;
   const char *plugin = recipe->choice.plugin_path;
   const char *opencl = side->is_run ? NULL : find_opencl_compiler(ctx, &recipe->compiler.setup);
   struct lf_text text = {ctx};

   if (!strcmp(recipe->choice.name, "mesa") && side->is_structurized_first)
      plugin = find_mesa_plugin(ctx);
   lf_print(&text, "%s\n%s\n%s\n%s\n%d %u\n", program, fingerprint, side->gpu,
            plugin ? checksum_file(ctx, plugin) : recipe->choice.name, recipe->compiler.route,
            side->is_run ? e->repeats : LF_MAX(e->repeats, 1));
   for (uint32_t i = 0; i < side->environment.count; i++)
      lf_print(&text, "%s%c", side->environment.data[i], '\0');
   if (opencl)
      lf_print(&text, "opencl %s\n", checksum_file(ctx, opencl));
   if (recipe->workload)
      print_workload(&text, recipe->workload);
   if (simulation) {
      lf_print(&text, "simulate %u %" PRIu64 "\n", simulation->options.wave_size,
               bound_on_steps(&simulation->options));
      print_workload(&text, &simulation->workload);
   }
   return keep_text(e, lf_format(ctx, "%016" PRIx64, hash_bytes(lf_text_bytes(&text))));
}

static void
take_identity(struct lf_context *ctx, struct experiment *e, struct planned_side *planned,
              const json_object *identity)
{
   struct side *side = &planned->side;
   struct compiler *compiler = &planned->recipe->compiler;
   const struct driver_setup *setup = &compiler->setup;

   check_vendor(ctx, setup->gpu, identity);
   load_driver(&(struct place){ctx, "the driver's answer"}, e, identity, side);
   side->gpu = setup->gpu ? setup->gpu : side->facts[FACT_DEVICE];
   side->facts[FACT_MANIFEST] = setup->manifest;
   side->facts[FACT_TREE] = planned->recipe->tree;
   if (selects_driver(planned->recipe))
      side->facts[FACT_ORIGIN] = keep_text(e, find_origin(ctx, setup));

   if (compiler->route == ROUTE_IN_DRIVER && !planned->recipe->choice.is_source &&
       (side->is_run || (setup->manifest && !lf_driver_structurizer(side->facts[FACT_INFO]))))
      compiler->route = ROUTE_FIRST;
   side->is_structurized_first = compiler->route == ROUTE_FIRST;
}

static void
warn_of_surprises(struct lf_context *ctx, const struct plan *plan)
{
   const char *variable = inherited_driver_variable();
   bool ignores_variable = false;

   for (uint32_t i = 0; i < plan->sides.count; i++) {
      const struct planned_side *side = &plan->sides.data[i],
                                *first = &plan->sides.data[side->group];

      ignores_variable |= !side->side.is_run && !side->recipe->compiler.setup.manifest;
      if (side != first && side->side.key == first->side.key &&
          side->recipe->input == first->recipe->input)
         report_error("leapfrog", lf_format(ctx, "warning: the sides %s and %s differ in nothing",
                                            first->side.label, side->side.label));
   }
   if (variable && ignores_variable)
      report_error("leapfrog", lf_format(ctx,
                                         "warning: %s is ignored. To compile in that driver, name "
                                         "its manifest with --driver",
                                         variable));
}

void
add_sides(struct experiment *e, const struct plan *plan)
{
   struct lf_context *ctx = lf_scratch_create(e->ctx);
   json_object **identities = lf_new(ctx, json_object *, plan->sides.count);
   const char *program = checksum_file(ctx, "/proc/self/exe");

   for (uint32_t i = 0; i < plan->sides.count; i++)
      prepare_driver(e->ctx, plan, plan->sides.data[i].recipe);

   for (uint32_t i = 0; i < plan->sides.count; i++) {
      struct planned_side *planned = &plan->sides.data[i];
      struct side *side = &planned->side;
      struct lf_context *about = lf_scratch_about(ctx, lf_format(ctx, "with %s", side->label));

      for (uint32_t k = 0; k < i && !identities[i]; k++)
         identities[i] =
            share_driver(plan->sides.data[k].recipe, side->recipe) ? identities[k] : NULL;
      if (!identities[i])
         identities[i] = ask_identity(about, planned->recipe);
      take_identity(about, e, planned, identities[i]);
      side->key = make_key(about, e, side, program, json_string(identities[i], "fingerprint"));
   }

   for (uint32_t i = 0; i < plan->sides.count; i++) {
      struct planned_side *planned = &plan->sides.data[i];
      const struct side *first = &plan->sides.data[planned->group].side;

      planned->side.group = plan->groups_structurizers
                               ? lf_format(e->ctx, "%s %s", first->gpu, first->structurizer)
                               : first->gpu;
      merge_side(e->ctx, e, &planned->side);
   }
   for (uint32_t i = 0; i < plan->sides.count; i++)
      assign_forms(e, find_side(e, &plan->sides.data[i].side));

   warn_of_surprises(ctx, plan);
   tell_of_default_bindings(e);
   lf_scratch_free(ctx);
}
