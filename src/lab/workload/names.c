/* SPDX-License-Identifier: MIT */

/* What users call a shader's resources:
 *
 *    u1    u1,space2    results    0.7    heap        each may go on with [3] or [], then .counter
 *
 * A register is one element, as in D3D. The other names stand for a whole array.
 */

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "lab/workload/variable.h"

#define COUNTER ".counter"

struct name {
   const char *base; /* without spaces */
   bool has_brackets, is_counter;
   uint32_t element; /* or LF_NONE */
};

enum supply_kind
supply_kind_of(const struct variable *variable)
{
   switch (variable->descriptor.kind) {
   case LF_BINDING_SAMPLER:
      return SUPPLY_SAMPLER;
   case LF_BINDING_COMBINED_SAMPLER:
   case LF_BINDING_SAMPLED_IMAGE:
   case LF_BINDING_STORAGE_IMAGE:
   case LF_BINDING_INPUT_ATTACHMENT:
      return SUPPLY_TEXTURE;
   case LF_BINDING_ACCELERATION_STRUCTURE:
      return SUPPLY_SCENE;
   default:
      return SUPPLY_BUFFER;
   }
}

bool
takes_supply(const struct variable *variable, enum supply_kind kind)
{
   return kind == supply_kind_of(variable) ||
          (kind == SUPPLY_SAMPLER && variable->descriptor.kind == LF_BINDING_COMBINED_SAMPLER);
}

static const char *
place_of(struct lf_context *ctx, const struct variable *variable)
{
   return lf_format(ctx, "%u.%u", variable->descriptor.set, variable->descriptor.binding);
}

const char *
element_name(struct lf_context *ctx, const struct variable *v, uint32_t element)
{
   const char *base = v->is_in_heap ? "heap" : v->dxil ? v->dxil->register_name : place_of(ctx, v);
   const char *index = element == LF_NONE ? "[]" : lf_format(ctx, "[%u]", element);
   return lf_format(ctx, "%s%s%s", base, is_array(v) ? index : "", v->is_counter ? COUNTER : "");
}

/* Takes the digits at `*text`. Fails if there are none, or too many for 32 bits. */
static bool
take_number(const char **text, uint32_t *number)
{
   char *end;
   const unsigned long long value = strtoull(*text, &end, 10);
   if (!isdigit((unsigned char)**text) || value > UINT32_MAX)
      return false;
   *text = end;
   *number = value;
   return true;
}

static struct name
parse_resource_name(struct lf_context *ctx, const char *text)
{
   char *base = lf_new(ctx, char, strlen(text) + 1), *end = base;
   struct name name = {base, .element = LF_NONE};

   for (const char *at = text; *at; at++) {
      if (*at != ' ')
         *end++ = *at;
   }
   if (end - base > (ptrdiff_t)strlen(COUNTER) && !strcmp(end - strlen(COUNTER), COUNTER)) {
      name.is_counter = true;
      *(end - strlen(COUNTER)) = 0;
   }

   char *bracket = strchr(base, '[');
   if (bracket) {
      const char *rest = bracket + 1;
      if ((take_number(&rest, &name.element) && name.element >= MAX_ELEMENTS) ||
          strcmp(rest, "]") != 0)
         lf_unsupported(ctx, "%s: an index is a number below %u in brackets", text, MAX_ELEMENTS);
      name.has_brackets = true;
      *bracket = 0;
   }
   return name;
}

/* Which of the variable's elements the register is, or LF_NONE. */
static uint32_t
element_of_register(const char *text, const struct variable *v)
{
   const struct lf_binding_info *p = v->dxil;
   uint32_t number, space = 0;

   if (!p || tolower((unsigned char)*text++) != *p->register_name || !take_number(&text, &number))
      return LF_NONE;
   if (!strncasecmp(text, ",space", strlen(",space"))) {
      text += strlen(",space");
      if (!take_number(&text, &space))
         return LF_NONE;
   }

   const uint32_t count = v->descriptor.count ? v->descriptor.count : MAX_ELEMENTS;
   const bool is_inside = number >= p->register_number && number - p->register_number < count;
   return !*text && space == p->register_space && is_inside ? number - p->register_number : LF_NONE;
}

