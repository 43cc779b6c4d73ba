/* SPDX-License-Identifier: MIT */

/* Finds the operands of the input's instructions in the structured function.
 *
 * A result whose node still dominates the use is used as it is. Otherwise it is
 * carried there, by phis or a variable, unless its type forbids that (traits.h):
 *
 *  - A handle or a pointer is made again at the use, from operands that are carried.
 *  - A storage-only number is carried as 32 bits:
 *
 *       h = load u16              h = load u16; w = convert h to u32
 *       ...                 =>    ...           phis of w
 *       use h                     use (convert w to u16)
 */

#include "spirv/apply/apply.h"

#include <spirv/unified1/OpenCL.std.h>

/* Valid modules have short chains. Only one that defines an id by itself has more. */
#define MAX_COPIES_PER_USE 4096

/* An instruction on its way into the draft. The places of its missing operands are in
 * `found` from `first_found` on, and those resolved so far in `values` from `first_value` on.
 */
struct lf_spv_copy {
   const uint32_t *instruction;
   uint32_t first_found, first_value;
};

static bool
loads_a_constant(const struct lf_spv_module *module, const uint32_t *load)
{
   const uint32_t *pointer = lf_spv_type_of(module, load[3]);
   return lf_spv_length(pointer) > 2 && pointer[2] == SpvStorageClassUniformConstant;
}

static bool
is_made_again(const struct lf_spv_draft *d, const uint32_t *instruction, uint32_t traits)
{
   switch ((uint32_t)lf_spv_op(instruction)) {
   case SpvOpAccessChain:
   case SpvOpInBoundsAccessChain:
   case SpvOpPtrAccessChain:
   case SpvOpUntypedAccessChainKHR:
   case SpvOpUntypedInBoundsAccessChainKHR:
   case SpvOpUntypedPtrAccessChainKHR:
   case SpvOpSampledImage:
      return true;
   case SpvOpLoad:
      return loads_a_constant(d->function->module, instruction);
   case SpvOpPhi:
   case SpvOpFunctionCall:
   case SpvOpExtInst:
      return false;
   case SpvOpSelect:
      return traits & LF_SPV_HANDLE;
   case SpvOpCopyObject:
   case SpvOpUndef:
   case SpvOpFConvert:
   case SpvOpSConvert:
   case SpvOpUConvert:
      return traits &
             (LF_SPV_HANDLE | LF_SPV_LOGICAL_POINTER | LF_SPV_STORAGE_ONLY | LF_SPV_ROUNDED);
   default:
      /* Whatever else gives a handle or a pointer has no effect, and reads no memory. */
      return traits & (LF_SPV_HANDLE | LF_SPV_LOGICAL_POINTER);
   }
}

/* How a value is carried: as a `type`, and by a conversion at each end unless that is OpNop. */
struct carrier {
   uint32_t type;
   SpvOp conversion;
};

static struct carrier
widen(struct lf_spv_draft *d, uint32_t id, const uint32_t *type)
{
   struct lf_spv_builder *b = &d->rewriter->builder;
   const bool is_vector = lf_spv_op(type) == SpvOpTypeVector;
   const uint32_t *scalar = is_vector ? lf_spv_definition(d->function->module, type[2]) : type;
   const uint32_t count = is_vector ? type[3] : 1;

   if (lf_spv_op(scalar) == SpvOpTypeInt)
      return (struct carrier){lf_spv_vector_type(b, lf_spv_uint_type(b, 32), count), SpvOpSConvert};
   if (lf_spv_op(scalar) == SpvOpTypeFloat && !(lf_spv_traits(d->rewriter, id) & LF_SPV_STORED))
      return (struct carrier){lf_spv_vector_type(b, lf_spv_float_type(b, 32), count),
                              SpvOpFConvert};

   /* A conversion may flush a denormal or change a NaN, which a load and a store may not. */
   lf_spv_capability(b, SpvCapabilityFloat16);
   return (struct carrier){type[1], SpvOpNop};
}

static uint32_t
carry(struct lf_spv_draft *d, const uint32_t *definition, uint32_t home)
{
   const uint32_t id = lf_spv_result(definition);
   const uint32_t *type = lf_spv_type_of(d->function->module, id);
   const uint32_t traits = lf_spv_traits(d->rewriter, lf_spv_result(type));

   if (lf_spv_op(type) == SpvOpTypeVoid ||
       ((traits & LF_SPV_HANDLE) && lf_spv_op(definition) != SpvOpPhi)) {
      lf_unsupported(d->ctx,
                     "%%%u is used after a construct that it is made in, but no phi takes an %s, "
                     "and its %s cannot run twice",
                     id, lf_spv_opcode(lf_spv_op(type))->name,
                     lf_spv_opcode(lf_spv_op(definition))->name);
   }

   const struct carrier carrier = traits & LF_SPV_STORAGE_ONLY
                                     ? widen(d, id, type)
                                     : (struct carrier){lf_spv_result(type), SpvOpNop};
   const bool converts = carrier.conversion != SpvOpNop;

   uint32_t *variable = &d->rewriter->variable_of[id];
   if (*variable == LF_NONE) {
      *variable = lf_spv_ssa_variable(d->ssa, LF_LIFETIME_RESULT, carrier.type, id);
      lf_spv_ssa_write(
         d->ssa, *variable, home,
         converts ? lf_spv_ssa_convert(d->ssa, home, carrier.conversion, carrier.type, id) : id);
   }

   const uint32_t carried = lf_spv_ssa_read(d->ssa, *variable, d->node);
   if (!converts)
      return carried;

   const uint32_t narrowed = lf_spv_id_like(d->rewriter, id);
   lf_push(d->ctx, &d->operands, d->words.count + 3);
   lf_spv_write(d->ctx, &d->words, carrier.conversion, LF_WORDS(type[1], narrowed, carried));
   return narrowed;
}

