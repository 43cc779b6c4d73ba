/* SPDX-License-Identifier: MIT */

#include "rdna/lower/stages.h"

/* Of PA_CL_VS_OUT_CNTL. It starts with a bit for each clip distance, and for each cull distance. */
enum {
   CULL_DISTANCES = 8,
   USES_POINT_SIZE = 16,
   USES_EDGE_FLAG,
   USES_LAYER,
   USES_VIEWPORT,
   FURTHER_POSITIONS = 21, /* the vector with those four, and two of distances */
   USES_SHADING_RATE = 27,
};

/* Of SPI_SHADER_COL_FORMAT. */
enum color_format {
   NO_COLOR,
   RED_AND_ALPHA = 3,
   HALVES,
   UNORM16,
   SNORM16,
   UINT16,
   SINT16,
};

/* Of CB_COLOR_INFO's NUMBER_TYPE, and of DB_SHADER_CONTROL. */
enum {
   NUMBER_UINT = 4,
   NUMBER_SINT,
   KILL_ENABLE = 6,
};

enum built_in {
   POSITION,
   POINT_SIZE,
   LAYER,
   VIEWPORT,
   CLIP,
   CULL,
   DEPTH = 0, /* these are a pixel shader's */
   STENCIL,
   SAMPLE_MASK,
};

struct output {
   uint32_t variable, type; /* the second is of an element */
   uint32_t index;          /* or LF_NONE */
};

static void
store(struct lf_rdna_lowering *l, struct output out, uint32_t word)
{
   struct lf_emitter *e = l->e;
   const uint32_t is_active = lf_rdna_is_active(l);
   const uint32_t pointer = out.index == LF_NONE ? out.variable
                                                 : lf_access(e, SpvStorageClassOutput, out.type,
                                                             out.variable, lf_uint(e, out.index));
   uint32_t value =
      out.type == lf_type(e, LF_I32) ? word : lf_value(e, SpvOpBitcast, out.type, word);

   if (is_active != lf_bool(e, true))
      value = lf_value(e, SpvOpSelect, out.type, is_active, value,
                       lf_value(e, SpvOpLoad, out.type, pointer));
   lf_do(e, SpvOpStore, pointer, value);
}

static struct output
at_location(struct lf_emitter *e, uint32_t *variable, uint32_t location, uint32_t type,
            uint32_t channel)
{
   if (!*variable) {
      *variable = lf_declare(e, SpvStorageClassOutput, lf_spv_vector_type(&e->b, type, 4));
      lf_decorate(e, *variable, SpvDecorationLocation, location);
   }
   return (struct output){*variable, type, channel};
}

/* `length` is that of an array, or 0. */
static struct output
built_in(struct lf_emitter *e, uint32_t *variable, SpvBuiltIn name, enum lf_scalar scalar,
         uint32_t length, uint32_t index)
{
   if (!*variable) {
      *variable =
         lf_declare(e, SpvStorageClassOutput,
                    length ? lf_array_type(e, scalar, length)
                           : lf_vector_type(e, scalar, name == SpvBuiltInPosition ? 4 : 1));
      lf_decorate(e, *variable, SpvDecorationBuiltIn, name);
      if (name == SpvBuiltInFragDepth || name == SpvBuiltInFragStencilRefEXT)
         lf_mode(e, name == SpvBuiltInFragDepth ? SpvExecutionModeDepthReplacing
                                                : SpvExecutionModeStencilRefReplacingEXT);
   }
   return (struct output){*variable, lf_type(e, scalar), index};
}

static bool
has_vertex_output(const struct lf_rdna_lowering *l, unsigned bit)
{
   return lf_setting(l, LF_PA_CL_VS_OUT_CNTL, bit, 1);
}

