/* SPDX-License-Identifier: MIT */

/* Gives each element of each variable the first of these that suits the variable's type:
 *
 *    1. the last option that names the element
 *    2. the last option that names the whole array
 *    3. what --fill makes up
 *    4. a null descriptor, unless the shader is sure to use the element
 *
 * The types matter where variables share a binding. A heap's element that is a 3D texture is seen
 * by the variable for 3D textures, and not by that for 2D ones.
 */

#include "base/text.h"
#include "lab/io/result.h"
#include "lab/vulkan/program.h"
#include "lab/workload/variable.h"

/* In a larger array, the elements that nobody names share one resource. */
#define MAX_SEPARATE_ELEMENTS 256

/* As many as every device takes. */
#define FILL_PUSH_BYTES 128

struct made {
   uint32_t element, resource;
};

/* A supply, with what it is for in this shader. */
struct offer {
   struct supply supply;
   struct target target;
   bool is_taken;
   const char *cause; /* why a variable did not take it */

   LF_VEC(struct made) made;
};

struct binder {
   struct lf_context *ctx;
   struct runnable *r;
   struct lf_workload *workload;
   struct offer *offers;
   uint32_t num_offers;
   struct lf_text missing[NUM_SUPPLY_KINDS];
};

static bool
is_named(const struct binder *b, const struct variable *v)
{
   for (uint32_t i = 0; i < b->num_offers; i++) {
      if (takes_supply(v, b->offers[i].supply.kind) && is_target(b->offers[i].target, v))
         return true;
   }
   return false;
}

static void
place_unnamed_buffer(struct binder *b, struct offer *offer)
{
   uint32_t count = 0;
   for (uint32_t i = 0; i < b->r->variables.count; i++) {
      const struct variable *v = &b->r->variables.data[i];
      if (supply_kind_of(v) != SUPPLY_BUFFER || v->is_in_heap || (i && share_binding(v, v - 1)))
         continue;
      if (!is_named(b, v)) {
         offer->target = (struct target){v, is_array(v) ? LF_NONE : 0};
         return;
      }
      count++;
   }
   lf_unsupported(b->ctx, "more buffers are given than the shader's %u", count);
}

/* Those of --fill come first, as the last of equals wins. */
static void
list_offers(struct binder *b, const struct workload_options *options)
{
   const struct runnable *r = b->r;
   const uint32_t num_made_up = options->fill ? 2 * r->variables.count : 0;

   b->num_offers = num_made_up + options->supplies.count;
   b->offers = lf_new(b->ctx, struct offer, b->num_offers);
   struct offer *given = b->offers + num_made_up;

   for (uint32_t i = 0; i < options->supplies.count; i++) {
      const struct supply *supply = &options->supplies.data[i];
      given[i].supply = *supply;
      if (supply->name)
         given[i].target = find_target(b->ctx, r, supply->name, supply->kind);
   }
   for (uint32_t i = 0; i < options->supplies.count; i++) {
      if (!given[i].supply.name)
         place_unnamed_buffer(b, &given[i]);
   }

   for (uint32_t i = 0; i < num_made_up; i++) {
      const struct variable *v = &r->variables.data[i / 2];
      const enum supply_kind kind = i % 2 ? SUPPLY_SAMPLER : supply_kind_of(v);
      b->offers[i] = (struct offer){made_up_supply(v, kind, options->fill), {v, LF_NONE}};
   }
}

/* An unbounded array is long enough for all that is named, by the shader or by an option. */
static uint32_t
length_of(const struct binder *b, const struct variable *v)
{
   uint64_t length = v->descriptor.count ? v->descriptor.count : LF_UNBOUNDED_DESCRIPTORS;

   for (uint32_t i = 0; i < v->elements.count && !v->descriptor.count; i++)
      length = LF_MAX(length, v->elements.data[i] + 1ull);
   for (uint32_t i = 0; i < b->num_offers && !v->descriptor.count; i++) {
      const struct target target = b->offers[i].target;
      if (is_target(target, v) && target.element != LF_NONE)
         length = LF_MAX(length, target.element + 1ull);
   }
   if (length > MAX_ELEMENTS)
      lf_fail(b->ctx, LF_ERROR_LIMIT, "%s has more than %u elements",
              element_name(b->ctx, v, LF_NONE), MAX_ELEMENTS);
   return length;
}

/* Whether a view of the one could be a view of the other. */
static bool
can_alias(const struct lf_resource *a, const struct lf_resource *b)
{
   if (a->kind != LF_RESOURCE_TEXTURE)
      return a->content.size == b->content.size;
   return !memcmp(&a->shape, &b->shape, sizeof(a->shape)) &&
          (a->format == b->format || (a->format->size == b->format->size &&
                                      !lf_is_depth(a->format) && !lf_is_depth(b->format)));
}

static enum lf_number_kind
numbers_of(const struct lf_resource *resource)
{
   return resource->format ? resource->format->numbers : LF_NUMBER_UNUSED;
}

