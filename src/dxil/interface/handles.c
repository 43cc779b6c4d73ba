/* SPDX-License-Identifier: MIT */

/* A handle is a resource and an index into it. This file makes them, and follows those that are
 * chosen at run time: by a phi or a select, or by way of a variable.
 *
 * SPIR-V cannot choose between two descriptors' variables. So such a handle is two
 * numbers, which resource it is and an index into that, and an operation on it becomes a
 * switch over the resources that it may be:
 *
 *    h = c ? a[i] : b             which = c ? A : B;  index = c ? i : 0
 *    x = load(h)          =>      switch (which) { A: x = load(a[index]); B: x = load(b) }
 *
 * Each phi, select and variable has a `struct lf_choice`, which collects the resources that
 * reach it. One that comes round a loop arrives after the switches have been written. The
 * module is then lowered again, with the choices as they have become.
 */

#include "dxil/interface/handles.h"

#include "dxil/interface/root_arguments.h"
#include "dxil/values/address.h"

#define HEAP         UINT32_MAX /* in place of a resource's number */
#define HANDLE_WORDS 2

struct lf_handle
lf_make_handle(struct lf_lowering *l, struct lf_binding *binding, uint32_t index, uint32_t offset,
               bool is_non_uniform)
{
   struct lf_emitter *e = l->e;
   const struct lf_resource_place *place = &binding->place;
   if (!place->is_array)
      return (struct lf_handle){binding};
   if (binding->resource->count == 1)
      index = offset = 0;

   struct lf_handle handle = {binding, index, index && is_non_uniform};
   if (place->source == LF_SOURCE_TABLE) {
      const uint32_t start = lf_load_table_start(l, place);
      handle.index = index ? lf_op(e, SpvOpIAdd, LF_I32, start, index) : start;
      handle.is_non_uniform |= place->is_local;
      offset += place->table_offset;
   }

   handle.index = handle.index ? lf_op(e, SpvOpIAdd, LF_I32, handle.index, lf_uint(e, offset))
                               : lf_uint(e, offset);
   lf_mark_non_uniform(e, handle.index, handle.is_non_uniform);
   return handle;
}

/* Each attempt at lowering asks for its choices in the same order. */
struct lf_choice *
lf_next_choice(struct lf_lowering *l)
{
   struct lf_handles *handles = l->handles;
   if (handles->num_taken == handles->choices.count)
      lf_push(l->ctx, &handles->choices, lf_new(l->ctx, struct lf_choice, 1));
   return handles->choices.data[handles->num_taken++];
}

static void
add_resource(struct lf_lowering *l, struct lf_choice *choice, uint32_t number,
             const struct lf_dxil_resource *heap_kind)
{
   uint32_t i = 0;
   while (i < choice->resources.count && choice->resources.data[i] != number)
      i++;
   lf_spend(l->ctx, i + 1);

   if (i == choice->resources.count) {
      lf_push(l->ctx, &choice->resources, number);
      if (number == HEAP)
         choice->heap_kind = heap_kind;
   } else if (number == HEAP && choice->heap_kind &&
              !(heap_kind && lf_is_same_kind(choice->heap_kind, heap_kind))) {
      choice->heap_kind = NULL;
   } else {
      return;
   }
   l->handles->were_incomplete |= choice->is_read;
}

static uint32_t
number_of(const struct lf_lowering *l, const struct lf_binding *binding)
{
   if (!binding || binding->is_in_heap)
      return HEAP;
   return binding->resource - l->program->resources.data;
}

void
lf_offer_handle(struct lf_lowering *l, struct lf_choice *choice, const struct lf_handle *handle)
{
   if (!handle->choice) {
      add_resource(l, choice, number_of(l, handle->binding),
                   handle->binding ? handle->binding->resource : NULL);
      return;
   }
   for (uint32_t i = 0; i < handle->choice->resources.count; i++)
      add_resource(l, choice, handle->choice->resources.data[i], handle->kind);
}

/* NULL for the heap, until it is known as which kind of resource it is read. */
static struct lf_binding *
binding_of(struct lf_lowering *l, uint32_t number, const struct lf_dxil_resource *kind)
{
   if (number == HEAP)
      return kind ? lf_heap_binding(l, kind) : NULL;
   return lf_binding_of(l, &l->program->resources.data[number]);
}

struct lf_handle
lf_chosen_handle(struct lf_lowering *l, struct lf_choice *choice)
{
   choice->is_read = true;
   if (choice->resources.count == 1)
      return (struct lf_handle){binding_of(l, choice->resources.data[0], choice->heap_kind)};
   return (struct lf_handle){.choice = choice, .kind = choice->heap_kind};
}

