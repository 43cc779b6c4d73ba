/* SPDX-License-Identifier: MIT */

#include "spirv/reflect.h"

struct decorations {
   uint32_t set, binding, location;
   bool has_binding, has_location, is_buffer_block, is_second_source;
};

struct reflector {
   struct lf_context *ctx;
   const struct lf_spv_module *module;
   struct decorations *decorations; /* by id */
   struct lf_reflection out;
};

static void
note_decoration(struct decorations *d, const uint32_t *instruction)
{
   const uint32_t value = lf_spv_length(instruction) > 3 ? instruction[3] : 0;

   if (instruction[2] == SpvDecorationDescriptorSet) {
      d->set = value;
   } else if (instruction[2] == SpvDecorationBinding) {
      d->binding = value;
      d->has_binding = true;
   } else if (instruction[2] == SpvDecorationLocation) {
      d->location = value;
      d->has_location = true;
   } else if (instruction[2] == SpvDecorationBufferBlock) {
      d->is_buffer_block = true;
   } else if (instruction[2] == SpvDecorationIndex) {
      d->is_second_source = value;
   }
}

/* The type that word 2 of `type` names. It must come earlier, so walks end. */
static const uint32_t *
element_type(const struct reflector *r, const uint32_t *type)
{
   const uint32_t *element = lf_spv_definition(r->module, type[2]);
   if (element >= type)
      lf_malformed(r->ctx, "type %%%u is used before it is declared", type[2]);
   return element;
}

/* Strips arrays off `*type`, and returns how many elements they have, or 0 for no bound. */
static uint32_t
strip_arrays(const struct reflector *r, const uint32_t **type)
{
   uint64_t count = 1;
   for (;; *type = element_type(r, *type)) {
      if (lf_spv_op(*type) == SpvOpTypeRuntimeArray) {
         count = 0;
      } else if (lf_spv_op(*type) == SpvOpTypeArray) {
         const uint32_t *length = lf_spv_definition(r->module, (*type)[3]);
         const bool is_plain =
            lf_spv_op(length) == SpvOpConstant || lf_spv_op(length) == SpvOpSpecConstant;
         count = is_plain ? LF_MIN(count * length[3], UINT32_MAX) : 0;
      } else {
         return count;
      }
   }
}

static enum lf_descriptor_kind
descriptor_kind(const struct reflector *r, const uint32_t *variable, const uint32_t *type)
{
   const bool is_combined = lf_spv_op(type) == SpvOpTypeSampledImage;
   if (is_combined)
      type = element_type(r, type);

   switch (lf_spv_op(type)) {
   case SpvOpTypeSampler:
      return LF_DESCRIPTOR_SAMPLER;
   case SpvOpTypeAccelerationStructureKHR:
      return LF_DESCRIPTOR_ACCELERATION_STRUCTURE;
   case SpvOpTypeStruct:
      return variable[3] == SpvStorageClassStorageBuffer || r->decorations[type[1]].is_buffer_block
                ? LF_DESCRIPTOR_STORAGE_BUFFER
                : LF_DESCRIPTOR_UNIFORM_BUFFER;
   case SpvOpTypeImage: {
      const bool is_storage = type[7] == 2;
      if (type[3] == SpvDimSubpassData)
         return LF_DESCRIPTOR_INPUT_ATTACHMENT;
      if (type[3] == SpvDimBuffer)
         return is_storage ? LF_DESCRIPTOR_STORAGE_TEXELS : LF_DESCRIPTOR_UNIFORM_TEXELS;
      if (is_combined)
         return LF_DESCRIPTOR_COMBINED_SAMPLER;
      return is_storage ? LF_DESCRIPTOR_STORAGE_IMAGE : LF_DESCRIPTOR_SAMPLED_IMAGE;
   }
   default:
      lf_unsupported(r->ctx, "variable %%%u has a binding, but is of no known kind of descriptor",
                     variable[2]);
   }
}

static const uint32_t *
pointee(const struct reflector *r, const uint32_t *variable)
{
   const uint32_t *pointer = lf_spv_definition(r->module, variable[1]);
   if (lf_spv_op(pointer) != SpvOpTypePointer)
      lf_malformed(r->ctx, "the type of variable %%%u is no pointer", variable[2]);
   return lf_spv_definition(r->module, pointer[3]);
}

static void
add_descriptor(struct reflector *r, const uint32_t *variable)
{
   const struct decorations *d = &r->decorations[variable[2]];
   const uint32_t *type = pointee(r, variable);
   const uint32_t count = strip_arrays(r, &type);
   lf_push(r->ctx, &r->out.descriptors,
           (struct lf_descriptor){variable[2], d->set, d->binding, count,
                                  descriptor_kind(r, variable, type)});
}

static void
add_locations(struct reflector *r, const uint32_t *variable)
{
   const struct decorations *d = &r->decorations[variable[2]];
   const uint32_t *type = pointee(r, variable);
   uint64_t count = strip_arrays(r, &type);

   if (lf_spv_op(type) == SpvOpTypeMatrix) {
      count *= type[3];
      type = element_type(r, type);
   }
   if (lf_spv_op(type) == SpvOpTypeVector)
      type = element_type(r, type);
   if (d->location + count > LF_MAX_LOCATIONS)
      lf_fail(r->ctx, LF_ERROR_LIMIT, "variable %%%u needs more than %u locations", variable[2],
              LF_MAX_LOCATIONS);

   enum lf_number_kind kind = LF_NUMBER_FLOAT;
   if (lf_spv_op(type) == SpvOpTypeInt)
      kind = type[3] ? LF_NUMBER_SIGNED : LF_NUMBER_UNSIGNED;
   for (uint32_t i = 0; i < count; i++)
      r->out.locations[d->location + i] = kind;
   r->out.has_second_source |= d->is_second_source;
}

static void
read_entry_point(struct reflector *r, const uint32_t *entry)
{
   r->out.stage = entry[1];
   r->out.entry_point = lf_spv_string(r->module, entry, 3);
   if (r->out.stage != SpvExecutionModelVertex && r->out.stage != SpvExecutionModelFragment)
      return;

   const SpvStorageClass storage =
      r->out.stage == SpvExecutionModelVertex ? SpvStorageClassInput : SpvStorageClassOutput;
   lf_u32_vec words = {0};
   lf_spv_find_operands(r->ctx, entry, &words);

   for (uint32_t i = 0; i < words.count; i++) {
      const uint32_t *variable = lf_spv_definition(r->module, entry[words.data[i]]);
      if (lf_spv_op(variable) == SpvOpVariable && variable[3] == storage &&
          r->decorations[variable[2]].has_location)
         add_locations(r, variable);
   }
}

struct lf_reflection
lf_spv_reflect(struct lf_context *ctx, const struct lf_spv_module *module)
{
   struct reflector r = {ctx, module, lf_new(ctx, struct decorations, module->bound), {0}};
   const uint32_t *entry = NULL;

   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->functions) {
      const SpvOp op = lf_spv_op(instruction);
      if (op == SpvOpEntryPoint && !entry)
         entry = instruction;
      else if (op == SpvOpDecorate && instruction[1] < module->bound)
         note_decoration(&r.decorations[instruction[1]], instruction);
      else if (op == SpvOpVariable && instruction[3] == SpvStorageClassPushConstant)
         r.out.has_push_constants = true;
      else if (op == SpvOpVariable && r.decorations[instruction[2]].has_binding)
         add_descriptor(&r, instruction);
   }

   if (!entry)
      lf_malformed(ctx, "the SPIR-V module has no entry point");
   read_entry_point(&r, entry);
   return r.out;
}
