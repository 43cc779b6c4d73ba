/* SPDX-License-Identifier: MIT */

#include "spirv/module/traits.h"

struct finder {
   const struct lf_spv_module *module;
   uint8_t *traits;
   bool has_int8, has_int16, has_float16, has_bindless_handles, has_addresses;
};

static void
mark(const struct finder *f, uint32_t id, uint32_t traits)
{
   if (id < f->module->bound)
      f->traits[id] |= traits;
}

static uint32_t
traits_of(const struct finder *f, uint32_t id)
{
   return id < f->module->bound ? f->traits[id] : 0;
}

static void
note_capability(struct finder *f, SpvCapability capability)
{
   f->has_int8 |= capability == SpvCapabilityInt8;
   f->has_int16 |= capability == SpvCapabilityInt16;
   f->has_float16 |= capability == SpvCapabilityFloat16;
   f->has_bindless_handles |= capability == SpvCapabilityBindlessTextureNV;
   f->has_addresses |= capability == SpvCapabilityAddresses;
}

static uint32_t
traits_of_type(const struct finder *f, const uint32_t *type, const bool *is_decorated)
{
   uint32_t traits = 0;

   switch ((uint32_t)lf_spv_op(type)) {
   case SpvOpTypeInt:
      return (type[2] == 8 && !f->has_int8) || (type[2] == 16 && !f->has_int16)
                ? LF_SPV_STORAGE_ONLY
                : 0;
   case SpvOpTypeFloat:
      /* A further operand names another encoding, which has a capability of its own. */
      return type[2] == 16 && lf_spv_length(type) == 3 && !f->has_float16 ? LF_SPV_STORAGE_ONLY : 0;
   case SpvOpTypeVector:
   case SpvOpTypeMatrix:
      return traits_of(f, type[2]);
   case SpvOpTypeImage:
   case SpvOpTypeSampler:
   case SpvOpTypeSampledImage:
      return f->has_bindless_handles ? 0 : LF_SPV_HANDLE;
   case SpvOpTypeAccelerationStructureKHR:
      return LF_SPV_HANDLE;
   case SpvOpTypePointer:
   case SpvOpTypeUntypedPointerKHR:
      if (type[2] == SpvStorageClassPhysicalStorageBuffer)
         return LF_SPV_ADDRESS;
      return f->has_addresses ? 0 : LF_SPV_LOGICAL_POINTER;
   case SpvOpTypeArray:
      traits = traits_of(f, type[2]);
      break;
   case SpvOpTypeStruct:
      for (uint32_t word = 2; word < lf_spv_length(type); word++)
         traits |= traits_of(f, type[word]) & ~LF_SPV_ADDRESS;
      break;
   default:
      return 0;
   }
   return (traits & ~LF_SPV_STORAGE_ONLY) | (is_decorated[type[1]] ? LF_SPV_LAID_OUT : 0);
}

static const bool *
find_decorated(struct lf_context *ctx, const struct lf_spv_module *module)
{
   bool *is_decorated = lf_new(ctx, bool, module->bound);

   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->globals) {
      const SpvOp op = lf_spv_op(instruction);
      const bool is_group = op == SpvOpGroupDecorate || op == SpvOpGroupMemberDecorate;
      if (!is_group && op != SpvOpDecorate && op != SpvOpDecorateId && op != SpvOpMemberDecorate)
         continue;

      for (uint32_t word = 1 + is_group; word < (is_group ? lf_spv_length(instruction) : 2);
           word += op == SpvOpGroupMemberDecorate ? 2 : 1) {
         if (instruction[word] < module->bound)
            is_decorated[instruction[word]] = true;
      }
   }
   return is_decorated;
}

const uint8_t *
lf_spv_find_traits(struct lf_context *ctx, const struct lf_spv_module *module)
{
   struct finder f = {module, lf_new(ctx, uint8_t, module->bound)};
   const bool *is_decorated = find_decorated(ctx, module);

   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->end) {
      const SpvOp op = lf_spv_op(instruction);
      if (op == SpvOpCapability)
         note_capability(&f, instruction[1]);
      else if (op == SpvOpStore || op == SpvOpCopyObject)
         mark(&f, instruction[op == SpvOpStore ? 2 : 3], LF_SPV_STORED);
      else if (op == SpvOpDecorate && instruction[2] == SpvDecorationFPRoundingMode)
         mark(&f, instruction[1], LF_SPV_ROUNDED);
      else if (instruction < module->functions)
         mark(&f, lf_spv_result(instruction), traits_of_type(&f, instruction, is_decorated));
   }
   return f.traits;
}