static void
export_miscellany(struct lf_rdna_lowering *l, uint32_t *built_ins, uint32_t channel, uint32_t word)
{
   struct lf_emitter *e = l->e;
   const bool has_layer = channel == 2 && has_vertex_output(l, USES_LAYER),
              has_viewport = channel == 2 && has_vertex_output(l, USES_VIEWPORT);

   if (channel == 1 &&
       (has_vertex_output(l, USES_EDGE_FLAG) || has_vertex_output(l, USES_SHADING_RATE)))
      lf_rdna_refuse(l->ctx, l->instr,
                     "gives an edge flag or a shading rate, which is not translated");
   if (channel == 0 && has_vertex_output(l, USES_POINT_SIZE))
      store(l, built_in(e, &built_ins[POINT_SIZE], SpvBuiltInPointSize, LF_F32, 0, LF_NONE), word);

   if (has_layer || has_viewport) {
      lf_spv_extension(&e->b, "SPV_EXT_shader_viewport_index_layer");
      lf_require(e, SpvCapabilityShaderViewportIndexLayerEXT);
   }
   if (has_layer) {
      const uint32_t layer = lf_bit_field(e, word, 0, 13, false);
      store(l, built_in(e, &built_ins[LAYER], SpvBuiltInLayer, LF_I32, 0, LF_NONE), layer);
   }
   if (has_viewport) {
      const uint32_t viewport = lf_bit_field(e, word, 16, 4, false);
      store(l, built_in(e, &built_ins[VIEWPORT], SpvBuiltInViewportIndex, LF_I32, 0, LF_NONE),
            viewport);
   }
}

/* A distance that clips also culls. */
static void
export_distance(struct lf_rdna_lowering *l, uint32_t *built_ins, uint32_t index, uint32_t word)
{
   const uint32_t clipping = lf_setting(l, LF_PA_CL_VS_OUT_CNTL, 0, 8);
   const bool clips = clipping >> index & 1;
   const uint32_t mask =
      clips ? clipping : lf_setting(l, LF_PA_CL_VS_OUT_CNTL, CULL_DISTANCES, 8) & ~clipping;

   if (!(mask >> index & 1))
      return;
   lf_require(l->e, clips ? SpvCapabilityClipDistance : SpvCapabilityCullDistance);
   store(l,
         built_in(l->e, &built_ins[clips ? CLIP : CULL],
                  clips ? SpvBuiltInClipDistance : SpvBuiltInCullDistance, LF_F32,
                  __builtin_popcount(mask), __builtin_popcount(mask & ((1u << index) - 1))),
         word);
}

/* The positions after the first are those of the three vectors that the register turns on. */
static void
export_position(struct lf_rdna_lowering *l, uint32_t *built_ins, uint32_t channel, uint32_t word)
{
   uint32_t vectors = lf_setting(l, LF_PA_CL_VS_OUT_CNTL, FURTHER_POSITIONS, 3);

   if (l->instr->target == LF_TARGET_POSITION) {
      store(l, built_in(l->e, &built_ins[POSITION], SpvBuiltInPosition, LF_F32, 0, channel), word);
      return;
   }

   for (uint32_t i = LF_TARGET_POSITION + 1; i < l->instr->target; i++)
      vectors &= vectors - 1;
   if (!vectors)
      lf_rdna_refuse(l->ctx, l->instr,
                     "exports a further position: give the register PA_CL_VS_OUT_CNTL, which says "
                     "what that is");
   if (vectors & 1)
      export_miscellany(l, built_ins, channel, word);
   else
      export_distance(l, built_ins, (vectors & 2 ? 0 : 4) + channel, word);
}

static void
export_depth(struct lf_rdna_lowering *l, uint32_t *built_ins, uint32_t channel, uint32_t word)
{
   struct lf_emitter *e = l->e;

   /* Without a depth, the other two may be the second and the third of four halves. */
   if (l->instr->is_compressed && (channel == DEPTH || channel > SAMPLE_MASK))
      return;
   if (l->instr->is_compressed)
      word = lf_bit_field(e, word, channel % 2 * 16, 16, false);

   if (channel == DEPTH) {
      store(l, built_in(e, &built_ins[DEPTH], SpvBuiltInFragDepth, LF_F32, 0, LF_NONE), word);
   } else if (channel == STENCIL) {
      const uint32_t reference = lf_mask_bits(e, word, UINT8_MAX);
      lf_require(e, SpvCapabilityStencilExportEXT);
      store(l, built_in(e, &built_ins[STENCIL], SpvBuiltInFragStencilRefEXT, LF_I32, 0, LF_NONE),
            reference);
   } else if (channel == SAMPLE_MASK) {
      store(l, built_in(e, &built_ins[SAMPLE_MASK], SpvBuiltInSampleMask, LF_I32, 1, 0), word);
   } else {
      lf_rdna_refuse(l->ctx, l->instr, "gives an alpha for the coverage, which is not translated");
   }
}

