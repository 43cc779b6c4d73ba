/* SPDX-License-Identifier: MIT */

/* The module, its blocks, and what the hardware gives a wave at its start. */

#include "rdna/lower.h"

#define MAX_SUBGROUP 128

enum {
   TARGET_NULL = 9,
   TARGET_POSITION = 12,
   TARGET_PARAMETER = 32,
};

static uint32_t
load_built_in(struct lf_rdna_lowering *l, SpvBuiltIn name)
{
   const uint32_t type =
      lf_spv_vector_type(&l->b, l->uint_type, name == SpvBuiltInWorkgroupId ? 3 : 1);
   const uint32_t variable = lf_rdna_variable(l, SpvStorageClassInput, type, 0);
   const uint32_t value = lf_value(l, SpvOpLoad, type, variable);

   lf_spv_decorate(&l->b, variable, LF_WORDS(SpvDecorationBuiltIn, name));
   return type == l->uint_type ? value : lf_int(l, SpvOpCompositeExtract, value, 0);
}

static void
start_wave(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_options *options = l->program->options;
   const bool is_vertex = l->program->is_vertex_shader;
   const uint32_t index =
      load_built_in(l, is_vertex ? SpvBuiltInVertexIndex : SpvBuiltInLocalInvocationIndex);
   const uint32_t always = lf_spv_bool(&l->b, true);
   const struct lf_rdna_operand exec = {LF_EXEC, options->wave_size / 32, 'm'};

   l->lane = l->in_subgroup
                ? load_built_in(l, SpvBuiltInSubgroupLocalInvocationId)
                : lf_int(l, SpvOpBitwiseAnd, index, lf_number(l, options->wave_size - 1));
   for (uint32_t i = 0; i < exec.size; i++)
      lf_rdna_set_scalar(l, LF_EXEC + i, lf_number(l, UINT32_MAX), 0);
   if (l->in_subgroup)
      lf_rdna_write(l, &exec, always);

   for (uint32_t i = 0; i < options->user_data.count; i++)
      lf_rdna_set_scalar(l, i, lf_number(l, options->user_data.data[i]), 0);
   lf_rdna_set_vgpr(l, LF_VGPR, index, always);
   if (is_vertex)
      lf_rdna_set_vgpr(l, LF_VGPR + 3, load_built_in(l, SpvBuiltInInstanceIndex), always);
   else
      lf_rdna_set_scalar(l, options->user_data.count, load_built_in(l, SpvBuiltInWorkgroupId), 0);
}

static void
lower_export(struct lf_rdna_lowering *l)
{
   const uint32_t target = l->instr->target, type = lf_spv_vector_type(&l->b, l->float_type, 4);
   uint32_t *variable = &l->exports[target];

   if (target == TARGET_NULL)
      return;
   if (target != TARGET_POSITION && target < TARGET_PARAMETER)
      lf_rdna_refuse(l->ctx, l->instr,
                     lf_format(l->ctx,
                               "has the target %u, and only pos0 and parameters are translated",
                               target));

   if (!*variable) {
      *variable = lf_rdna_variable(l, SpvStorageClassOutput, type, 0);
      lf_spv_decorate(
         &l->b, *variable,
         LF_WORDS(target == TARGET_POSITION ? SpvDecorationBuiltIn : SpvDecorationLocation,
                  target == TARGET_POSITION ? SpvBuiltInPosition : target - TARGET_PARAMETER));
   }

   for (uint32_t i = 0; i < 4; i++) {
      if (!l->instr->sources[i].size)
         continue;
      const uint32_t active = lf_rdna_is_active(l);
      const uint32_t value =
         lf_value(l, SpvOpBitcast, l->float_type, lf_rdna_get_word(l, &l->instr->sources[i], 0));
      const uint32_t pointer = lf_value(
         l, SpvOpAccessChain, lf_spv_pointer_type(&l->b, SpvStorageClassOutput, l->float_type),
         *variable, lf_number(l, i));
      lf_code(l, SpvOpStore, pointer,
              lf_value(l, SpvOpSelect, l->float_type, active, value,
                       lf_value(l, SpvOpLoad, l->float_type, pointer)));
   }
}

