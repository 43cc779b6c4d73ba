/* SPDX-License-Identifier: MIT */

#ifndef LF_SPIRV_MODULE_MODULE_H
#define LF_SPIRV_MODULE_MODULE_H

#include "base/bytes.h"
#include "spirv/module/grammar.h"

#define lf_spv_foreach(instruction, begin, end)                         \
   for (const uint32_t *(instruction) = (begin); (instruction) < (end); \
        (instruction) += lf_spv_length(instruction))

/* A module whose instructions are all of known kinds and long enough, whose
 * functions are all closed, and whose imports' names all end.
 */
struct lf_spv_module {
   struct lf_context *ctx;
   const uint32_t *words, *end;
   const uint32_t *globals;   /* the first instruction after the annotations */
   const uint32_t *functions; /* the first OpFunction, or `end` */

   uint32_t bound;
   uint32_t *definitions; /* by id: the offset of its instruction, or 0 */
   bool is_unstructured;  /* declares the extension, or is OpenCL's */
   bool is_opencl; /* has the capability Kernel. Then it may be a library, with no entry point */
   uint32_t hints; /* the id of LF_SPV_HINTS, or 0 */
};

bool lf_is_spirv(struct lf_bytes bytes);

/* The module points into `bytes`, unless they are unaligned or in the other byte order. */
struct lf_spv_module lf_spv_parse(struct lf_context *ctx, struct lf_bytes bytes);

/* These three fail if there is no such thing. */
static inline const uint32_t *
lf_spv_definition(const struct lf_spv_module *module, uint32_t id)
{
   if (id >= module->bound || !module->definitions[id])
      lf_malformed(module->ctx, "SPIR-V id %u is used, but never defined", id);
   return module->words + module->definitions[id];
}

const uint32_t *lf_spv_type_of(const struct lf_spv_module *module, uint32_t id);
const char *lf_spv_string(const struct lf_spv_module *module, const uint32_t *instruction,
                          uint32_t word);

/* The instruction's result, or 0. */
uint32_t lf_spv_result(const uint32_t *instruction);

/* Whether it is an OpExtInst of a set whose name starts so. The rest is a version. */
bool lf_spv_is_from_set(const struct lf_spv_module *module, const uint32_t *instruction,
                        const char *name);

/* Whether it gives a line, a scope or a variable of the source. */
bool lf_spv_is_debug_info(const struct lf_spv_module *module, const uint32_t *instruction);

bool lf_spv_is_unstructured_extension(const struct lf_spv_module *module,
                                      const uint32_t *instruction);

static inline bool
lf_spv_is_hint(const struct lf_spv_module *module, const uint32_t *instruction)
{
   return lf_spv_op(instruction) == SpvOpExtInst && instruction[3] == module->hints;
}

static inline struct lf_bytes
lf_spv_bytes(const lf_u32_vec *words)
{
   return (struct lf_bytes){(const uint8_t *)words->data, words->count * sizeof(uint32_t)};
}

static inline struct lf_bytes
lf_spv_module_bytes(const struct lf_spv_module *module)
{
   return (struct lf_bytes){(const uint8_t *)module->words,
                            (module->end - module->words) * sizeof(uint32_t)};
}

#endif