uint32_t
lf_which_resource(struct lf_lowering *l, const struct lf_handle *handle)
{
   if (handle->which)
      return handle->which;
   return lf_uint(l->e, handle->choice ? 0 : number_of(l, handle->binding));
}

/* Lanes may have chosen differently. */
void
lf_set_chosen_index(struct lf_lowering *l, struct lf_handle *handle, uint32_t index)
{
   if (handle->choice) {
      handle->index = index;
   } else if (!handle->binding || handle->binding->place.is_array) {
      handle->index = lf_mark_non_uniform(l->e, index, true);
      handle->is_non_uniform = true;
   }
}

/* A variable's handles are in an array beside it, with two words for each granule. */
static void
locate_handle(struct lf_lowering *l, struct lf_pointer pointer, uint32_t words[HANDLE_WORDS])
{
   struct lf_emitter *e = l->e;
   struct lf_memory *memory = pointer.memory;
   const uint32_t word = lf_type(e, LF_I32);

   if (memory->resource ||
       (memory->storage != SpvStorageClassFunction && memory->storage != SpvStorageClassPrivate))
      lf_unsupported(l->ctx, "only a local or a static variable can hold a resource");

   const uint32_t length =
      memory->length * ((lf_scalar_bits(memory->element) + 7) / 8) / memory->granule;
   if (!memory->choice) {
      const uint32_t type =
         lf_spv_array_type(&e->b, lf_spv_array_type(&e->b, word, HANDLE_WORDS), length);
      memory->choice = lf_next_choice(l);
      memory->handles = memory->storage == SpvStorageClassFunction ? lf_declare_local(e, type)
                                                                   : lf_declare_private(e, type, 0);
   }

   uint32_t index = lf_granule_index(l, pointer, 0);
   if (lf_is_guarded(l, memory))
      index = lf_glsl(e, GLSLstd450UMin, LF_I32, index, lf_uint(e, length - 1));

   const uint32_t type = lf_spv_pointer_type(&e->b, memory->storage, word);
   for (uint32_t i = 0; i < HANDLE_WORDS; i++)
      words[i] = lf_value(e, SpvOpAccessChain, type, memory->handles, index, lf_uint(e, i));
}

void
lf_store_handle(struct lf_lowering *l, struct lf_pointer pointer, const struct lf_handle *handle)
{
   struct lf_emitter *e = l->e;
   uint32_t words[HANDLE_WORDS];
   locate_handle(l, pointer, words);
   lf_offer_handle(l, pointer.memory->choice, handle);
   lf_do(e, SpvOpStore, words[0], handle->index ? handle->index : lf_uint(e, 0));
   lf_do(e, SpvOpStore, words[1], lf_which_resource(l, handle));
}

struct lf_handle
lf_load_handle(struct lf_lowering *l, struct lf_pointer pointer)
{
   uint32_t words[HANDLE_WORDS];
   locate_handle(l, pointer, words);

   struct lf_handle handle = lf_chosen_handle(l, pointer.memory->choice);
   lf_set_chosen_index(l, &handle, lf_op(l->e, SpvOpLoad, LF_I32, words[0]));
   if (handle.choice)
      handle.which = lf_op(l->e, SpvOpLoad, LF_I32, words[1]);
   return handle;
}

/* An annotation rules out the resources of other kinds. */
lf_u32_vec
lf_candidates(struct lf_lowering *l, const struct lf_handle *handle)
{
   lf_u32_vec numbers = {0};
   for (uint32_t i = 0; i < handle->choice->resources.count; i++) {
      const uint32_t number = handle->choice->resources.data[i];
      const struct lf_dxil_resource *resource =
         number == HEAP ? NULL : &l->program->resources.data[number];
      if (!resource || !handle->is_annotated ||
          (resource->register_class == handle->kind->register_class &&
           resource->shape == handle->kind->shape))
         lf_push(l->ctx, &numbers, number);
   }
   lf_count_values(l, 16 * numbers.count);
   return numbers;
}

struct lf_handle
lf_candidate_handle(struct lf_lowering *l, const struct lf_handle *handle, uint32_t number)
{
   struct lf_handle known = {binding_of(l, number, handle->kind)};
   lf_set_chosen_index(l, &known, lf_op(l->e, SpvOpCopyObject, LF_I32, handle->index));
   return known;
}
