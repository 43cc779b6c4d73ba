/* SPDX-License-Identifier: MIT */

/* A shader of a dump has two files, and a side takes one of them:
 *
 *    side                          the module is structured     the module is unstructured
 *    `source` or `auto`            the module                   the module
 *    a structurizer                the bytecode                 the module
 *    any that is run or simulated  the bytecode                 the bytecode
 *
 * So a structurizer always gets the original graph. Only vkd3d-proton could bind resources for a
 * module, which is why none is run.
 */

#include "lab/measure/forms.h"

#include <string.h>

#include "lab/io/console.h"
#include "lab/measure/lineup.h"

static uint64_t
hash_subject(const struct subject *subject)
{
   uint64_t hash = hash_bytes(subject->code);

   if (subject->root_signature.size)
      hash = mix_hash(hash) ^ hash_bytes(subject->root_signature);
   if (subject->entry_point)
      hash = mix_hash(hash) ^ hash_bytes(lf_string_bytes(subject->entry_point));
   return hash;
}

struct inspection {
   struct dumped *dumped;
   struct subject subject;
   struct lf_context *ctx; /* for the subject */
};

/* A library's shaders may have local root signatures too, of which a dump says nothing. */
static void
inspect_module(struct lf_context *ctx, void *data)
{
   struct inspection *in = data;
   struct dumped *dumped = in->dumped;
   const struct lf_bytes bytes = read_input(ctx, dumped->module.path);

   dumped->module.hash = hash_bytes(bytes);
   dumped->module.size = bytes.size;

   const struct lf_spv_module module = lf_spv_parse(ctx, bytes);
   dumped->is_unstructured = module.is_unstructured;
   if (!dumped->entry_point && has_suffix(dumped->bytecode, ".dxil")) {
      const struct lf_bytes found = find_root_signature(ctx, in->subject.code, &module);
      if (found.size)
         in->subject.root_signature =
            (struct lf_bytes){lf_copy(in->ctx, found.data, found.size), found.size};
   }
}

/* Fills in the rest of `dumped`. A module that is damaged is a failure only of the sides that take
 * it.
 */
static struct subject
read_dumped(struct lf_context *ctx, struct dumped *dumped)
{
   struct inspection in = {dumped, {.entry_point = dumped->entry_point}, ctx};
   struct lf_error error;

   in.subject.code = read_input(lf_scratch_about(ctx, dumped->bytecode), dumped->bytecode);
   if (!lf_try(&error, inspect_module, &in) && error.status == LF_ERROR_MEMORY)
      lf_fail(ctx, error.status, "%s", error.message);
   dumped->has_root_signature = in.subject.root_signature.size;
   return in.subject;
}

struct form
make_dumped_form(struct lf_context *lasting, struct lf_context *ctx, const char *module_path,
                 const struct dump_role *role)
{
   struct dumped *dumped = lf_new(lasting, struct dumped, 1);

   *dumped = (struct dumped){role->bytecode, role->entry_point, .module.path = module_path};
   const struct subject subject = read_dumped(ctx, dumped);
   return (struct form){
      .path = role->entry_point ? lf_format(lasting, "%s:%s", role->bytecode, role->entry_point)
                                : role->bytecode,
      .hash = hash_subject(&subject),
      .size = subject.code.size,
      .dumped = dumped,
   };
}

static bool
is_executed(const struct side *side)
{
   return side->is_run || side->recipe->compiler.simulation;
}

static bool
takes_module(const struct side *side, const struct dumped *dumped)
{
   if (is_executed(side))
      return false;
   return dumped->is_unstructured || side->recipe->choice.is_source ||
          side->recipe->compiler.route == ROUTE_FIRST_IF_NEEDED;
}

void
assign_forms(struct experiment *e, uint32_t index)
{
   const struct side *side = &e->sides.data[index];

   for (uint32_t i = 0; i < e->items.count; i++) {
      struct item *item = &e->items.data[i];
      const struct form *form = item->forms ? &item->forms[side->recipe->input] : &item->own;
      if (!item->forms && !form->dumped)
         continue;
      if (form->dumped && takes_module(side, form->dumped))
         form = &form->dumped->module;

      const char *error = form->path ? form->error : NO_SUCH_FILE;
      *outcome_of(e, item, index) = (struct outcome){
         .error = error,
         .form = form->path && form != &item->own ? form : NULL,
         .is_known = error,
         .is_fresh = error,
      };
   }
}

static bool
gets_default_bindings(const struct experiment *e, const struct item *item)
{
   for (uint32_t side = 0; side < e->sides.count; side++) {
      const struct dumped *dumped = form_of(item, side)->dumped;
      if (e->sides.data[side].recipe && !is_executed(&e->sides.data[side]) && dumped &&
          !dumped->entry_point && !dumped->has_root_signature &&
          has_suffix(dumped->bytecode, ".dxil"))
         return true;
   }
   return false;
}

void
tell_of_default_bindings(const struct experiment *e)
{
   uint32_t count = 0;

   for (uint32_t i = 0; i < e->items.count; i++)
      count += gets_default_bindings(e, &e->items.data[i]);
   if (count)
      report_error("leapfrog",
                   lf_format(e->ctx,
                             "%u of the dump's shaders get%s the default bindings. To have it name "
                             "their root signatures, set ENABLE_VULKAN_RENDERDOC_CAPTURE=1",
                             count, count == 1 ? "s" : ""));
}

struct subject
read_form(struct lf_context *ctx, const struct item *item, const struct form *form)
{
   if (item->tag)
      return (struct subject){lf_string_bytes(form->path)};
   if (form->content)
      return (struct subject){{form->content, form->size}};

   struct subject subject = {0};
   if (form->dumped) {
      struct dumped again = *form->dumped;
      subject = read_dumped(ctx, &again);
   } else {
      subject.code = read_input(ctx, form->path);
   }

   if (hash_subject(&subject) != form->hash)
      lf_fail(ctx, LF_ERROR_IO, "the file has changed since the run began");
   return subject;
}
