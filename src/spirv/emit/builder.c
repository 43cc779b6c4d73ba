/* SPDX-License-Identifier: MIT */

#include "spirv/emit/builder.h"

#include <string.h>

#include "spirv/module/limits.h"

struct lf_spv_builder
lf_spv_builder_create(struct lf_context *ctx, uint32_t bound)
{
   return (struct lf_spv_builder){.ctx = ctx, .bound = bound};
}

uint32_t
lf_spv_id(struct lf_spv_builder *b)
{
   if (b->bound >= LF_SPV_MAX_BOUND)
      lf_fail(b->ctx, LF_ERROR_LIMIT, "the result needs more than SPIR-V's %u ids",
              LF_SPV_MAX_BOUND);
   return b->bound++;
}

static void
check_length(struct lf_context *ctx, SpvOp op, size_t length)
{
   if (length > UINT16_MAX)
      lf_fail(ctx, LF_ERROR_LIMIT, "an %s would be longer than SPIR-V allows",
              lf_spv_opcode(op)->name);
}

void
lf_spv_extend(struct lf_context *ctx, lf_u32_vec *out, uint32_t start, const uint32_t *words,
              size_t count)
{
   lf_append(ctx, out, words, count);

   const SpvOp op = lf_spv_op(out->data + start);
   const uint32_t length = out->count - start;
   check_length(ctx, op, length);
   out->data[start] = length << SpvWordCountShift | op;
}

void
lf_spv_extend_string(struct lf_context *ctx, lf_u32_vec *out, uint32_t start, const char *text)
{
   const size_t length = strlen(text);
   for (size_t i = 0; i <= length; i += 4) {
      uint32_t word = 0;
      memcpy(&word, text + i, LF_MIN(length - i, 4));
      lf_spv_extend(ctx, out, start, &word, 1);
   }
}

void
lf_spv_write(struct lf_context *ctx, lf_u32_vec *out, SpvOp op, const uint32_t *words, size_t count)
{
   lf_push(ctx, out, op);
   lf_spv_extend(ctx, out, out->count - 1, words, count);
}

void
lf_spv_add(struct lf_spv_builder *b, enum lf_spv_section section, SpvOp op, const uint32_t *words,
           size_t count)
{
   lf_spv_write(b->ctx, &b->sections[section], op, words, count);
}

/* Nearly every instruction comes through here, so it is written in one go. */
static uint32_t
add_with_result(struct lf_spv_builder *b, enum lf_spv_section section, SpvOp op, uint32_t type,
                const uint32_t *words, size_t count)
{
   lf_u32_vec *out = &b->sections[section];
   const uint32_t id = lf_spv_id(b);
   const size_t length = count + (type ? 3 : 2);

   check_length(b->ctx, op, length);
   lf_reserve(b->ctx, out, length);

   uint32_t *next = out->data + out->count;
   out->count += length;
   *next++ = length << SpvWordCountShift | op;
   if (type)
      *next++ = type;
   *next++ = id;
   for (size_t i = 0; i < count; i++)
      next[i] = words[i];
   return id;
}

uint32_t
lf_spv_value(struct lf_spv_builder *b, SpvOp op, uint32_t type, const uint32_t *words, size_t count)
{
   return add_with_result(b, LF_SPV_CODE, op, type, words, count);
}

/* Returns where the global's id is kept. It is UINT32_MAX for a new one. */
static uint32_t *
intern(struct lf_spv_builder *b, SpvOp op, uint32_t type, const uint32_t *words, size_t count)
{
   b->key.count = 0;
   lf_push(b->ctx, &b->key, op);
   lf_push(b->ctx, &b->key, type);
   lf_append(b->ctx, &b->key, words, count);
   return lf_table_at(b->ctx, &b->globals, b->key.data, b->key.count);
}

uint32_t
lf_spv_global(struct lf_spv_builder *b, SpvOp op, uint32_t type, const uint32_t *words,
              size_t count)
{
   uint32_t *id = intern(b, op, type, words, count);
   if (*id == UINT32_MAX)
      *id = add_with_result(b, LF_SPV_GLOBALS, op, type, words, count);
   return *id;
}

void
lf_spv_adopt_type(struct lf_spv_builder *b, const uint32_t *instruction)
{
   *intern(b, lf_spv_op(instruction), 0, instruction + 2, lf_spv_length(instruction) - 2) =
      instruction[1];
}

uint32_t
lf_spv_bool_type(struct lf_spv_builder *b)
{
   return lf_spv_global(b, SpvOpTypeBool, 0, NULL, 0);
}

