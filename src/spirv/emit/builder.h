/* SPDX-License-Identifier: MIT */

/* Builds a module, or additions to one. Types and constants are made once. */

#ifndef LF_SPIRV_EMIT_BUILDER_H
#define LF_SPIRV_EMIT_BUILDER_H

#include "base/table.h"
#include "spirv/module/grammar.h"

/* A list of words, as the two arguments that the functions below take. */
#define LF_WORDS(...) \
   (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

enum lf_spv_section {
   LF_SPV_CAPABILITIES,
   LF_SPV_EXTENSIONS,
   LF_SPV_IMPORTS,
   LF_SPV_MEMORY_MODEL,
   LF_SPV_ENTRY_POINTS,
   LF_SPV_MODES,
   LF_SPV_SOURCES,
   LF_SPV_NAMES,
   LF_SPV_ANNOTATIONS,
   LF_SPV_GLOBALS,
   LF_SPV_CODE,
   LF_SPV_NUM_SECTIONS,
};

struct lf_spv_builder {
   struct lf_context *ctx;
   uint32_t bound;
   uint32_t minor_version; /* of a new module */
   lf_u32_vec sections[LF_SPV_NUM_SECTIONS];

   struct lf_table globals; /* from an opcode, a type and operands to their id */
   lf_u32_vec key;          /* room to put one together */
};

/* Ids are handed out from `bound` on. */
struct lf_spv_builder lf_spv_builder_create(struct lf_context *ctx, uint32_t bound);

uint32_t lf_spv_id(struct lf_spv_builder *b);

void lf_spv_write(struct lf_context *ctx, lf_u32_vec *out, SpvOp op, const uint32_t *words,
                  size_t count);

/* Add to the instruction that starts at word `start` and is the last in `out`. */
void lf_spv_extend(struct lf_context *ctx, lf_u32_vec *out, uint32_t start, const uint32_t *words,
                   size_t count);
void lf_spv_extend_string(struct lf_context *ctx, lf_u32_vec *out, uint32_t start,
                          const char *text);

void lf_spv_add(struct lf_spv_builder *b, enum lf_spv_section section, SpvOp op,
                const uint32_t *words, size_t count);

/* Adds an instruction with a new result to the code. */
uint32_t lf_spv_value(struct lf_spv_builder *b, SpvOp op, uint32_t type, const uint32_t *words,
                      size_t count);

/* A type if `type` is 0, else a constant or an OpUndef. */
uint32_t lf_spv_global(struct lf_spv_builder *b, SpvOp op, uint32_t type, const uint32_t *words,
                       size_t count);

/* Has lf_spv_global() return a type that the module already declares. */
void lf_spv_adopt_type(struct lf_spv_builder *b, const uint32_t *instruction);

uint32_t lf_spv_bool_type(struct lf_spv_builder *b);
uint32_t lf_spv_uint_type(struct lf_spv_builder *b, uint32_t bits);
uint32_t lf_spv_float_type(struct lf_spv_builder *b, uint32_t bits);
uint32_t lf_spv_array_type(struct lf_spv_builder *b, uint32_t element, uint32_t length);
uint32_t lf_spv_pointer_type(struct lf_spv_builder *b, SpvStorageClass storage, uint32_t pointee);
uint32_t lf_spv_vector_type(struct lf_spv_builder *b, uint32_t scalar,
                            uint32_t count); /* 1 is the scalar */

/* A Block with one array, of no bound if `length` is 0. Its types are new ones, since
 * they carry a layout.
 */
uint32_t lf_spv_block_type(struct lf_spv_builder *b, uint32_t element, uint32_t stride,
                           uint32_t length);

uint32_t lf_spv_uint(struct lf_spv_builder *b, uint32_t value);
uint32_t lf_spv_bool(struct lf_spv_builder *b, bool value);
uint32_t lf_spv_undef(struct lf_spv_builder *b, uint32_t type);

/* A variable of the module, which holds a `pointee`. `initializer` may be 0. */
uint32_t lf_spv_initialized_variable(struct lf_spv_builder *b, SpvStorageClass storage,
                                     uint32_t pointee, uint32_t initializer);
uint32_t lf_spv_variable(struct lf_spv_builder *b, SpvStorageClass storage, uint32_t pointee);

void lf_spv_decorate(struct lf_spv_builder *b, uint32_t id, const uint32_t *words, size_t count);
void lf_spv_name(struct lf_spv_builder *b, uint32_t id, const char *name);

/* Each of these is declared once, however often it is asked for. */
void lf_spv_capability(struct lf_spv_builder *b, SpvCapability capability);
void lf_spv_extension(struct lf_spv_builder *b, const char *name);

uint32_t lf_spv_import(struct lf_spv_builder *b, const char *name);

bool lf_spv_has_capability(const struct lf_spv_builder *b, SpvCapability capability);

void lf_spv_source_file(struct lf_spv_builder *b, const char *name);

/* Begins a new module of SPIR-V 1.`minor_version`. */
void lf_spv_begin_shader(struct lf_spv_builder *b, uint32_t minor_version);
void lf_spv_use_addresses(struct lf_spv_builder *b);

/* Starts the code of an entry point's function, and returns its id. `id` is 0 for a new one. */
uint32_t lf_spv_begin_main(struct lf_spv_builder *b, uint32_t id);

/* The sizes are those of LF_SPV_WAVE_SIZE. */
void lf_spv_wave_sizes(struct lf_spv_builder *b, const uint32_t sizes[3], const char *name);

void lf_spv_entry_point(struct lf_spv_builder *b, SpvExecutionModel model, uint32_t function,
                        const char *name, const uint32_t *interface, size_t count);
lf_u32_vec lf_spv_finish(struct lf_context *ctx, const struct lf_spv_builder *b);

#endif
