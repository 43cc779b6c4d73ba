/* SPDX-License-Identifier: MIT */

/* The module, its blocks, and what the hardware gives a wave at its start. */

#include "rdna/lower/module.h"

#include "rdna/lower/lower.h"

#define SPIRV_MINOR_VERSION 3
#define MAX_SUBGROUP        128

enum {
   TARGET_NULL = 9,
   TARGET_POSITION = 12,
   TARGET_PARAMETER = 32,
};

/* Of a vector, the first component. */
static uint32_t
load_built_in(struct lf_emitter *e, SpvBuiltIn name)
{
   const uint32_t length = name == SpvBuiltInWorkgroupId ? 3 : 1;
   const uint32_t type = lf_vector_type(e, LF_I32, length);
   const uint32_t variable = lf_declare(e, SpvStorageClassInput, type);
   const uint32_t value = lf_value(e, SpvOpLoad, type, variable);

   lf_decorate(e, variable, SpvDecorationBuiltIn, name);
   return length == 1 ? value : lf_op(e, SpvOpCompositeExtract, LF_I32, value, 0);
}

static void
start_wave(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_options *options = l->program->options;
   const bool is_vertex = l->program->is_vertex_shader;
   const uint32_t index =
      load_built_in(e, is_vertex ? SpvBuiltInVertexIndex : SpvBuiltInLocalInvocationIndex);
   const uint32_t always = lf_bool(e, true);
   const struct lf_rdna_operand exec = {LF_EXEC, options->wave_size / 32, 'm'};

   l->lane = l->in_subgroup ? load_built_in(e, SpvBuiltInSubgroupLocalInvocationId)
                            : lf_mask_bits(e, index, options->wave_size - 1);
   for (uint32_t i = 0; i < exec.size; i++)
      lf_rdna_set_scalar(l, LF_EXEC + i, lf_uint(e, UINT32_MAX), 0);
   if (l->in_subgroup)
      lf_rdna_write(l, &exec, always);

   for (uint32_t i = 0; i < options->user_data.count; i++)
      lf_rdna_set_scalar(l, i, lf_uint(e, options->user_data.data[i]), 0);
   lf_rdna_set_vgpr(l, LF_VGPR, index, always);
   if (is_vertex)
      lf_rdna_set_vgpr(l, LF_VGPR + 3, load_built_in(e, SpvBuiltInInstanceIndex), always);
   else
      lf_rdna_set_scalar(l, options->user_data.count, load_built_in(e, SpvBuiltInWorkgroupId), 0);
}

static void
lower_export(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t target = l->instr->target, type = lf_vector_type(e, LF_F32, 4);
   uint32_t *variable = &l->exports[target];

   if (target == TARGET_NULL)
      return;
   if (target != TARGET_POSITION && target < TARGET_PARAMETER)
      lf_rdna_refuse(l->ctx, l->instr,
                     lf_format(l->ctx,
                               "has the target %u, and only pos0 and parameters are translated",
                               target));

   if (!*variable) {
      *variable = lf_declare(e, SpvStorageClassOutput, type);
      lf_decorate(e, *variable,
                  target == TARGET_POSITION ? SpvDecorationBuiltIn : SpvDecorationLocation,
                  target == TARGET_POSITION ? SpvBuiltInPosition : target - TARGET_PARAMETER);
   }

   for (uint32_t i = 0; i < 4; i++) {
      if (!l->instr->sources[i].size)
         continue;
      const uint32_t active = lf_rdna_is_active(l);
      const uint32_t value =
         lf_op(e, SpvOpBitcast, LF_F32, lf_rdna_get_word(l, &l->instr->sources[i], 0));
      const uint32_t pointer =
         lf_access(e, SpvStorageClassOutput, lf_type(e, LF_F32), *variable, lf_uint(e, i));
      lf_do(e, SpvOpStore, pointer,
            lf_op(e, SpvOpSelect, LF_F32, active, value, lf_op(e, SpvOpLoad, LF_F32, pointer)));
   }
}

static void
wait_for(struct lf_emitter *e, SpvScope scope)
{
   const uint32_t id = lf_uint(e, scope);
   lf_do(e, SpvOpControlBarrier, id, id,
         lf_uint(e, SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsUniformMemoryMask |
                       SpvMemorySemanticsWorkgroupMemoryMask));
}

