/* SPDX-License-Identifier: MIT */

/* Joins a module's reflection with what its front end knew, for lf_reflect(). */

#include "api/reflect.h"

#include <string.h>

#include "spirv/emit/features.h"
#include "spirv/reflect/reflect.h"

#define COMPARISON_STEPS 8

/* What the caller sees comes first, so a pointer to either is one to the other. */
struct binding {
   struct lf_binding_info info;
   LF_VEC(const struct lf_variable_info *) variables;
};

struct describer {
   struct lf_context *ctx, *scratch;
   const struct lf_spv_module *module;
   struct lf_reflection found;
   LF_VEC(struct lf_binding_info *) bindings;
};

static const char *
copy_text(const struct describer *d, const char *text)
{
   lf_spend(d->scratch, COMPARISON_STEPS * strlen(text));
   return lf_format(d->ctx, "%s", text);
}

static const struct lf_entry_info *const *
list_entry_points(const struct describer *d)
{
   const struct lf_entry_info **list =
      lf_new(d->ctx, const struct lf_entry_info *, d->found.entry_points.count);

   for (uint32_t i = 0; i < d->found.entry_points.count; i++) {
      const struct lf_entry_point *entry = &d->found.entry_points.data[i];
      struct lf_entry_info *info = lf_new(d->ctx, struct lf_entry_info, 1);

      info->name = copy_text(d, entry->name);
      info->stage = entry->stage;
      memcpy(info->group_size, entry->group_size, sizeof(info->group_size));
      memcpy(info->wave_sizes, entry->wave_sizes, sizeof(info->wave_sizes));
      list[i] = info;
   }
   return list;
}

/* `descriptor` may be NULL. */
static struct lf_binding_info *
new_binding(const struct describer *d, const char *name, const struct lf_descriptor *descriptor)
{
   struct lf_binding_info *info = &lf_new(d->ctx, struct binding, 1)->info;

   info->name = copy_text(d, name);
   info->register_name = "";
   info->set = info->binding = info->count = info->root_offset = info->parent = LF_NONE;
   info->register_class = info->register_number = info->register_space = LF_NONE;
   if (descriptor) {
      info->kind = descriptor->kind;
      info->set = descriptor->set;
      info->binding = descriptor->binding;
      info->count = descriptor->count;
      info->is_writable = descriptor->is_writable;
   }
   return info;
}

static void
add_variable(const struct describer *d, struct lf_binding_info *info, uint32_t id,
             uint32_t num_channels)
{
   struct binding *binding = (struct binding *)info;
   const struct lf_variable_info variable = {id, num_channels};

   lf_push(d->ctx, &binding->variables, lf_copy(d->ctx, &variable, sizeof(variable)));
   info->variables = binding->variables.data;
   info->num_variables = binding->variables.count;
}

static bool
is_among(const struct describer *d, uint32_t count, const struct lf_descriptor *descriptor)
{
   lf_spend(d->scratch, count);
   for (uint32_t i = 0; i < count; i++) {
      if (d->bindings.data[i]->set == descriptor->set &&
          d->bindings.data[i]->binding == descriptor->binding)
         return true;
   }
   return false;
}

static void
set_place(struct lf_binding_info *info, const struct lf_rdna_place *place)
{
   info->parent = place->parent;
   info->address = place->address;
   info->stride = place->stride;
   info->num_descriptor_words = place->num_words;
   memcpy(info->descriptor, place->words, sizeof(info->descriptor));
}

/* Those that are no resource of DXIL. */
static void
add_descriptors(struct describer *d, const struct lf_rdna_facts *rdna)
{
   const uint32_t num_resources = d->bindings.count;
   struct lf_binding_info **listed =
      lf_new(d->scratch, struct lf_binding_info *, rdna->bindings.count);
   struct lf_binding_info *stop_flag = NULL;

   for (uint32_t i = 0; i < d->found.descriptors.count; i++) {
      const struct lf_descriptor *descriptor = &d->found.descriptors.data[i];
      if (is_among(d, num_resources, descriptor))
         continue;

      /* An image of RDNA2 may have a variable for each type of number. */
      const bool has_place = descriptor->binding < rdna->bindings.count;
      struct lf_binding_info *info = has_place ? listed[descriptor->binding] : NULL;
      if (!info) {
         info = new_binding(d, descriptor->name, descriptor);
         info->is_stop_flag = rdna->has_stop_flag && !has_place;
         if (info->is_stop_flag)
            stop_flag = info;
         else
            lf_push(d->ctx, &d->bindings, info);
      }
      if (has_place)
         set_place(listed[descriptor->binding] = info, &rdna->bindings.data[descriptor->binding]);
      add_variable(d, info, descriptor->variable, 0);
   }
   if (stop_flag)
      lf_push(d->ctx, &d->bindings, stop_flag);
}

static const struct lf_descriptor *
find_descriptor(const struct describer *d, uint32_t variable)
{
   lf_spend(d->scratch, d->found.descriptors.count);
   for (uint32_t i = 0; i < d->found.descriptors.count; i++) {
      if (d->found.descriptors.data[i].variable == variable)
         return &d->found.descriptors.data[i];
   }
   return NULL;
}

/* Each entry point of a library has variables of its own for one resource, and one binding of the
 * heap has both those that are read and those that are written. NULL if it is not listed yet.
 */