uint32_t
lf_spv_uint_type(struct lf_spv_builder *b, uint32_t bits)
{
   return lf_spv_global(b, SpvOpTypeInt, 0, LF_WORDS(bits, 0));
}

uint32_t
lf_spv_float_type(struct lf_spv_builder *b, uint32_t bits)
{
   return lf_spv_global(b, SpvOpTypeFloat, 0, &bits, 1);
}

uint32_t
lf_spv_array_type(struct lf_spv_builder *b, uint32_t element, uint32_t length)
{
   return lf_spv_global(b, SpvOpTypeArray, 0, LF_WORDS(element, lf_spv_uint(b, length)));
}

uint32_t
lf_spv_pointer_type(struct lf_spv_builder *b, SpvStorageClass storage, uint32_t pointee)
{
   return lf_spv_global(b, SpvOpTypePointer, 0, LF_WORDS(storage, pointee));
}

uint32_t
lf_spv_vector_type(struct lf_spv_builder *b, uint32_t scalar, uint32_t count)
{
   return count == 1 ? scalar : lf_spv_global(b, SpvOpTypeVector, 0, LF_WORDS(scalar, count));
}

uint32_t
lf_spv_block_type(struct lf_spv_builder *b, uint32_t element, uint32_t stride, uint32_t length)
{
   const uint32_t array = lf_spv_id(b), block = lf_spv_id(b);
   const uint32_t words[] = {array, element, length ? lf_spv_uint(b, length) : 0};

   lf_spv_add(b, LF_SPV_GLOBALS, length ? SpvOpTypeArray : SpvOpTypeRuntimeArray, words,
              length ? 3 : 2);
   lf_spv_add(b, LF_SPV_GLOBALS, SpvOpTypeStruct, LF_WORDS(block, array));
   lf_spv_decorate(b, array, LF_WORDS(SpvDecorationArrayStride, stride));
   lf_spv_decorate(b, block, LF_WORDS(SpvDecorationBlock));
   lf_spv_add(b, LF_SPV_ANNOTATIONS, SpvOpMemberDecorate,
              LF_WORDS(block, 0, SpvDecorationOffset, 0));
   return block;
}

uint32_t
lf_spv_uint(struct lf_spv_builder *b, uint32_t value)
{
   return lf_spv_global(b, SpvOpConstant, lf_spv_uint_type(b, 32), &value, 1);
}

uint32_t
lf_spv_bool(struct lf_spv_builder *b, bool value)
{
   return lf_spv_global(b, value ? SpvOpConstantTrue : SpvOpConstantFalse, lf_spv_bool_type(b),
                        NULL, 0);
}

uint32_t
lf_spv_undef(struct lf_spv_builder *b, uint32_t type)
{
   return lf_spv_global(b, SpvOpUndef, type, NULL, 0);
}

uint32_t
lf_spv_initialized_variable(struct lf_spv_builder *b, SpvStorageClass storage, uint32_t pointee,
                            uint32_t initializer)
{
   return add_with_result(b, LF_SPV_GLOBALS, SpvOpVariable,
                          lf_spv_pointer_type(b, storage, pointee),
                          (uint32_t[]){storage, initializer}, initializer ? 2 : 1);
}

uint32_t
lf_spv_variable(struct lf_spv_builder *b, SpvStorageClass storage, uint32_t pointee)
{
   return lf_spv_initialized_variable(b, storage, pointee, 0);
}

void
lf_spv_decorate(struct lf_spv_builder *b, uint32_t id, const uint32_t *words, size_t count)
{
   lf_u32_vec *out = &b->sections[LF_SPV_ANNOTATIONS];
   const uint32_t start = out->count;
   lf_spv_write(b->ctx, out, SpvOpDecorate, &id, 1);
   lf_spv_extend(b->ctx, out, start, words, count);
}

void
lf_spv_name(struct lf_spv_builder *b, uint32_t id, const char *name)
{
   lf_u32_vec *out = &b->sections[LF_SPV_NAMES];
   const uint32_t start = out->count;
   lf_spv_write(b->ctx, out, SpvOpName, &id, 1);
   lf_spv_extend_string(b->ctx, out, start, name);
}

bool
lf_spv_has_capability(const struct lf_spv_builder *b, SpvCapability capability)
{
   const lf_u32_vec *declared = &b->sections[LF_SPV_CAPABILITIES];
   for (uint32_t i = 1; i < declared->count; i += 2) {
      if (declared->data[i] == capability)
         return true;
   }
   return false;
}

void
lf_spv_capability(struct lf_spv_builder *b, SpvCapability capability)
{
   if (!lf_spv_has_capability(b, capability))
      lf_spv_add(b, LF_SPV_CAPABILITIES, SpvOpCapability, LF_WORDS(capability));
}