/* `element` is LF_NONE for the one that many share. Made-up floats are not seen as integers. */
static uint32_t
find_resource(struct binder *b, struct offer *offer, const struct variable *v, uint32_t element,
              struct lf_resource wanted)
{
   for (uint32_t i = 0; i < offer->made.count; i++) {
      const struct made made = offer->made.data[i];
      struct lf_resource *known = &b->workload->resources.data[made.resource];
      if (made.element == element && can_alias(known, &wanted) &&
          (offer->supply.is_given || numbers_of(known) == numbers_of(&wanted))) {
         known->is_writable |= wanted.is_writable;
         return made.resource;
      }
   }

   const uint32_t index = b->workload->resources.count;
   wanted.name = element_name(b->ctx, v, element);
   wanted.is_shared = element == LF_NONE;
   if (offer->supply.source == CONTENT_RANDOM) {
      const bool *is_float =
         v->descriptor.kind == LF_BINDING_UNIFORM_BUFFER
            ? find_floats(b->ctx, &b->r->module, v->descriptor.variable, wanted.content.size)
            : NULL;
      wanted.content.data = random_content(b->ctx, &wanted, index, is_float);
   }
   if (offer->supply.is_given && wanted.format && !offer->supply.format && !offer->made.count)
      lf_push(b->ctx, &b->r->notes,
              lf_format(b->ctx, "%s is taken as %s.", wanted.name, wanted.format->name));
   lf_push(b->ctx, &b->workload->resources, wanted);
   lf_push(b->ctx, &offer->made, (struct made){element, index});
   return index;
}

static const char *
check_offer(struct binder *b, const struct offer *offer, const struct variable *v)
{
   if (offer->supply.kind != SUPPLY_SAMPLER)
      return describe_resource(b->ctx, &offer->supply, v, &(struct lf_resource){0});

   /* An array may hold samplers of both kinds. */
   if (!offer->supply.is_given && offer->supply.sampler.compares != v->compares)
      return "it is made up for another variable";
   if (!is_array(v) && v->compares && !offer->supply.sampler.compares)
      return "the shader compares depths with it: add a comparison, such as less-equal";
   return NULL;
}

/* By element, or NULL where there is none. */
static struct offer **
choose_offers(struct binder *b, const struct variable *v, enum supply_kind kind, uint32_t length,
              const bool *is_sure)
{
   struct offer **chosen = lf_new(b->ctx, struct offer *, length);

   /* Whole arrays first, so that single elements replace them. */
   for (uint32_t i = 0; i < 2 * b->num_offers; i++) {
      struct offer *offer = &b->offers[i % b->num_offers];
      const uint32_t element = offer->target.element;
      const bool is_whole = element == LF_NONE;
      if (offer->supply.kind != kind || !is_target(offer->target, v) ||
          is_whole != (i < b->num_offers) || (!is_whole && element >= length))
         continue;

      const char *cause = check_offer(b, offer, v);
      if (cause && !is_whole && is_sure[element])
         lf_unsupported(b->ctx, "%s: %s", element_name(b->ctx, v, element), cause);
      if (cause) {
         offer->cause = lf_format(b->ctx, "%s: %s", element_name(b->ctx, v, element), cause);
         continue;
      }

      offer->is_taken = true;
      for (uint32_t k = is_whole ? 0 : element; k < (is_whole ? length : element + 1); k++)
         chosen[k] = offer;
   }
   return chosen;
}

static void
note_missing(struct binder *b, const struct variable *v, enum supply_kind kind, uint32_t element)
{
   struct lf_text *list = &b->missing[kind];
   const char *entry = lf_format(b->ctx, " %s and", element_name(b->ctx, v, element));

   list->ctx = b->ctx;
   if (!list->chars.count || !strstr(list->chars.data, entry))
      lf_print(list, "%s", entry);
}

static bool
is_offered(const struct binder *b, const struct variable *v, enum supply_kind kind)
{
   for (uint32_t i = 0; i < b->num_offers; i++) {
      if (b->offers[i].supply.kind == kind && is_target(b->offers[i].target, v))
         return true;
   }
   return false;
}

/* Sets the resources of `views`, or for SUPPLY_SAMPLER their samplers. */
static void
take_offers(struct binder *b, const struct variable *v, enum supply_kind kind,
            struct lf_resource_view *views, uint32_t length)
{
   bool *is_sure = lf_new(b->ctx, bool, length);
   for (uint32_t i = 0; i < v->elements.count; i++) {
      if (v->elements.data[i] < length)
         is_sure[v->elements.data[i]] = true;
   }

   struct offer **chosen = choose_offers(b, v, kind, length, is_sure);
   if (v->is_indexed && !is_offered(b, v, kind))
      note_missing(b, v, kind, LF_NONE);

   for (uint32_t i = 0; i < length; i++) {
      if (!chosen[i] && is_sure[i])
         note_missing(b, v, kind, i);
      if (!chosen[i])
         continue;

      if (kind == SUPPLY_SAMPLER) {
         views[i].sampler = chosen[i]->supply.sampler;
         continue;
      }

      struct lf_resource resource;
      const bool is_separate =
         is_sure[i] || chosen[i]->target.element == i || length <= MAX_SEPARATE_ELEMENTS;
      describe_resource(b->ctx, &chosen[i]->supply, v, &resource);
      views[i].format = resource.format;
      views[i].resource = find_resource(b, chosen[i], v, is_separate ? i : LF_NONE, resource);
   }
}