static uint32_t
expand(struct lf_emitter *e, enum color_format format, uint32_t pair, uint32_t half)
{
   const uint32_t bits = lf_bit_field(e, pair, 16 * half, 16, format == SINT16);

   if (format == HALVES)
      return lf_as_word(e, lf_widen_half(e, bits, LF_HALF_TO_NEAREST));
   if (format >= UINT16)
      return bits;

   const uint32_t both =
      lf_value(e, SpvOpExtInst, lf_vector_type(e, LF_F32, 2), e->glsl,
               format == UNORM16 ? GLSLstd450UnpackUnorm2x16 : GLSLstd450UnpackSnorm2x16, pair);
   return lf_as_word(e, lf_op(e, SpvOpCompositeExtract, LF_F32, both, half));
}

/* The exports are for the targets that have channels in CB_SHADER_MASK, in their order. */
static uint32_t
target_of_export(const struct lf_rdna_lowering *l)
{
   for (uint32_t target = 0, count = 0; target < LF_NUM_COLORS; target++) {
      if (lf_setting(l, LF_CB_SHADER_MASK, 4 * target, 4) && count++ == l->instr->target)
         return target;
   }
   return LF_NONE;
}

static void
export_color(struct lf_rdna_lowering *l, uint32_t *variable, uint32_t channel, uint32_t word)
{
   struct lf_emitter *e = l->e;
   const uint32_t target = target_of_export(l);
   if (target == LF_NONE)
      return;

   const uint32_t number = lf_setting(l, LF_CB_COLOR_INFO + target, 8, 3);
   const enum color_format format =
      lf_setting(l, LF_SPI_SHADER_COL_FORMAT, 4 * l->instr->target, 4);
   const uint32_t type =
      format == SINT16 || number == NUMBER_SINT
         ? lf_signed_word_type(e)
         : lf_type(e, format == UINT16 || number == NUMBER_UINT ? LF_I32 : LF_F32);

   if (format == NO_COLOR)
      return;
   if (l->instr->is_compressed && (format < HALVES || format > SINT16))
      lf_rdna_refuse(l->ctx, l->instr,
                     "is compressed, but SPI_SHADER_COL_FORMAT has 32 bits for it");

   word = l->instr->is_compressed ? expand(e, format, word, channel % 2) : word;
   store(
      l,
      at_location(e, variable, target, type, format == RED_AND_ALPHA && channel == 1 ? 3 : channel),
      word);
}

bool
lf_rdna_may_kill(const struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   return step->instr->has_valid_mask && !(l->mode == LF_APART && step->is_active) &&
          (!l->program->options->settings.is_given[LF_DB_SHADER_CONTROL] ||
           lf_setting(l, LF_DB_SHADER_CONTROL, KILL_ENABLE, 1));
}

void
lf_rdna_lower_export(struct lf_rdna_lowering *l, struct lf_rdna_interface *interface)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_instr *instr = l->instr;
   const uint32_t target = instr->target;
   const bool is_position = target - LF_TARGET_POSITION < 4;
   const bool belongs =
      l->program->stage == LF_RDNA_PIXEL
         ? target <= LF_TARGET_NULL
         : target == LF_TARGET_NULL || is_position || target >= LF_TARGET_PARAMETER;

   if (!belongs || (instr->is_compressed && target > LF_TARGET_NULL))
      lf_rdna_refuse(l->ctx, instr,
                     lf_format(l->ctx,
                               "has the target %u, which is not translated in this stage and form",
                               target));
   if (instr->has_valid_mask && interface->is_live)
      lf_do(e, SpvOpStore, interface->is_live, lf_rdna_is_active(l));

   for (uint32_t i = 0; i < 4 && target != LF_TARGET_NULL; i++) {
      if (!instr->sources[i >> instr->is_compressed].size)
         continue;

      const uint32_t word = lf_rdna_get_word(l, &instr->sources[i >> instr->is_compressed], 0);
      if (target < LF_TARGET_DEPTH)
         export_color(l, &interface->targets[target], i, word);
      else if (target < LF_TARGET_PARAMETER)
         (is_position ? export_position : export_depth)(l, interface->built_ins, i, word);
      else
         store(l,
               at_location(e, &interface->targets[target], target - LF_TARGET_PARAMETER,
                           lf_type(e, LF_F32), i),
               word);
   }
}