void
lf_spv_source_file(struct lf_spv_builder *b, const char *name)
{
   lf_u32_vec *out = &b->sections[LF_SPV_SOURCES];
   const uint32_t start = out->count, id = lf_spv_id(b);

   lf_spv_add(b, LF_SPV_SOURCES, SpvOpString, &id, 1);
   lf_spv_extend_string(b->ctx, out, start, name);
   lf_spv_add(b, LF_SPV_SOURCES, SpvOpSource, LF_WORDS(SpvSourceLanguageUnknown, 0, id));
}

void
lf_spv_extension(struct lf_spv_builder *b, const char *name)
{
   lf_u32_vec *out = &b->sections[LF_SPV_EXTENSIONS];
   const uint32_t start = out->count;
   for (uint32_t at = 0; at < start; at += lf_spv_length(out->data + at)) {
      if (!strcmp((const char *)(out->data + at + 1), name))
         return;
   }
   lf_spv_write(b->ctx, out, SpvOpExtension, NULL, 0);
   lf_spv_extend_string(b->ctx, out, start, name);
}

uint32_t
lf_spv_import(struct lf_spv_builder *b, const char *name)
{
   lf_u32_vec *out = &b->sections[LF_SPV_IMPORTS];
   const uint32_t start = out->count;
   for (uint32_t at = 0; at < start; at += lf_spv_length(out->data + at)) {
      if (!strcmp((const char *)(out->data + at + 2), name))
         return out->data[at + 1];
   }
   lf_spv_write(b->ctx, out, SpvOpExtInstImport, LF_WORDS(lf_spv_id(b)));
   lf_spv_extend_string(b->ctx, out, start, name);
   return out->data[start + 1];
}

void
lf_spv_begin_shader(struct lf_spv_builder *b, uint32_t minor_version)
{
   b->minor_version = minor_version;
   lf_spv_capability(b, SpvCapabilityShader);
   lf_spv_add(b, LF_SPV_MEMORY_MODEL, SpvOpMemoryModel,
              LF_WORDS(SpvAddressingModelLogical, SpvMemoryModelGLSL450));
}

void
lf_spv_use_addresses(struct lf_spv_builder *b)
{
   lf_spv_capability(b, SpvCapabilityPhysicalStorageBufferAddresses);
   b->sections[LF_SPV_MEMORY_MODEL].data[1] = SpvAddressingModelPhysicalStorageBuffer64;
}

uint32_t
lf_spv_begin_main(struct lf_spv_builder *b, uint32_t id)
{
   const uint32_t nothing = lf_spv_global(b, SpvOpTypeVoid, 0, NULL, 0);
   const uint32_t type = lf_spv_global(b, SpvOpTypeFunction, 0, &nothing, 1);

   id = id ? id : lf_spv_id(b);
   lf_spv_add(b, LF_SPV_CODE, SpvOpFunction,
              LF_WORDS(nothing, id, SpvFunctionControlMaskNone, type));
   return id;
}

void
lf_spv_wave_sizes(struct lf_spv_builder *b, const uint32_t sizes[3], const char *name)
{
   lf_u32_vec *out = &b->sections[LF_SPV_SOURCES];

   lf_spv_write(b->ctx, out, SpvOpSourceExtension, NULL, 0);
   lf_spv_extend_string(
      b->ctx, out, out->count - 1,
      lf_format(b->ctx, LF_SPV_WAVE_SIZE " %u %u %u %s", sizes[0], sizes[1], sizes[2], name));
}

void
lf_spv_entry_point(struct lf_spv_builder *b, SpvExecutionModel model, uint32_t function,
                   const char *name, const uint32_t *interface, size_t count)
{
   lf_u32_vec *out = &b->sections[LF_SPV_ENTRY_POINTS];
   const uint32_t start = out->count;
   lf_spv_write(b->ctx, out, SpvOpEntryPoint, LF_WORDS(model, function));
   lf_spv_extend_string(b->ctx, out, start, name);
   lf_spv_extend(b->ctx, out, start, interface, count);
}

lf_u32_vec
lf_spv_finish(struct lf_context *ctx, const struct lf_spv_builder *b)
{
   lf_u32_vec words = {0};
   lf_append(ctx, &words,
             LF_WORDS(SpvMagicNumber, 1 << 16 | b->minor_version << 8, 0, b->bound, 0));
   for (unsigned i = 0; i < LF_SPV_NUM_SECTIONS; i++)
      lf_append(ctx, &words, b->sections[i].data, b->sections[i].count);
   lf_spv_check_limits(ctx, &words);
   return words;
}
