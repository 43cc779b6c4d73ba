/* SPDX-License-Identifier: MIT */

/* Finds the floats among a shader's constants. A small integer in a float's place is a denormal,
 * and scales or matrices of those would send all lanes the same way.
 *
 * SPIR-V from GLSL or HLSL declares them as members of the block. What was DXIL has an array of
 * words, and casts them:
 *
 *    %p = OpAccessChain %block 0 2          bytes 32 to 47
 *    %v = OpLoad %p
 *    %w = OpCompositeExtract %v 3           bytes 44 to 47
 *    %f = OpBitcast %float %w               so those are a float
 */

#include "lab/workload/variable.h"

/* It bounds the work on a type whose members overlap. */
#define MAX_PARTS (1u << 20)

/* Some bytes of the block. */
struct part {
   uint32_t type; /* or 0 if it is not known to be any */
   uint64_t start, end;
};

struct finder {
   struct lf_context *ctx;
   const struct lf_spv_module *module;
   uint32_t *strides;   /* by array type */
   lf_u32_vec *offsets; /* by struct type: pairs of a member and its offset */
   bool *is_float;      /* by word */
};

static void
read_layouts(const struct finder *f)
{
   lf_spv_foreach(at, f->module->words + LF_SPV_HEADER_WORDS, f->module->globals) {
      const uint32_t length = lf_spv_length(at);

      if (lf_spv_op(at) == SpvOpDecorate && length > 3 && at[2] == SpvDecorationArrayStride) {
         lf_spv_definition(f->module, at[1]);
         f->strides[at[1]] = at[3];
      } else if (lf_spv_op(at) == SpvOpMemberDecorate && length > 4 &&
                 at[3] == SpvDecorationOffset) {
         lf_spv_definition(f->module, at[1]);
         lf_push(f->ctx, &f->offsets[at[1]], at[2]);
         lf_push(f->ctx, &f->offsets[at[1]], at[4]);
      }
   }
}

/* A member reaches to the next one. */
static struct part
member_of(const struct finder *f, struct part whole, uint32_t index)
{
   const uint32_t *type = lf_spv_definition(f->module, whole.type);
   const lf_u32_vec *pairs = &f->offsets[whole.type];
   struct part member = {0, .end = whole.end};

   for (uint32_t i = 0; i < pairs->count && index < lf_spv_length(type) - 2; i += 2) {
      if (pairs->data[i] == index)
         member = (struct part){type[2 + index], whole.start + pairs->data[i + 1], whole.end};
   }
   for (uint32_t i = 0; i < pairs->count; i += 2) {
      if (whole.start + pairs->data[i + 1] > member.start)
         member.end = LF_MIN(member.end, whole.start + pairs->data[i + 1]);
   }
   return member;
}

static struct part
part_of(const struct finder *f, struct part whole, uint32_t index)
{
   const uint32_t *type = lf_spv_definition(f->module, whole.type);
   uint64_t stride = f->strides[whole.type];

   if (lf_spv_op(type) == SpvOpTypeStruct)
      return member_of(f, whole, index);
   if (lf_spv_op(type) == SpvOpTypeVector)
      stride = sizeof(uint32_t);
   else if (lf_spv_op(type) != SpvOpTypeArray || !stride)
      return (struct part){0};

   const uint64_t start = whole.start + index * stride;
   return start < whole.end ? (struct part){type[2], start, LF_MIN(start + stride, whole.end)}
                            : (struct part){0};
}

/* Returns whether the type is a float, or a vector or a matrix of them. */
static bool
mark_if_float(const struct finder *f, uint32_t id, struct part part)
{
   const uint32_t *type = lf_spv_definition(f->module, id);

   if (lf_spv_op(type) == SpvOpTypeMatrix)
      type = lf_spv_definition(f->module, type[2]);
   if (lf_spv_op(type) == SpvOpTypeVector)
      type = lf_spv_definition(f->module, type[2]);
   if (lf_spv_op(type) != SpvOpTypeFloat || type[2] != 32)
      return false;

   for (uint64_t word = part.start / 4; word < part.end / 4; word++)
      f->is_float[word] = true;
   return true;
}

static void
mark_declared(const struct finder *f, struct part block)
{
   LF_VEC(struct part) parts = {0};

   lf_push(f->ctx, &parts, block);
   for (uint32_t i = 0; i < parts.count; i++) {
      const struct part whole = parts.data[i];
      if (mark_if_float(f, whole.type, whole) ||
          lf_spv_op(lf_spv_definition(f->module, whole.type)) == SpvOpTypeVector)
         continue;

      struct part part;
      for (uint32_t k = 0; parts.count < MAX_PARTS && (part = part_of(f, whole, k)).type; k++)
         lf_push(f->ctx, &parts, part);
   }
}

static void
mark_cast(const struct finder *f, uint32_t variable, struct part block)
{
   struct part *parts = lf_new(f->ctx, struct part, f->module->bound);

   parts[variable] = block;
   lf_spv_foreach(at, f->module->functions, f->module->end) {
      const SpvOp op = lf_spv_op(at);
      if (op != SpvOpAccessChain && op != SpvOpLoad && op != SpvOpCompositeExtract &&
          op != SpvOpBitcast)
         continue;

      lf_spv_definition(f->module, at[3]);
      struct part part = parts[at[3]];
      for (uint32_t i = 4; i < lf_spv_length(at) && op != SpvOpLoad && part.type; i++) {
         const uint32_t *index =
            op == SpvOpAccessChain ? lf_spv_definition(f->module, at[i]) : NULL;
         if (index && lf_spv_op(index) != SpvOpConstant)
            part.type = 0;
         else
            part = part_of(f, part, index ? index[3] : at[i]);
      }

      if (op != SpvOpBitcast)
         parts[at[2]] = part;
      else if (part.type)
         mark_if_float(f, at[1], part);
   }
}

const bool *
find_floats(struct lf_context *parent, const struct lf_spv_module *module, uint32_t variable,
            size_t size)
{
   struct lf_context *ctx = lf_scratch_create(parent);
   const uint32_t *pointer = lf_spv_type_of(module, variable);
   const struct finder f = {ctx, module, lf_new(ctx, uint32_t, module->bound),
                            lf_new(ctx, lf_u32_vec, module->bound),
                            lf_new(parent, bool, size / sizeof(uint32_t) + 1)};

   read_layouts(&f);
   if (lf_spv_op(pointer) == SpvOpTypePointer) {
      mark_declared(&f, (struct part){pointer[3], 0, size});
      mark_cast(&f, variable, (struct part){pointer[3], 0, size});
   }
   lf_scratch_free(ctx);
   return f.is_float;
}