static struct lf_binding_info *
find_listed(const struct describer *d, const struct lf_binding_info *a)
{
   lf_spend(d->scratch, d->bindings.count * (COMPARISON_STEPS + strlen(a->name) / 16));
   for (uint32_t i = 0; i < d->bindings.count; i++) {
      struct lf_binding_info *b = d->bindings.data[i];
      if (a->kind == b->kind && a->set == b->set && a->binding == b->binding &&
          a->count == b->count && a->root_offset == b->root_offset && a->is_local == b->is_local &&
          !strcmp(a->register_name, b->register_name) && !strcmp(a->name, b->name))
         return b;
   }
   return NULL;
}

static void
add_placement(struct describer *d, const struct lf_dxil_placement *placement)
{
   struct lf_binding_info *info =
      new_binding(d, placement->name, find_descriptor(d, placement->variable));

   if (!placement->variable) {
      info->kind = placement->source == LF_SOURCE_CONSTANTS ? LF_BINDING_ROOT_CONSTANTS
                                                            : LF_BINDING_ROOT_DESCRIPTOR;
      info->is_writable = placement->register_class == LF_REGISTER_U;
   }
   info->is_in_heap = placement->source == LF_SOURCE_HEAP || placement->source == LF_SOURCE_TABLE;
   info->is_counter = placement->register_class == LF_REGISTER_COUNTER;
   if (placement->source != LF_SOURCE_HEAP) {
      info->register_name = copy_text(d, placement->register_name);
      info->register_class = placement->register_class;
      info->register_number = placement->register_number;
      info->register_space = placement->register_space;
   }
   if (placement->source >= LF_SOURCE_TABLE) {
      info->root_offset = placement->offset;
      info->is_local = placement->is_local;
   }

   struct lf_binding_info *listed = find_listed(d, info);
   if (listed)
      listed->is_writable |= info->is_writable;
   else
      lf_push(d->ctx, &d->bindings, info);
   if (placement->variable)
      add_variable(d, listed ? listed : info, placement->variable, placement->num_channels);
}

static lf_feature_vec
list_features(const struct describer *d)
{
   bool writes = false;
   for (uint32_t i = 0; i < d->bindings.count; i++)
      writes |= d->bindings.data[i]->is_writable;
   return lf_spv_needed_features(d->ctx, d->module, &d->found, writes);
}

static void
add_dxil_facts(const struct describer *d, const struct lf_dxil_facts *facts,
               struct lf_shader_info *info)
{
   const struct lf_loop_info **loops =
      lf_new(d->ctx, const struct lf_loop_info *, facts->ambiguous_loops.count);

   for (uint32_t i = 0; i < facts->ambiguous_loops.count; i++) {
      const struct lf_dxil_loop *found = &facts->ambiguous_loops.data[i];
      const struct lf_loop_info loop = {copy_text(d, found->function), found->header};
      loops[i] = lf_copy(d->ctx, &loop, sizeof(loop));
   }

   info->model = copy_text(d, facts->model);
   info->operations =
      lf_copy(d->ctx, facts->operations.data, facts->operations.count * sizeof(const char *));
   info->num_operations = facts->operations.count;
   info->ambiguous_loops = loops;
   info->num_ambiguous_loops = facts->ambiguous_loops.count;
   info->reads_root_arguments = facts->reads_root_arguments;
}

static void
add_rdna_facts(const struct describer *d, const struct lf_rdna_facts *facts,
               struct lf_shader_info *info)
{
   LF_VEC(const struct lf_call_info *) calls = {0};

   for (uint32_t i = 0; i < facts->calls.count; i++) {
      const struct lf_rdna_call *found = &facts->calls.data[i];
      const struct lf_call_info call = {found->site, found->target, found->depth, found->is_fetch};
      lf_push(d->ctx, &calls, lf_copy(d->ctx, &call, sizeof(call)));
   }

   info->calls = calls.data;
   info->num_calls = calls.count;
   info->scratch_size = facts->scratch_size;
   info->lds_size = facts->lds_size;
   info->runs_as_waves = facts->runs_as_waves ? copy_text(d, facts->runs_as_waves) : NULL;
   info->needs_subgroups = facts->needs_subgroups ? info->runs_as_waves : NULL;
}

struct lf_shader_info
lf_describe(struct lf_context *ctx, const struct lf_spv_module *module,
            const struct lf_origin *origin)
{
   struct describer d = {ctx, lf_bounded_create(ctx, "reflecting the module"), module};

   d.found = lf_spv_reflect(d.scratch, module);
   for (uint32_t i = 0; i < origin->dxil.placements.count; i++)
      add_placement(&d, &origin->dxil.placements.data[i]);
   add_descriptors(&d, &origin->rdna);

   const lf_feature_vec features = list_features(&d);
   struct lf_shader_info info = {
      .entry_points = list_entry_points(&d),
      .bindings = (const struct lf_binding_info *const *)d.bindings.data,
      .capabilities =
         lf_copy(ctx, d.found.capabilities.data, d.found.capabilities.count * sizeof(uint32_t)),
      .features = features.data,
      .num_entry_points = d.found.entry_points.count,
      .num_bindings = d.bindings.count,
      .num_capabilities = d.found.capabilities.count,
      .num_features = features.count,
      .has_push_constants = d.found.push_constants != 0,
   };
   if (origin->dxil.model)
      add_dxil_facts(&d, &origin->dxil, &info);
   add_rdna_facts(&d, &origin->rdna, &info);
   lf_scratch_free(d.scratch);
   return info;
}