/* Whether the current node can use the id as it is. */
static inline bool
is_at_hand(const struct lf_spv_draft *d, uint32_t id)
{
   const struct lf_spv_function *function = d->function;
   const uint32_t *definition = lf_spv_definition(function->module, id);
   const uint32_t block = function->block_of[id];

   if (block == LF_NONE)
      return true;
   if (block == LF_SPV_DROPPED || definition < function->start || definition > function->end)
      lf_malformed(d->ctx, "%%%u is used where its definition cannot have run", id);

   const uint32_t home = d->layout.node_of[block];
   return home == d->node || lf_flow_dominates(&d->layout.flow, home, d->node) ||
          lf_spv_is_variable(definition);
}

/* For an id that is not at hand. Returns 0 if the value has to be made again. */
static uint32_t
fetch(struct lf_spv_draft *d, uint32_t id)
{
   const struct lf_spv_function *function = d->function;
   const uint32_t *definition = lf_spv_definition(function->module, id);
   const uint32_t home = d->layout.node_of[function->block_of[id]];
   const uint32_t type = lf_spv_result(lf_spv_type_of(function->module, id));
   const uint32_t traits = lf_spv_traits(d->rewriter, type) | lf_spv_traits(d->rewriter, id);
   return is_made_again(d, definition, traits) ? 0 : carry(d, definition, home);
}

/* The core grammar takes every operand of an OpExtInst for an id. */
static bool
ends_in_a_literal(const struct lf_spv_module *module, const uint32_t *instruction)
{
   if (lf_spv_length(instruction) <= 5 || !lf_spv_is_from_set(module, instruction, "OpenCL.std"))
      return false;

   const uint32_t op = instruction[4];
   return op == OpenCLstd_Vloadn || op == OpenCLstd_Vload_halfn || op == OpenCLstd_Vloada_halfn ||
          op == OpenCLstd_Vstore_half_r || op == OpenCLstd_Vstore_halfn_r ||
          op == OpenCLstd_Vstorea_halfn_r;
}

/* Adds the places of the operands that are not at hand to `found`. */
static void
find_missing(struct lf_spv_draft *d, const uint32_t *instruction)
{
   const uint32_t first = d->found.count;
   lf_spv_find_operands(d->ctx, instruction, &d->found);

   const uint32_t end = d->found.count - ends_in_a_literal(d->function->module, instruction);
   d->found.count = first;
   for (uint32_t i = first; i < end; i++) {
      if (!is_at_hand(d, instruction[d->found.data[i]]))
         d->found.data[d->found.count++] = d->found.data[i];
   }
}

static void
begin_copy(struct lf_spv_draft *d, const uint32_t *instruction)
{
   lf_push(d->ctx, &d->copies, (struct lf_spv_copy){instruction, d->found.count, d->values.count});
   find_missing(d, instruction);
}

/* Returns where the instruction starts in the draft. */
static uint32_t
finish_copy(struct lf_spv_draft *d)
{
   const struct lf_spv_copy copy = lf_pop(&d->copies);
   const uint32_t start = d->words.count;

   lf_append(d->ctx, &d->words, copy.instruction, lf_spv_length(copy.instruction));
   while (d->found.count > copy.first_found) {
      const uint32_t word = start + lf_pop(&d->found), value = lf_pop(&d->values);
      if (d->words.data[word] != value)
         lf_push(d->ctx, &d->operands, word);
      d->words.data[word] = value;
   }
   return start;
}

/* Drafts the one copy that has been begun, after whatever must be made again for it. */
static uint32_t
draft_copies(struct lf_spv_draft *d, bool with_new_result)
{
   uint32_t num_copies = 0;

   for (;;) {
      const struct lf_spv_copy *copy = &lf_top(&d->copies);
      const uint32_t next = copy->first_found + (d->values.count - copy->first_value);

      if (next < d->found.count) {
         const uint32_t id = copy->instruction[d->found.data[next]];
         const uint32_t value = fetch(d, id);
         if (value)
            lf_push(d->ctx, &d->values, value);
         else if (num_copies++ < MAX_COPIES_PER_USE)
            begin_copy(d, lf_spv_definition(d->function->module, id));
         else
            lf_fail(d->ctx, LF_ERROR_LIMIT, "%%%u is made by too long a chain of pointers", id);
         continue;
      }

      const uint32_t start = finish_copy(d);
      if (!d->copies.count && !with_new_result)
         return 0;

      uint32_t *result = &d->words.data[start + 2];
      *result = lf_spv_id_for_copy(d->rewriter, *result);
      if (!d->copies.count)
         return *result;
      lf_push(d->ctx, &d->values, *result);
   }
}

uint32_t
lf_spv_draft_use(struct lf_spv_draft *d, uint32_t id)
{
   const uint32_t value = is_at_hand(d, id) ? id : fetch(d, id);

   if (value)
      return value;
   begin_copy(d, lf_spv_definition(d->function->module, id));
   return draft_copies(d, true);
}

void
lf_spv_draft_copy(struct lf_spv_draft *d, const uint32_t *instruction)
{
   assert(!d->found.count);
   find_missing(d, instruction);
   if (d->found.count) {
      lf_push(d->ctx, &d->copies, (struct lf_spv_copy){instruction, 0, d->values.count});
      draft_copies(d, false);
   } else {
      lf_append(d->ctx, &d->words, instruction, lf_spv_length(instruction));
   }
}