static void
wait_for(struct lf_rdna_lowering *l, SpvScope scope)
{
   const uint32_t id = lf_number(l, scope);
   lf_code(l, SpvOpControlBarrier, id, id,
           lf_number(l, SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsUniformMemoryMask |
                           SpvMemorySemanticsWorkgroupMemoryMask));
}

static void
lower_step(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = l->instr = step->instr;
   const enum lf_rdna_kind kind = instr->op->kind;

   if (l->program->is_vertex_shader && (kind == LF_S_BARRIER || instr->op->encoding == LF_DS))
      lf_rdna_refuse(l->ctx, instr, "needs a group, which a vertex shader has not");

   if (kind == LF_S_BARRIER) {
      wait_for(l, SpvScopeWorkgroup);
      l->has_barrier = true;
   } else if (kind >= LF_S_GET_PC && kind <= LF_S_END) {
      for (uint32_t i = 0; i < instr->result.size && lf_is_scalar(&instr->result); i++)
         lf_rdna_set_scalar(l, instr->result.reg + i,
                            lf_number(l, (instr->address + instr->length) >> 32 * i), 0);
   } else if (kind == LF_EXPORT) {
      lower_export(l);
   } else if (kind == LF_S_LOAD || kind >= LF_BUFFER_LOAD) {
      /* A wave's accesses are in order, whichever lanes make them. */
      if (l->in_subgroup && kind != LF_S_LOAD && step->buffer != LF_SCRATCH &&
          !l->program->is_vertex_shader)
         wait_for(l, SpvScopeSubgroup);
      lf_rdna_lower_memory(l, step);
   } else if (kind != LF_S_NOP) {
      lf_rdna_lower_alu(l, step);
   }
}

static void
lower_block(struct lf_rdna_lowering *l, const struct lf_rdna_block *block, uint32_t first_label)
{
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
      lf_spv_add(&l->b, LF_SPV_CODE, SpvOpReturn, NULL, 0);
   } else if (!choice) {
      lf_code(l, SpvOpBranch, first_label + next[0]);
   } else if (last->instr->op->kind == LF_S_BRANCH) {
      const bool if_zero = last->instr->op->flags & LF_INVERTS;
      lf_code(l, SpvOpBranchConditional, choice, first_label + next[if_zero],
              first_label + next[!if_zero]);
   } else {
      lf_u32_vec *code = &l->b.sections[LF_SPV_CODE];
      const uint32_t start = code->count;
      lf_code(l, SpvOpSwitch, choice, first_label + next[0]);
      for (uint32_t i = 1; i < block->successors.count; i++)
         lf_spv_extend(l->ctx, code, start,
                       LF_WORDS(l->program->blocks.data[next[i]].address, first_label + next[i]));
   }
}

/* A group that is smaller than a wave only needs to be one subgroup. */
static void
ask_for_subgroups(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_options *options = l->program->options;
   uint32_t least = options->wave_size;

   lf_spv_capability(&l->b, SpvCapabilityGroupNonUniformBallot);
   if (l->program->is_vertex_shader)
      return;

   while (least > 4 && least / 2 >= options->local_size)
      least /= 2;

   const uint32_t most =
      options->local_size > options->wave_size ? options->wave_size : MAX_SUBGROUP;
   lf_spv_wave_sizes(&l->b, (uint32_t[]){least, most, 0}, "main");
}

