/* SPDX-License-Identifier: MIT */

#include "dxil/values/forgiving.h"

#include "base/text.h"
#include "dxil/values/floats.h"

#define MAX_CONSTANT_ROWS 4096
#define MAX_PRODUCT_DEPTH 3
#define SMALLEST_WAVE     32 /* of AMD and NVIDIA */

enum {
   OP_EXP = 21,
   OP_LOG = 23,
   OP_RSQRT = 25,
   OP_DOT_2 = 54,
   OP_DOT_4 = 56,
};

static bool
forgives(const struct lf_lowering *l)
{
   return lf_layer_asks(l, LF_LAYER_FORGIVING);
}

bool
lf_forgives_index(struct lf_lowering *l, uint32_t handle)
{
   return forgives(l) && lf_facts_of(l, handle)->follows_input;
}

uint32_t
lf_forgive_size(const struct lf_lowering *l, uint32_t num_rows)
{
   return forgives(l) ? LF_MAX(num_rows, MAX_CONSTANT_ROWS) : num_rows;
}

/* The call that makes `value`, if it has an argument and is an operation from `first` to `last`. */
static const struct lf_ir_instruction *
operation_behind(struct lf_lowering *l, uint32_t value, uint32_t first, uint32_t last)
{
   const struct lf_ir_instruction *maker = lf_facts_of(l, value)->maker;
   if (!maker || maker->opcode != LF_IR_CALL || maker->num_operands < 3 ||
       !lf_has_prefix(lf_ir_value(l->ir, maker->operands[0])->name, "dx.op."))
      return NULL;

   const uint64_t opcode = lf_ir_number(l->ir, maker->operands[1]);
   return opcode >= first && opcode <= last ? maker : NULL;
}

static const uint32_t *
operands_behind(struct lf_lowering *l, uint32_t value, uint32_t variant)
{
   const struct lf_ir_instruction *maker = lf_facts_of(l, value)->maker;
   return maker && maker->opcode == LF_IR_BINARY && maker->variant == variant && !maker->is_precise
             ? maker->operands
             : NULL;
}

uint32_t
lf_forgive_logarithm(struct lf_lowering *l, uint32_t opcode, uint32_t value)
{
   if (!forgives(l) || l->instruction->is_precise)
      return LF_NONE;

   const uint32_t other = opcode == OP_EXP ? OP_LOG : OP_EXP;
   const struct lf_ir_instruction *inner = operation_behind(l, value, other, other);
   return inner && !inner->is_precise ? inner->operands[2] : LF_NONE;
}

/* Of a product: what its constants come to, and its other factors. */
struct product {
   float scale;
   uint32_t factors[1 << MAX_PRODUCT_DEPTH], count;
};

// NOLINTBEGIN(misc-no-recursion): `depth` bounds it.
static void
add_factors(struct lf_lowering *l, struct product *product, uint32_t value, uint32_t depth)
{
   const uint32_t *operands = depth ? operands_behind(l, value, LF_IR_MUL) : NULL;

   if (operands) {
      add_factors(l, product, operands[0], depth - 1);
      add_factors(l, product, operands[1], depth - 1);
   } else if (lf_ir_is_number(lf_ir_value(l->ir, value))) {
      product->scale *= lf_range_of(l, value).most;
   } else {
      product->factors[product->count++] = value;
   }
}
// NOLINTEND(misc-no-recursion)

/* Whether `factor` is one over the length of a vector that has that component. */
static bool
normalizes(struct lf_lowering *l, uint32_t factor, uint32_t component)
{
   const struct lf_ir_instruction *root = operation_behind(l, factor, OP_RSQRT, OP_RSQRT);
   const struct lf_ir_instruction *dot =
      root ? operation_behind(l, root->operands[2], OP_DOT_2, OP_DOT_4) : NULL;
   if (!dot)
      return false;

   const uint32_t *left = dot->operands + 2, length = (dot->num_operands - 2) / 2;
   bool has_component = false;
   for (uint32_t i = 0; i < length; i++) {
      if (left[i] != left[length + i])
         return false;
      has_component |= left[i] == component;
   }
   return has_component;
}

bool
lf_forgives_root(struct lf_lowering *l, uint32_t value)
{
   const uint32_t *operands = forgives(l) ? operands_behind(l, value, LF_IR_SUB) : NULL;
   if (!operands || !lf_ir_is_number(lf_ir_value(l->ir, operands[0])))
      return false;

   struct product product = {.scale = 1};
   add_factors(l, &product, operands[1], MAX_PRODUCT_DEPTH);
   const uint32_t *factors = product.factors;
   return product.count == 2 && product.scale > 0 &&
          product.scale == lf_range_of(l, operands[0]).most &&
          (normalizes(l, factors[0], factors[1]) || normalizes(l, factors[1], factors[0]));
}

static bool
has_barrier(struct lf_lowering *l)
{
   lf_spend(l->ctx, l->ir->values.count);
   for (uint32_t i = 0; i < l->ir->values.count; i++) {
      const struct lf_ir_value *value = &l->ir->values.data[i];
      if (value->kind == LF_IR_FUNCTION && lf_has_prefix(value->name, "dx.op.barrier"))
         return true;
   }
   return false;
}

void
lf_forgive_race(struct lf_lowering *l, const struct lf_memory *memory)
{
   struct lf_emitter *e = l->e;
   struct lf_last_access *last = &l->last_shared_access;
   const uint32_t *size = l->shader->group_size, threads = size[0] * size[1] * size[2];

   if (!forgives(l) || memory->storage != SpvStorageClassWorkgroup || threads == 1 ||
       threads > SMALLEST_WAVE)
      return;
   if (!last->label)
      last->has_barrier = has_barrier(l);

   /* A run of loads, or of stores, is one step. */
   const uint32_t opcode = l->instruction->opcode;
   if (!last->has_barrier && (last->label != e->label || last->opcode != opcode ||
                              (opcode != LF_IR_LOAD && opcode != LF_IR_STORE)))
      lf_do(
         e, SpvOpControlBarrier, lf_uint(e, SpvScopeSubgroup), lf_uint(e, SpvScopeSubgroup),
         lf_uint(e, SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsWorkgroupMemoryMask));
   last->label = e->label;
   last->opcode = opcode;
}