static bool
is_same_view(const struct lf_resource_view *a, const struct lf_resource_view *b)
{
   return a->resource == b->resource && a->format == b->format &&
          a->sampler.filter == b->sampler.filter &&
          a->sampler.addressing == b->sampler.addressing &&
          a->sampler.compares == b->sampler.compares &&
          a->sampler.comparison == b->sampler.comparison;
}

static void
bind_variable(struct binder *b, const struct variable *v)
{
   const uint32_t length = length_of(b, v);
   const struct lf_bound_variable bound = {element_name(b->ctx, v, LF_NONE), v->descriptor.variable,
                                           v->descriptor.kind, length,
                                           lf_new(b->ctx, uint32_t, length)};
   struct lf_resource_view *views = lf_new(b->ctx, struct lf_resource_view, length);

   if (v->descriptor.kind == LF_BINDING_INPUT_ATTACHMENT)
      lf_unsupported(b->ctx, "%s is an input attachment, which a compute shader cannot have",
                     bound.name);

   for (uint32_t i = 0; i < length; i++)
      views[i] = (struct lf_resource_view){
         bound.kind, LF_NONE, .sampler.addressing = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
   for (enum supply_kind kind = 0; kind < NUM_SUPPLY_KINDS; kind++) {
      if (takes_supply(v, kind))
         take_offers(b, v, kind, views, length);
   }

   for (uint32_t i = 0; i < length; i++) {
      if (!i || !is_same_view(&views[i], &views[i - 1]))
         lf_push(b->ctx, &b->workload->views, views[i]);
      bound.views[i] = b->workload->views.count - 1;
   }
   lf_push(b->ctx, &b->workload->variables, bound);
}

static void
check_complete(struct binder *b)
{
   for (const struct offer *offer = b->offers; offer < b->offers + b->num_offers; offer++) {
      if (!offer->supply.is_given || offer->is_taken)
         continue;
      if (offer->cause)
         lf_unsupported(b->ctx, "%s", offer->cause);
      lf_push(b->ctx, &b->r->notes,
              lf_format(b->ctx, "The shader has no use for %s %s.", option_name(offer->supply.kind),
                        offer->supply.name));
   }

   struct lf_text message = {b->ctx};
   for (enum supply_kind i = 0; i < NUM_SUPPLY_KINDS; i++) {
      const struct lf_text *list = &b->missing[i];
      if (list->chars.count)
         lf_print(&message, "no %s is given for%.*s; ", option_name(i),
                  (int)(list->chars.count - strlen(" and")), list->chars.data);
   }
   if (message.chars.count)
      lf_unsupported(b->ctx, "%s--fill would make up what is missing", message.chars.data);
}

static struct lf_bytes
push_constants(struct lf_context *ctx, const struct lf_spv_module *module, uint32_t variable,
               const struct workload_options *options)
{
   struct lf_resource made_up = {.content.size = FILL_PUSH_BYTES};

   if (options->push_constants.size)
      return options->push_constants;
   if (!options->fill)
      lf_unsupported(ctx, "the shader has push constants: give them with --push");
   if (options->fill == CONTENT_RANDOM)
      made_up.content.data = random_content(ctx, &made_up, LF_NONE,
                                            find_floats(ctx, module, variable, FILL_PUSH_BYTES));
   return made_up.content;
}

struct runnable
prepare_to_run(struct lf_context *ctx, struct lf_bytes input,
               const struct input_options *input_options, const struct workload_options *options)
{
   const struct lf_shader shader = read_shader(ctx, input, input_options);
   struct runnable r = {lf_spv_parse(ctx, shader_bytes(&shader))};
   struct lf_error error;
   const struct lf_shader_info *info = take_result(ctx, lf_reflect(&shader, &error), &error);
   const struct lf_reflection reflection = lf_spv_reflect(ctx, &r.module);
   struct binder b = {ctx, &r, &r.workload};

   if (r.module.is_opencl)
      lf_unsupported(ctx, "this is OpenCL, which is compiled only as far as NIR and cannot be run");
   if (reflection.entry_points.count != 1 ||
       reflection.entry_points.data[0].stage != SpvExecutionModelGLCompute)
      lf_unsupported(ctx, "only a file with one compute shader can be run");
   if (info->reads_root_arguments && input_options->general.root_path)
      lf_unsupported(ctx, "a root block's address cannot be given: leave out --root-block");

   list_variables(ctx, &r, &reflection, info);
   if (reflection.push_constants)
      r.workload.push_constants =
         push_constants(ctx, &r.module, reflection.push_constants, options);
   for (uint32_t i = 0; i < 3; i++)
      r.workload.groups[i] = LF_MAX(options->groups[i], 1);

   list_offers(&b, options);
   for (uint32_t i = 0; i < r.variables.count; i++)
      bind_variable(&b, &r.variables.data[i]);
   check_complete(&b);
   return r;
}