static void
lower_step(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_instr *instr = l->instr = step->instr;
   const enum lf_rdna_kind kind = instr->op->kind;

   if (l->program->is_vertex_shader && (kind == LF_S_BARRIER || instr->op->encoding == LF_DS))
      lf_rdna_refuse(l->ctx, instr, "needs a group, which a vertex shader has not");

   if (kind == LF_S_BARRIER) {
      wait_for(e, SpvScopeWorkgroup);
      l->has_barrier = true;
   } else if (kind >= LF_S_GET_PC && kind <= LF_S_END) {
      for (uint32_t i = 0; i < instr->result.size && lf_is_scalar(&instr->result); i++)
         lf_rdna_set_scalar(l, instr->result.reg + i,
                            lf_uint(e, (instr->address + instr->length) >> 32 * i), 0);
   } else if (kind == LF_EXPORT) {
      lower_export(l);
   } else if (kind == LF_S_LOAD || kind >= LF_BUFFER_LOAD) {
      /* A wave's accesses are in order, whichever lanes make them. */
      if (l->in_subgroup && kind != LF_S_LOAD && step->buffer != LF_SCRATCH &&
          !l->program->is_vertex_shader)
         wait_for(e, SpvScopeSubgroup);
      lf_rdna_lower_memory(l, step);
   } else if (kind != LF_S_NOP) {
      lf_rdna_lower_alu(l, step);
   }
}

static void
lower_block(struct lf_rdna_lowering *l, const struct lf_rdna_block *block, uint32_t first_label)
{
   struct lf_emitter *e = l->e;
   assert(block->steps.count && !l->used_cells.count);

   const struct lf_rdna_step *last = &lf_top(&block->steps);
   const uint32_t *next = block->successors.data;
   uint32_t choice = 0;

   for (const struct lf_rdna_step *step = block->steps.data; step <= last; step++) {
      const struct lf_rdna_operand *source = &step->instr->sources[0];
      if (step == last && block->successors.count > 1)
         choice = step->instr->op->kind == LF_S_BRANCH
                     ? lf_rdna_is_nonzero(l, source, step->tests_own_bit)
                     : lf_rdna_get_word(l, source, 0);
      lower_step(l, step);
   }
   lf_rdna_flush(l);

   if (!block->successors.count) {
      lf_do_alone(e, SpvOpReturn);
   } else if (!choice) {
      lf_do(e, SpvOpBranch, first_label + next[0]);
   } else if (last->instr->op->kind == LF_S_BRANCH) {
      const bool if_zero = last->instr->op->flags & LF_INVERTS;
      lf_do(e, SpvOpBranchConditional, choice, first_label + next[if_zero],
            first_label + next[!if_zero]);
   } else {
      const uint32_t start = lf_position(e);
      lf_do(e, SpvOpSwitch, choice, first_label + next[0]);
      for (uint32_t i = 1; i < block->successors.count; i++)
         lf_extend(e, start, l->program->blocks.data[next[i]].address, first_label + next[i]);
   }
}

/* A group that is smaller than a wave only needs to be one subgroup. */
static void
ask_for_subgroups(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_options *options = l->program->options;
   uint32_t least = options->wave_size;

   lf_require(l->e, SpvCapabilityGroupNonUniformBallot);
   if (l->program->is_vertex_shader)
      return;

   while (least > 4 && least / 2 >= options->local_size)
      least /= 2;

   const uint32_t most =
      options->local_size > options->wave_size ? options->wave_size : MAX_SUBGROUP;
   lf_spv_wave_sizes(&l->e->b, (uint32_t[]){least, most, 0}, "main");
}

static void
lower_function(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_program *p = l->program;

   assert(p->blocks.count);
   lf_begin_entry_point(e);
   const uint32_t first_label = lf_new_id(e);
   for (uint32_t i = 1; i < p->blocks.count; i++)
      lf_new_id(e);

   start_wave(l);
   lf_rdna_flush(l);
   lf_do(e, SpvOpBranch, first_label);
   for (uint32_t i = 0; i < p->blocks.count; i++) {
      lf_start_block(e, first_label + i);
      lower_block(l, &p->blocks.data[i], first_label);
   }

   if (!p->is_vertex_shader)
      lf_mode(e, SpvExecutionModeLocalSize, p->options->local_size, 1, 1);
   if (l->has_floats) {
      lf_spv_extension(&e->b, "SPV_KHR_float_controls");
      lf_require(e, SpvCapabilitySignedZeroInfNanPreserve);
      lf_mode(e, SpvExecutionModeSignedZeroInfNanPreserve, 32);
   }
   lf_end_entry_point(e, p->is_vertex_shader ? SpvExecutionModelVertex : SpvExecutionModelGLCompute,
                      "main");
}

lf_u32_vec
lf_rdna_lower(struct lf_context *ctx, const struct lf_rdna_program *program)
{
   struct lf_context *scratch = lf_scratch_create(program->ctx);
   struct lf_rdna_lowering l = {
      .ctx = scratch,
      .program = program,
      .e = lf_emitter_create(scratch, SPIRV_MINOR_VERSION, LF_UNSTRUCTURED),
      .in_subgroup = program->facts->needs_subgroups,
      .cells =
         lf_new(scratch, struct lf_rdna_cell, 2 * (size_t)program->num_scalars + LF_NUM_VGPRS),
      .binding_of = lf_new_unset(scratch, program->places.count),
   };

   if (l.in_subgroup)
      ask_for_subgroups(&l);

   lower_function(&l);
   lf_rdna_decorate_buffers(&l);

   const lf_u32_vec words = lf_spv_finish(ctx, &l.e->b);
   lf_scratch_free(scratch);
   return words;
}
