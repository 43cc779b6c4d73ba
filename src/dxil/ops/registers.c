/* SPDX-License-Identifier: MIT */

/* Shader model 5's registers, which its converter leaves as operations unless it cleans up. */

#include "dxil/ops/call.h"

#define MAX_TEMPORARIES (4096 * 4) /* of one word each */

/* They last across calls of subroutines. 16-bit values have registers of their own. */
static uint32_t
temporary(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t number = lf_arg_choice(l, call, 0, MAX_TEMPORARIES);
   const bool is_narrow = lf_scalar_bits(call->type) == 16;

   if (!l->ops->temporaries)
      l->ops->temporaries = lf_new(l->ctx, uint32_t, 2 * (size_t)MAX_TEMPORARIES);

   uint32_t *variable = &l->ops->temporaries[2 * number + is_narrow];
   if (!*variable)
      *variable = lf_declare_local(l->e, lf_type(l->e, is_narrow ? LF_I16 : LF_I32));
   return *variable;
}

static enum lf_scalar
held_type(const struct lf_call *call)
{
   return lf_scalar_bits(call->type) == 16 ? LF_I16 : LF_I32;
}

static void
lower_load(struct lf_lowering *l, const struct lf_call *call)
{
   const enum lf_scalar held = held_type(call);
   const uint32_t variable = temporary(l, call), id = lf_op(l->e, SpvOpLoad, held, variable);
   lf_set_result(l, call->type, lf_bitcast(l->e, (struct lf_scalar_value){held, id}, call->type));
}

static void
lower_store(struct lf_lowering *l, const struct lf_call *call)
{
   const uint32_t variable = temporary(l, call);
   lf_do(l->e, SpvOpStore, variable,
         lf_bitcast(l->e, (struct lf_scalar_value){call->type, call->args[1]}, held_type(call)));
}

/* The low word comes first. */
static void
lower_cycle_counter(struct lf_lowering *l, const struct lf_call *call)
{
   struct lf_emitter *e = l->e;
   const uint32_t type = lf_vector_type(e, LF_I32, 2), scope = lf_uint(e, SpvScopeSubgroup);
   const uint32_t clock = lf_value(e, SpvOpReadClockKHR, type, scope);

   lf_require(e, SpvCapabilityShaderClockKHR);
   for (uint32_t i = 0; i < 2; i++)
      lf_set_member(l, i, LF_I32, lf_op(e, SpvOpCompositeExtract, LF_I32, clock, i));
}

static const struct lf_dxil_op rows[] = {
   [0] = {"TempRegLoad", "Nc", lower_load},
   [1] = {"TempRegStore", "vcN", lower_store},
   [109] = {"CycleCounterLegacy", "r", lower_cycle_counter},
};

const struct lf_op_table lf_register_ops = {rows, LF_ARRAY_SIZE(rows)};
