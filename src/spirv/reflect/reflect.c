/* SPDX-License-Identifier: MIT */

#include "spirv/reflect/reflect.h"

#include <stdlib.h>
#include <string.h>

#define MAX_DESCRIPTORS 65536

struct decorations {
   const char *name;
   uint32_t set, binding, location;
   uint32_t num_locations; /* of a type */
   uint32_t num_read_only_members;
   bool has_binding, has_location, is_buffer_block, is_second_source, is_patch, is_per_vertex,
      is_read_only;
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
   } else {
      d->is_read_only |= instruction[2] == SpvDecorationNonWritable;
      d->is_patch |= instruction[2] == SpvDecorationPatch;
      d->is_per_vertex |= instruction[2] == SpvDecorationPerVertexKHR;
   }
}

/* The type that word 2 of `type` names. It must come earlier, so walks end. */
static const uint32_t *
element_type(const struct reflector *r, const uint32_t *type)
{
   const uint32_t *element = lf_spv_definition(r->module, type[2]);
   lf_spend(r->ctx, 1);
   if (element >= type)
      lf_malformed(r->ctx, "type %%%u is used before it is declared", type[2]);
   return element;
}

/* A specialization constant has its default. 0 if the value is computed. */
static uint32_t
value_of(const struct reflector *r, uint32_t id)
{
   const uint32_t *constant = lf_spv_definition(r->module, id);
   const SpvOp op = lf_spv_op(constant);
   return op == SpvOpConstant || op == SpvOpSpecConstant ? constant[3] : 0;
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
         count = LF_MIN(count * value_of(r, (*type)[3]), UINT32_MAX);
      } else {
         return count;
      }
   }
}

static enum lf_binding_kind
descriptor_kind(const struct reflector *r, const uint32_t *variable, const uint32_t *type)
{
   const bool is_combined = lf_spv_op(type) == SpvOpTypeSampledImage;
   if (is_combined)
      type = element_type(r, type);

   switch (lf_spv_op(type)) {
   case SpvOpTypeSampler:
      return LF_BINDING_SAMPLER;
   case SpvOpTypeAccelerationStructureKHR:
      return LF_BINDING_ACCELERATION_STRUCTURE;
   case SpvOpTypeStruct:
      return variable[3] == SpvStorageClassStorageBuffer || r->decorations[type[1]].is_buffer_block
                ? LF_BINDING_STORAGE_BUFFER
                : LF_BINDING_UNIFORM_BUFFER;
   case SpvOpTypeImage: {
      const bool is_storage = type[7] == 2;
      if (type[3] == SpvDimSubpassData)
         return LF_BINDING_INPUT_ATTACHMENT;
      if (type[3] == SpvDimBuffer)
         return is_storage ? LF_BINDING_STORAGE_TEXELS : LF_BINDING_UNIFORM_TEXELS;
      if (is_combined)
         return LF_BINDING_COMBINED_SAMPLER;
      return is_storage ? LF_BINDING_STORAGE_IMAGE : LF_BINDING_SAMPLED_IMAGE;
   }
   default:
      lf_unsupported(r->ctx, "variable %%%u has a binding, but is of no known kind of descriptor",
                     variable[2]);
   }
}

static enum lf_number_kind
number_kind(const uint32_t *scalar)
{
   if (lf_spv_op(scalar) != SpvOpTypeInt)
      return LF_NUMBER_FLOAT;
   return scalar[3] ? LF_NUMBER_SIGNED : LF_NUMBER_UNSIGNED;
}

