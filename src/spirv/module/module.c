/* SPDX-License-Identifier: MIT */

#include "spirv/module/module.h"

#include "base/text.h"

bool
lf_is_spirv(struct lf_bytes bytes)
{
   return bytes.size >= 4 && (lf_read_u32(bytes.data) == SpvMagicNumber ||
                              __builtin_bswap32(lf_read_u32(bytes.data)) == SpvMagicNumber);
}

static size_t
byte_offset(const struct lf_spv_module *module, const uint32_t *instruction)
{
   return (instruction - module->words) * sizeof(uint32_t);
}

const uint32_t *
lf_spv_type_of(const struct lf_spv_module *module, uint32_t id)
{
   const uint32_t *instruction = lf_spv_definition(module, id);
   if (lf_spv_opcode(lf_spv_op(instruction))->result_word != 2)
      lf_malformed(module->ctx, "SPIR-V id %u is used as a value, but is none", id);
   return lf_spv_definition(module, instruction[1]);
}

const char *
lf_spv_string(const struct lf_spv_module *module, const uint32_t *instruction, uint32_t word)
{
   if (!memchr(instruction + word, 0, (lf_spv_length(instruction) - word) * sizeof(uint32_t))) {
      lf_malformed(module->ctx, "the SPIR-V instruction at byte %zu has a string with no end",
                   byte_offset(module, instruction));
   }
   return (const char *)(instruction + word);
}

uint32_t
lf_spv_result(const uint32_t *instruction)
{
   const uint32_t word = lf_spv_opcode(lf_spv_op(instruction))->result_word;
   return word ? instruction[word] : 0;
}

bool
lf_spv_is_from_set(const struct lf_spv_module *module, const uint32_t *instruction,
                   const char *name)
{
   if (lf_spv_op(instruction) != SpvOpExtInst)
      return false;
   const uint32_t *set = lf_spv_definition(module, instruction[3]);
   return lf_spv_op(set) == SpvOpExtInstImport && lf_has_prefix((const char *)(set + 2), name);
}

bool
lf_spv_is_debug_info(const struct lf_spv_module *module, const uint32_t *instruction)
{
   if (lf_spv_op(instruction) != SpvOpExtInst)
      return lf_spv_op(instruction) == SpvOpLine || lf_spv_op(instruction) == SpvOpNoLine;
   return lf_spv_is_from_set(module, instruction, "NonSemantic.Shader.DebugInfo.") ||
          lf_spv_is_from_set(module, instruction, "OpenCL.DebugInfo.") ||
          lf_spv_is_from_set(module, instruction, "DebugInfo");
}

bool
lf_spv_is_unstructured_extension(const struct lf_spv_module *module, const uint32_t *instruction)
{
   return lf_spv_op(instruction) == SpvOpExtension &&
          !strcmp(lf_spv_string(module, instruction, 1), LF_SPV_UNSTRUCTURED);
}

static bool
precedes_globals(SpvOp op)
{
   static const SpvOp ops[] = {
      SpvOpCapability,     SpvOpExtension,           SpvOpExtInstImport,
      SpvOpMemoryModel,    SpvOpEntryPoint,          SpvOpSamplerImageAddressingModeNV,
      SpvOpExecutionMode,  SpvOpExecutionModeId,     SpvOpString,
      SpvOpSource,         SpvOpSourceExtension,     SpvOpSourceContinued,
      SpvOpName,           SpvOpMemberName,          SpvOpModuleProcessed,
      SpvOpDecorate,       SpvOpDecorateId,          SpvOpDecorateString,
      SpvOpMemberDecorate, SpvOpDecorationGroup,     SpvOpMemberDecorateString,
      SpvOpGroupDecorate,  SpvOpGroupMemberDecorate,
   };
   for (size_t i = 0; i < LF_ARRAY_SIZE(ops); i++) {
      if (ops[i] == op)
         return true;
   }
   return false;
}

static void
index_instruction(struct lf_spv_module *m, const uint32_t *instruction)
{
   const size_t offset = byte_offset(m, instruction);
   const struct lf_spv_opcode *opcode = lf_spv_opcode(lf_spv_op(instruction));
   const uint32_t length = lf_spv_length(instruction);

   if (!opcode)
      lf_unsupported(m->ctx, "SPIR-V opcode %u, at byte %zu, is not known", lf_spv_op(instruction),
                     offset);
   if (length < opcode->min_words)
      lf_malformed(m->ctx, "%s at byte %zu has too few operands", opcode->name, offset);
   if (length > (size_t)(m->end - instruction)) {
      lf_malformed(m->ctx, "the file ends at byte %zu, in the middle of an %s",
                   byte_offset(m, m->end), opcode->name);
   }

   if (opcode->result_word) {
      const uint32_t id = instruction[opcode->result_word];
      if (id == 0 || id >= m->bound)
         lf_malformed(m->ctx, "%s at byte %zu defines id %u, out of bounds", opcode->name, offset,
                      id);
      if (m->definitions[id])
         lf_malformed(m->ctx, "SPIR-V id %u is defined twice", id);
      m->definitions[id] = instruction - m->words;
   }
}

