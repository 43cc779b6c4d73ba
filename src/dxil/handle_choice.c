/* SPDX-License-Identifier: MIT */

/* Handles that are chosen at run time: by a phi or a select, or by way of a variable.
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

#include "dxil/ops.h"

#define HEAP         UINT32_MAX /* in place of a resource's number */
#define HANDLE_WORDS 2

struct lf_choice {
   lf_u32_vec resources;                     /* their numbers, or HEAP */
   const struct lf_dxil_resource *heap_kind; /* if all its handles to a heap are of one kind */
   bool is_read;
};

struct lf_handle
lf_null_handle(void)
{
   static const struct lf_choice none;
   return (struct lf_handle){.choice = &none};
}

/* A library holds a resource in the type that its variable is declared with. */
bool
lf_is_handle_type(struct lf_lowering *l, const struct lf_ir_type *type)
{
   if (type->kind != LF_IR_STRUCT || type->has_pointers)
      return type->kind == LF_IR_STRUCT;

   lf_spend(l->ctx, l->program->resources.count);
   for (uint32_t i = 0; i < l->program->resources.count; i++) {
      const struct lf_dxil_resource *resource = &l->program->resources.data[i];
      if (resource->type == type && resource->register_class != LF_REGISTER_B)
         return true;
   }
   return false;
}

/* Each attempt at lowering asks for its choices in the same order. */
struct lf_choice *
lf_next_choice(struct lf_lowering *l)
{
   struct lf_choices *choices = l->choices;
   if (choices->num_taken == choices->all.count)
      lf_push(l->ctx, &choices->all, lf_new(l->ctx, struct lf_choice, 1));
   return choices->all.data[choices->num_taken++];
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
   l->choices->were_incomplete |= choice->is_read;
}

static uint32_t
number_of(const struct lf_binding *binding)
{
   return binding && binding->source != LF_SOURCE_HEAP ? binding->number : HEAP;
}

void
lf_offer_handle(struct lf_lowering *l, struct lf_choice *choice, const struct lf_handle *handle)
{
   if (!handle->choice) {
      add_resource(l, choice, number_of(handle->binding),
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

   lf_use_binding(l, l->bindings.data[number]);
   return l->bindings.data[number];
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
   return lf_uint(l, handle->choice ? 0 : number_of(handle->binding));
}

/* Lanes may have chosen differently. */
void
lf_set_chosen_index(struct lf_lowering *l, struct lf_handle *handle, uint32_t index)
{
   if (handle->choice) {
      handle->index = index;
   } else if (!handle->binding || lf_is_array(handle->binding)) {
      handle->index = lf_mark_non_uniform(l, index, true);
      handle->is_non_uniform = true;
   }
}

/* A variable's handles are in an array beside it, with two words for each granule. */
static void
locate_handle(struct lf_lowering *l, struct lf_pointer pointer, uint32_t words[HANDLE_WORDS])
{
   struct lf_memory *memory = pointer.memory;
   const uint32_t word = lf_type(l, LF_I32);

   if (memory->binding ||
       (memory->storage != SpvStorageClassFunction && memory->storage != SpvStorageClassPrivate))
      lf_unsupported(l->ctx, "only a local or a static variable can hold a resource");

   const uint32_t length =
      memory->length * ((lf_scalar_bits(memory->element) + 7) / 8) / memory->granule;
   if (!memory->choice) {
      const uint32_t type =
         lf_spv_array_type(&l->b, lf_spv_array_type(&l->b, word, HANDLE_WORDS), length);
      memory->choice = lf_next_choice(l);
      memory->handles = memory->storage == SpvStorageClassFunction ? lf_declare_local(l, type)
                                                                   : lf_declare_private(l, type, 0);
   }

   uint32_t index = lf_granule_index(l, pointer, 0);
   if (lf_is_guarded(l, memory))
      index = lf_glsl(l, GLSLstd450UMin, LF_I32, index, lf_uint(l, length - 1));

   const uint32_t type = lf_spv_pointer_type(&l->b, memory->storage, word);
   for (uint32_t i = 0; i < HANDLE_WORDS; i++)
      words[i] = lf_spv_value(&l->b, SpvOpAccessChain, type,
                              LF_WORDS(memory->handles, index, lf_uint(l, i)));
}

void
lf_store_handle(struct lf_lowering *l, struct lf_pointer pointer, const struct lf_handle *handle)
{
   uint32_t words[HANDLE_WORDS];
   locate_handle(l, pointer, words);
   lf_offer_handle(l, pointer.memory->choice, handle);
   lf_do(l, SpvOpStore, words[0], handle->index ? handle->index : lf_uint(l, 0));
   lf_do(l, SpvOpStore, words[1], lf_which_resource(l, handle));
}

struct lf_handle
lf_load_handle(struct lf_lowering *l, struct lf_pointer pointer)
{
   uint32_t words[HANDLE_WORDS];
   locate_handle(l, pointer, words);

   struct lf_handle handle = lf_chosen_handle(l, pointer.memory->choice);
   lf_set_chosen_index(l, &handle, lf_op(l, SpvOpLoad, LF_I32, words[0]));
   if (handle.choice)
      handle.which = lf_op(l, SpvOpLoad, LF_I32, words[1]);
   return handle;
}

/* An annotation rules out the resources of other kinds. */
static lf_u32_vec
candidates(struct lf_lowering *l, const struct lf_handle *handle)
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

void
lf_lower_for_each_resource(struct lf_lowering *l, const struct lf_call *call, uint32_t arg,
                           void (*lower)(struct lf_lowering *l, const struct lf_call *call))
{
   const struct lf_handle *chosen = call->handles[arg];
   const lf_u32_vec numbers = candidates(l, chosen);
   const bool has_result = l->instruction->result != LF_IR_NO_RESULT;
   const struct lf_lowered blank =
      has_result ? *lf_entry(l, l->instruction->result) : (struct lf_lowered){0};

   /* A handle that was never set acts as a null descriptor does. */
   if (!numbers.count) {
      lf_complete_result(l);
      return;
   }

   const uint32_t after = lf_spv_id(&l->b);
   uint32_t *labels = lf_new(l->ctx, uint32_t, numbers.count);
   for (uint32_t i = 0; i < numbers.count; i++)
      labels[i] = lf_spv_id(&l->b);

   lf_u32_vec *code = &l->b.sections[LF_SPV_CODE];
   const uint32_t start = code->count;
   lf_do(l, SpvOpSwitch, chosen->which, labels[0]);
   for (uint32_t i = 1; i < numbers.count; i++)
      lf_spv_extend(l->ctx, code, start, LF_WORDS(numbers.data[i], labels[i]));

   lf_arrival_vec arrivals = {0};
   for (uint32_t i = 0; i < numbers.count; i++) {
      struct lf_handle handle = {binding_of(l, numbers.data[i], chosen->kind)};
      struct lf_call arm = *call;

      lf_start_block(l, labels[i]);
      lf_set_chosen_index(l, &handle, lf_op(l, SpvOpCopyObject, LF_I32, chosen->index));
      arm.handles[arg] = &handle;
      lower(l, &arm);

      if (has_result) {
         struct lf_lowered *result = lf_entry(l, l->instruction->result);
         lf_complete_result(l);
         lf_push(l->ctx, &arrivals, (struct lf_arrival){*result, l->label});
         *result = blank;
      }
      lf_do(l, SpvOpBranch, after);
   }

   const struct lf_lowered result = lf_join_values(l, after, &arrivals);
   if (has_result)
      *lf_result(l, result.kind) = result;
}