static void
lower_function(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_program *p = l->program;
   const uint32_t function = lf_spv_begin_main(&l->b, 0);
   const uint32_t first_label = l->b.bound;

   for (uint32_t i = 0; i < p->blocks.count; i++)
      lf_spv_id(&l->b);
   lf_code(l, SpvOpLabel, lf_spv_id(&l->b));
   start_wave(l);
   lf_rdna_flush(l);
   lf_code(l, SpvOpBranch, first_label);

   for (uint32_t i = 0; i < p->blocks.count; i++) {
      l->label = first_label + i;
      lf_code(l, SpvOpLabel, l->label);
      lower_block(l, &p->blocks.data[i], first_label);
   }
   lf_spv_add(&l->b, LF_SPV_CODE, SpvOpFunctionEnd, NULL, 0);

   lf_spv_entry_point(&l->b,
                      p->is_vertex_shader ? SpvExecutionModelVertex : SpvExecutionModelGLCompute,
                      function, "main", l->interface.data, l->interface.count);
   if (!p->is_vertex_shader)
      lf_spv_add(&l->b, LF_SPV_MODES, SpvOpExecutionMode,
                 LF_WORDS(function, SpvExecutionModeLocalSize, p->options->local_size, 1, 1));
   if (l->has_floats) {
      lf_spv_extension(&l->b, "SPV_KHR_float_controls");
      lf_spv_capability(&l->b, SpvCapabilitySignedZeroInfNanPreserve);
      lf_spv_add(&l->b, LF_SPV_MODES, SpvOpExecutionMode,
                 LF_WORDS(function, SpvExecutionModeSignedZeroInfNanPreserve, 32));
   }
}

static void
check_options(struct lf_context *ctx, const struct lf_rdna_options *options)
{
   if (options->wave_size != 32 && options->wave_size != 64)
      lf_fail(ctx, LF_ERROR_USAGE, "a wave has 32 or 64 lanes, not %u", options->wave_size);
   if (!options->local_size || options->local_size > LF_RDNA_MAX_LOCAL_SIZE)
      lf_fail(ctx, LF_ERROR_USAGE, "a group has 1 to %u lanes, not %u", LF_RDNA_MAX_LOCAL_SIZE,
              options->local_size);
   if (options->user_data.count > LF_RDNA_MAX_USER_DATA)
      lf_fail(ctx, LF_ERROR_USAGE, "user data has at most %u words, not %u", LF_RDNA_MAX_USER_DATA,
              options->user_data.count);
   if (options->lds_size > LF_RDNA_MAX_LDS_SIZE || options->scratch_size > LF_RDNA_MAX_SCRATCH_SIZE)
      lf_fail(ctx, LF_ERROR_USAGE, "LDS has at most %u bytes, and scratch memory %u",
              LF_RDNA_MAX_LDS_SIZE, LF_RDNA_MAX_SCRATCH_SIZE);
}

lf_u32_vec
lf_rdna_to_spirv(struct lf_context *ctx, struct lf_bytes code,
                 const struct lf_rdna_options *options, struct lf_rdna_facts *facts)
{
   struct lf_rdna_program program = {lf_bounded_create(ctx, "translating the code"), options,
                                     facts};

   check_options(ctx, options);
   lf_rdna_trace(&program, code);
   facts->needs_subgroups =
      options->uses_subgroups ? "that was asked for" : lf_rdna_separate_lanes(&program);

   struct lf_context *scratch = lf_scratch_create(program.ctx);
   struct lf_rdna_lowering l = {
      .ctx = scratch,
      .program = &program,
      .b = lf_spv_builder_create(scratch, 1),
      .in_subgroup = facts->needs_subgroups,
      .cells = lf_new(scratch, struct lf_rdna_cell, 2 * (size_t)program.num_scalars + LF_NUM_VGPRS),
      .binding_of = lf_new_unset(scratch, program.places.count),
   };

   lf_spv_begin_shader(&l.b, 3);
   lf_spv_extension(&l.b, LF_SPV_UNSTRUCTURED);
   l.glsl = lf_spv_import(&l.b, "GLSL.std.450");
   l.bool_type = lf_spv_bool_type(&l.b);
   l.uint_type = lf_spv_uint_type(&l.b, 32);
   l.float_type = lf_spv_float_type(&l.b, 32);
   if (l.in_subgroup)
      ask_for_subgroups(&l);

   lower_function(&l);
   lf_rdna_decorate_buffers(&l);

   const lf_u32_vec words = lf_spv_finish(ctx, &l.b);
   lf_scratch_free(scratch);
   return words;
}