static bool
is_function(const struct lf_spv_module *m, uint32_t id)
{
   return id < m->bound && m->definitions[id] &&
          lf_spv_op(lf_spv_definition(m, id)) == SpvOpFunction;
}

/* Returns whether an OpenCL module links any function by name. */
static bool
check_linkage(const struct lf_spv_module *m)
{
   bool has_function = false;
   lf_spv_foreach(instruction, m->words + LF_SPV_HEADER_WORDS, m->globals) {
      if (lf_spv_op(instruction) != SpvOpDecorate ||
          instruction[2] != SpvDecorationLinkageAttributes)
         continue;

      const uint32_t id = instruction[1];
      if (id >= m->bound || !m->definitions[id])
         lf_malformed(m->ctx, "the SPIR-V module ends without defining id %u, which it links", id);
      has_function |= is_function(m, id);
   }
   return has_function;
}

/* A module has no length, so this is what shows a file cut between two instructions. */
static void
check_complete(const struct lf_spv_module *m)
{
   bool has_entry_point = false;
   lf_spv_foreach(instruction, m->words + LF_SPV_HEADER_WORDS, m->end) {
      const SpvOp op = lf_spv_op(instruction);
      if (op != SpvOpEntryPoint && op != SpvOpFunctionCall)
         continue;

      const uint32_t id = instruction[op == SpvOpEntryPoint ? 2 : 3];
      if (!is_function(m, id))
         lf_malformed(m->ctx, "the SPIR-V module ends without defining function %u", id);
      has_entry_point |= op == SpvOpEntryPoint;
   }

   const bool may_be_library = m->is_opencl && check_linkage(m);
   if (!has_entry_point && !may_be_library)
      lf_malformed(m->ctx, "the SPIR-V module has no entry point");
}

static const uint32_t *
native_words(struct lf_context *ctx, struct lf_bytes bytes)
{
   const bool is_swapped = lf_read_u32(bytes.data) != SpvMagicNumber;
   if (!is_swapped && (uintptr_t)bytes.data % sizeof(uint32_t) == 0)
      return (const uint32_t *)bytes.data;

   uint32_t *words = lf_copy(ctx, bytes.data, bytes.size);
   for (size_t i = 0; i < bytes.size / 4 && is_swapped; i++)
      words[i] = __builtin_bswap32(words[i]);
   return words;
}

struct lf_spv_module
lf_spv_parse(struct lf_context *ctx, struct lf_bytes bytes)
{
   if (bytes.size < LF_SPV_HEADER_WORDS * sizeof(uint32_t))
      lf_malformed(ctx, "the file ends at byte %zu, in the middle of the SPIR-V header",
                   bytes.size);
   if (!lf_is_spirv(bytes))
      lf_malformed(ctx, "the file is not SPIR-V");
   if (bytes.size % 4)
      lf_malformed(ctx, "the file ends at byte %zu, in the middle of a SPIR-V word", bytes.size);

   struct lf_spv_module m = {.ctx = ctx, .words = native_words(ctx, bytes)};
   m.globals = m.functions = m.end = m.words + bytes.size / 4;
   m.bound = m.words[3];
   if (m.bound > LF_SPV_MAX_BOUND)
      lf_fail(ctx, LF_ERROR_LIMIT, "the module has %u ids, and SPIR-V allows %u", m.bound,
              LF_SPV_MAX_BOUND);
   m.definitions = lf_new(ctx, uint32_t, m.bound);

   bool in_function = false;
   lf_spv_foreach(instruction, m.words + LF_SPV_HEADER_WORDS, m.end) {
      index_instruction(&m, instruction);
      const SpvOp op = lf_spv_op(instruction);

      if (m.globals == m.end && !precedes_globals(op))
         m.globals = instruction;
      if (op == SpvOpFunction || op == SpvOpFunctionEnd) {
         if (in_function == (op == SpvOpFunction))
            lf_malformed(ctx, "%s at byte %zu is out of place", lf_spv_opcode(op)->name,
                         byte_offset(&m, instruction));
         in_function = !in_function;
         m.functions = LF_MIN(m.functions, instruction);
      }
      if (op == SpvOpExtInstImport && !strcmp(lf_spv_string(&m, instruction, 2), LF_SPV_HINTS))
         m.hints = instruction[1];
      m.is_opencl |= op == SpvOpCapability && instruction[1] == SpvCapabilityKernel;
      m.is_unstructured |= m.is_opencl || lf_spv_is_unstructured_extension(&m, instruction);
   }

   if (in_function)
      lf_malformed(ctx, "the file ends at byte %zu, in the middle of a SPIR-V function",
                   bytes.size);
   check_complete(&m);
   return m;
}