static struct lf_image_type
image_type(const struct reflector *r, const uint32_t *type)
{
   if (lf_spv_op(type) == SpvOpTypeSampledImage)
      type = element_type(r, type);
   if (lf_spv_op(type) != SpvOpTypeImage)
      return (struct lf_image_type){0};
   return (struct lf_image_type){type[3], type[5], type[6], number_kind(element_type(r, type)),
                                 type[8]};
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
   const enum lf_binding_kind kind = descriptor_kind(r, variable, type);
   const bool is_storage = kind == LF_BINDING_STORAGE_IMAGE || kind == LF_BINDING_STORAGE_TEXELS ||
                           kind == LF_BINDING_STORAGE_BUFFER;
   const bool has_writable_part =
      lf_spv_op(type) != SpvOpTypeStruct ||
      r->decorations[type[1]].num_read_only_members < lf_spv_length(type) - 2;

   if (r->out.descriptors.count == MAX_DESCRIPTORS)
      lf_fail(r->ctx, LF_ERROR_LIMIT, "the module has more than %u descriptors", MAX_DESCRIPTORS);
   lf_push(r->ctx, &r->out.descriptors,
           (struct lf_descriptor){d->name ? d->name : "", variable[2], d->set, d->binding, count,
                                  kind, is_storage && !d->is_read_only && has_writable_part,
                                  image_type(r, type)});
}

static uint32_t
locations_of(const struct reflector *r, uint32_t type)
{
   return r->decorations[lf_spv_result(lf_spv_definition(r->module, type))].num_locations;
}

/* The types that it is made of come earlier, and have been counted. */
static void
count_locations(struct reflector *r, const uint32_t *type)
{
   uint64_t count = 1;

   if (lf_spv_op(type) == SpvOpTypeStruct) {
      count = 0;
      for (uint32_t i = 2; i < lf_spv_length(type); i++)
         count += locations_of(r, type[i]);
   } else if (lf_spv_op(type) == SpvOpTypeVector) {
      const uint32_t *scalar = element_type(r, type);
      count += type[3] > 2 && lf_spv_length(scalar) > 2 && scalar[2] == 64;
   } else if (lf_spv_op(type) == SpvOpTypeMatrix) {
      count = (uint64_t)type[3] * locations_of(r, type[2]);
   } else if (lf_spv_op(type) == SpvOpTypeArray) {
      count = (uint64_t)value_of(r, type[3]) * locations_of(r, type[2]);
   }
   r->decorations[type[1]].num_locations = LF_MIN(count, LF_MAX_LOCATIONS + 1);
}

static bool
is_arrayed(SpvExecutionModel stage, const struct decorations *d, bool is_input)
{
   if (stage == SpvExecutionModelTessellationControl)
      return !d->is_patch;
   if (stage == SpvExecutionModelTessellationEvaluation || stage == SpvExecutionModelGeometry)
      return is_input && !d->is_patch;
   return stage == SpvExecutionModelMeshEXT || d->is_per_vertex;
}

static void
add_locations(struct reflector *r, struct lf_entry_point *entry, const uint32_t *variable)
{
   const struct decorations *d = &r->decorations[variable[2]];
   const bool is_input = variable[3] == SpvStorageClassInput;
   struct lf_interface *interface = is_input ? &entry->inputs : &entry->outputs;
   const uint32_t *type = pointee(r, variable);

   if (is_arrayed(entry->stage, d, is_input) && lf_spv_op(type) == SpvOpTypeArray)
      type = element_type(r, type);
   const uint64_t end = (uint64_t)d->location + r->decorations[lf_spv_result(type)].num_locations;
   if (end > LF_MAX_LOCATIONS)
      lf_fail(r->ctx, LF_ERROR_LIMIT, "variable %%%u needs more than %u locations", variable[2],
              LF_MAX_LOCATIONS);

   strip_arrays(r, &type);
   while (lf_spv_op(type) == SpvOpTypeMatrix || lf_spv_op(type) == SpvOpTypeVector)
      type = element_type(r, type);

   for (uint32_t i = d->location; i < end; i++) {
      interface->kinds[i] = number_kind(type);
      interface->per_patch |= (uint64_t)d->is_patch << i;
   }
   interface->has_second_source |= d->is_second_source;
}

static void
read_wave_sizes(const char *text, struct lf_entry_point *entry)
{
   uint32_t sizes[3];
   if (strncmp(text, LF_SPV_WAVE_SIZE " ", sizeof(LF_SPV_WAVE_SIZE)) != 0)
      return;

   char *rest = strchr(text, ' ');
   for (size_t i = 0; i < LF_ARRAY_SIZE(sizes); i++)
      sizes[i] = strtoull(rest, &rest, 10);
   if (*rest && !strcmp(rest + 1, entry->name))
      memcpy(entry->wave_sizes, sizes, sizeof(sizes));
}