static bool
is_heap(const char *base)
{
   return !strcasecmp(base, "heap") || !strcmp(base, "ResourceDescriptorHeap") ||
          !strcmp(base, "SamplerDescriptorHeap");
}

static struct target
match(struct lf_context *ctx, const char *text, const struct name *name, const struct variable *v)
{
   const struct target none = {0}, named = {v, name->element};

   if (!name->is_counter && !strcmp(name->base, place_of(ctx, v)))
      return named;
   if (name->is_counter != v->is_counter)
      return none;
   if (v->is_in_heap)
      return is_heap(name->base) ? (struct target){v, name->element, true} : none;
   if (!strcmp(name->base, v->descriptor.name) || !strcmp(text, v->descriptor.name))
      return named;

   const uint32_t element = element_of_register(name->base, v);
   if (name->has_brackets)
      return element == 0 ? named : none;
   return element != LF_NONE ? (struct target){v, element} : none;
}

struct target
find_target(struct lf_context *ctx, const struct runnable *r, const char *text,
            enum supply_kind kind)
{
   const struct name name = parse_resource_name(ctx, text);

   for (uint32_t i = 0; i < r->variables.count; i++) {
      const struct variable *v = &r->variables.data[i];
      struct target target = match(ctx, text, &name, v);
      if (!target.variable ||
          (kind < NUM_SUPPLY_KINDS ? !takes_supply(v, kind) : supply_kind_of(v) == SUPPLY_SAMPLER))
         continue;

      if (target.element != LF_NONE && v->descriptor.count && target.element >= v->descriptor.count)
         lf_unsupported(ctx, "there is no %s: the last is %s", text,
                        element_name(ctx, v, v->descriptor.count - 1));
      if (!is_array(v))
         target.element = 0;
      return target;
   }
   return (struct target){0};
}

bool
is_target(struct target target, const struct variable *v)
{
   if (target.is_heap)
      return v->is_in_heap && v->is_counter == target.variable->is_counter;
   return target.variable && share_binding(v, target.variable);
}

/* The last that can be written or, in a shader with nothing but plain buffers, the last of all. */
static struct target
default_output(const struct runnable *r)
{
   const struct variable *last = NULL, *last_writable = NULL;
   bool is_plain = true;

   for (uint32_t i = 0; i < r->variables.count; i++) {
      last = &r->variables.data[i];
      last_writable = last->descriptor.is_writable ? last : last_writable;
      is_plain &= !is_array(last) && (last->descriptor.kind == LF_BINDING_UNIFORM_BUFFER ||
                                      last->descriptor.kind == LF_BINDING_STORAGE_BUFFER);
   }
   last = is_plain ? last : last_writable;
   return (struct target){last, last && is_array(last) ? LF_NONE : 0};
}

uint32_t
find_output(struct lf_context *ctx, const struct runnable *r, const char *name)
{
   const struct target target =
      name ? find_target(ctx, r, name, NUM_SUPPLY_KINDS) : default_output(r);
   const struct lf_resource *resources = r->workload.resources.data;
   uint32_t found = LF_NONE;

   if (!target.variable)
      lf_unsupported(ctx, "the shader %s no buffer%s%s: `leapfrog info` lists its bindings",
                     name ? "uses" : "writes", name ? " " : "", name ? name : "");
   if (target.element == LF_NONE)
      lf_unsupported(ctx, "-o takes one element of an array, such as %s",
                     element_name(ctx, target.variable, 0));

   name = element_name(ctx, target.variable, target.element);
   for (uint32_t i = 0; i < r->variables.count; i++) {
      const struct lf_bound_variable *bound = &r->workload.variables.data[i];
      if (!is_target(target, &r->variables.data[i]) || target.element >= bound->length)
         continue;

      const uint32_t next = r->workload.views.data[bound->views[target.element]].resource;
      if (next == LF_NONE || next == found || resources[next].is_shared)
         continue;
      if (found != LF_NONE && resources[found].is_writable && resources[next].is_writable)
         lf_unsupported(ctx, "the shader may write %s as two types: give it with a format", name);
      if (found == LF_NONE || resources[next].is_writable)
         found = next;
   }
   if (found == LF_NONE)
      lf_unsupported(ctx, "%s can be saved only if it is given by that name", name);
   return found;
}