static void
read_mode(const struct reflector *r, const uint32_t *mode, struct lf_entry_point *entry)
{
   if (mode[2] < 64)
      entry->modes |= 1ull << mode[2];
   if (mode[2] == SpvExecutionModeOutputVertices && lf_spv_length(mode) > 3)
      entry->num_output_vertices = mode[3];
   if (mode[2] == SpvExecutionModeLocalSize && lf_spv_length(mode) > 5)
      memcpy(entry->group_size, mode + 3, sizeof(entry->group_size));
   for (uint32_t i = 0; mode[2] == SpvExecutionModeLocalSizeId && lf_spv_length(mode) > 5 && i < 3;
        i++)
      entry->group_size[i] = value_of(r, mode[3 + i]);
}

static struct lf_entry_point
read_entry_point(struct reflector *r, const uint32_t *declaration)
{
   struct lf_entry_point entry = {declaration[1], lf_spv_string(r->module, declaration, 3),
                                  declaration[2]};
   lf_u32_vec words = {0};
   lf_spv_find_operands(r->ctx, declaration, &words);

   for (uint32_t i = 0; i < words.count; i++) {
      const uint32_t *variable = lf_spv_definition(r->module, declaration[words.data[i]]);
      entry.has_callable_data |=
         lf_spv_op(variable) == SpvOpVariable && variable[3] == SpvStorageClassCallableDataKHR;
      if (lf_spv_op(variable) == SpvOpVariable && r->decorations[variable[2]].has_location &&
          (variable[3] == SpvStorageClassInput || variable[3] == SpvStorageClassOutput))
         add_locations(r, &entry, variable);
   }

   lf_spend(r->ctx, r->module->globals - declaration);
   lf_spv_foreach(instruction, declaration, r->module->globals) {
      const SpvOp op = lf_spv_op(instruction);
      if ((op == SpvOpExecutionMode || op == SpvOpExecutionModeId) &&
          instruction[1] == entry.function)
         read_mode(r, instruction, &entry);
      else if (op == SpvOpSourceExtension)
         read_wave_sizes(lf_spv_string(r->module, instruction, 1), &entry);
   }
   return entry;
}

struct lf_reflection
lf_spv_reflect(struct lf_context *parent, const struct lf_spv_module *module)
{
   struct lf_context *ctx = lf_bounded_create(parent, "reflecting the module");
   struct reflector r = {ctx, module, lf_new(ctx, struct decorations, module->bound)};

   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->functions) {
      const SpvOp op = lf_spv_op(instruction);
      if (op == SpvOpCapability)
         lf_push(ctx, &r.out.capabilities, instruction[1]);
      else if (op == SpvOpName && instruction[1] < module->bound)
         r.decorations[instruction[1]].name = lf_spv_string(module, instruction, 2);
      else if (op == SpvOpDecorate && instruction[1] < module->bound)
         note_decoration(&r.decorations[instruction[1]], instruction);
      else if (op == SpvOpMemberDecorate && instruction[1] < module->bound)
         r.decorations[instruction[1]].num_read_only_members +=
            instruction[3] == SpvDecorationNonWritable;
      else if (op >= SpvOpTypeBool && op <= SpvOpTypeStruct)
         count_locations(&r, instruction);
      else if (op == SpvOpVariable && instruction[3] == SpvStorageClassPushConstant)
         r.out.push_constants = instruction[2];
      else if (op == SpvOpVariable && r.decorations[instruction[2]].has_binding)
         add_descriptor(&r, instruction);
   }

   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->globals) {
      if (lf_spv_op(instruction) == SpvOpEntryPoint)
         lf_push(ctx, &r.out.entry_points, read_entry_point(&r, instruction));
   }
   if (!r.out.entry_points.count && !module->is_opencl)
      lf_malformed(ctx, "the SPIR-V module has no entry point");
   return r.out;
}
