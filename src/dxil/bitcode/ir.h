/* SPDX-License-Identifier: MIT */

/* The part of LLVM 3.7's IR that DXIL uses, as the bitcode gives it. The reader
 * checks what it needs to find its way. Types and operands are checked by the
 * lowering, which knows them all.
 */

#ifndef LF_DXIL_BITCODE_IR_H
#define LF_DXIL_BITCODE_IR_H

#include <string.h>

#include "dxil/bitcode/bitstream.h"
#include "spirv/emit/scalar.h"

enum lf_ir_block_kind {
   LF_IR_BLOCK_MODULE = 8,
   LF_IR_BLOCK_ATTRIBUTES = 9,
   LF_IR_BLOCK_ATTRIBUTE_GROUPS = 10,
   LF_IR_BLOCK_CONSTANTS = 11,
   LF_IR_BLOCK_FUNCTION = 12,
   LF_IR_BLOCK_SYMBOLS = 14,
   LF_IR_BLOCK_METADATA = 15,
   LF_IR_BLOCK_ATTACHMENTS = 16,
   LF_IR_BLOCK_TYPES = 17,
};

enum lf_ir_type_kind {
   LF_IR_OTHER_TYPE,
   LF_IR_VOID,
   LF_IR_INTEGER,
   LF_IR_FLOAT,
   LF_IR_POINTER,
   LF_IR_ARRAY,
   LF_IR_VECTOR,
   LF_IR_STRUCT,
   LF_IR_FUNCTION_TYPE,
   LF_IR_METADATA_TYPE,
};

struct lf_ir_type {
   enum lf_ir_type_kind kind;
   enum lf_scalar scalar; /* for an integer of an odd width, such as i20, the one that holds it */
   uint32_t count;        /* of bits, elements, members or parameters; a pointer's address space */

   /* Type numbers: the element, the members, or the result and the parameters. */
   const uint32_t *parts;

   /* How many scalars it holds, and the first of them. That is LF_NOT_SCALAR
    * unless they are all of one size.
    */
   uint32_t num_leaves;
   enum lf_scalar leaf;

   /* In bytes, with each scalar aligned to its size. `smallest` is the smallest
    * scalar's size, or 0 if the type holds anything that is not a number.
    */
   uint32_t size;
   uint8_t alignment, smallest;
   const uint32_t *offsets; /* of a struct's members */
   bool is_widened;         /* a half that is read as a float */
   bool has_pointers;       /* in DXIL, only the type of a handle has one */
};

/* The width of an integer that is narrower than its scalar, or else 0. */
static inline uint8_t
lf_ir_odd_width(const struct lf_ir_type *type)
{
   return type->scalar && type->count != lf_scalar_bits(type->scalar) ? type->count : 0;
}

enum lf_ir_value_kind {
   LF_IR_RESULT, /* of an instruction, or a parameter */
   LF_IR_FUNCTION,
   LF_IR_GLOBAL,
   LF_IR_UNDEF,
   LF_IR_ZERO,
   LF_IR_NUMBER,
   LF_IR_AGGREGATE, /* its parts are values */
   LF_IR_DATA,      /* its parts are numbers */
   LF_IR_CONSTANT_GEP,
   LF_IR_CONSTANT_CAST,
   LF_IR_OTHER_CONSTANT,
};

enum lf_ir_attribute {
   LF_IR_WAVES_INCLUDE_HELPERS = 1 << 0,
   LF_IR_KEEPS_DENORMALS = 1 << 1,
   LF_IR_FLUSHES_DENORMALS = 1 << 2,
};

struct lf_ir_value {
   enum lf_ir_value_kind kind;
   const struct lf_ir_type *type; /* for a global, what it holds; NULL for a result */
   const char *name;

   /* A number's bits; a global's initializer plus one; the type that a GEP starts from. */
   uint64_t bits;
   uint32_t address_space;

   uint32_t num_parts;
   const uint64_t *parts;

   /* Of a function. */
   uint32_t attributes;
   struct lf_ir_body *body; /* or NULL */
};

struct lf_ir_metadata {
   const char *string;
   bool is_value;
   uint32_t value;
   uint32_t num_children;
   const uint32_t *children; /* each a node's number plus one, or 0 */
};

struct lf_ir_named_metadata {
   const char *name;
   struct lf_ir_metadata node;
};

enum lf_ir_opcode {
   LF_IR_BINARY,
   LF_IR_COMPARE,
   LF_IR_CAST,
   LF_IR_SELECT, /* condition, if true, if false */
   LF_IR_EXTRACT,
   LF_IR_EXTRACT_ELEMENT,
   LF_IR_INSERT_ELEMENT,
   LF_IR_SHUFFLE,
   LF_IR_PHI,  /* pairs of a value and a block */
   LF_IR_CALL, /* the callee, and the arguments that are not metadata */
   LF_IR_ALLOCA,
   LF_IR_GEP,
   LF_IR_LOAD,
   LF_IR_STORE,
   LF_IR_ATOMIC,
   LF_IR_COMPARE_EXCHANGE, /* gives a struct, or with a variant of 1 only the old value */
   LF_IR_BRANCH,           /* its blocks are in lf_ir_block */
   LF_IR_SWITCH,           /* the selector, and each case's constant */
   LF_IR_RETURN,
   LF_IR_UNREACHABLE,
};

/* The variants of LF_IR_BINARY. Those on floats share the numbers of the signed ones. */
enum lf_ir_operator {
   LF_IR_ADD,
   LF_IR_SUB,
   LF_IR_MUL,
   LF_IR_UDIV,
   LF_IR_SDIV,
   LF_IR_UREM,
   LF_IR_SREM,
   LF_IR_SHL,
   LF_IR_LSHR,
   LF_IR_ASHR,
   LF_IR_AND,
   LF_IR_OR,
   LF_IR_XOR,
};

/* Some variants of LF_IR_COMPARE, on integers. */
enum {
   LF_IR_EQUAL = 32,
   LF_IR_NOT_EQUAL = 33,
   LF_IR_UNSIGNED_LESS = 36,
   LF_IR_SIGNED_LESS = 40,
};

#define LF_IR_NO_RESULT UINT32_MAX

struct lf_ir_instruction {
   enum lf_ir_opcode opcode : 8;
   bool is_precise;
   uint8_t hints;    /* of a branch, as LF_BLOCK_* flags. Those for a loop are on its latch. */
   uint32_t variant; /* LLVM's number for the operator, or the member to extract */
   uint32_t result;
   uint32_t num_operands;
   const uint32_t *operands;
   const struct lf_ir_type *type; /* if the record names one */
};

struct lf_ir_block {
   uint32_t first_instruction, num_instructions;
   uint32_t first_target, num_targets; /* a switch's default is first */
};

/* Its values are numbered on from the module's, and the parameters come first. */
struct lf_ir_body {
   struct lf_bc_block source;
   uint32_t function;                 /* its number among the values */
   uint32_t num_values;               /* parameters, constants and results */
   LF_VEC(struct lf_ir_value) values; /* only up to the last constant: see lf_ir_value() */
   LF_VEC(struct lf_ir_instruction) instructions;
   LF_VEC(struct lf_ir_block) blocks; /* none until it is read */
   lf_u32_vec targets;
};

enum lf_ir_attachment {
   LF_IR_PRECISE,
   LF_IR_BRANCH_HINTS,
   LF_IR_LOOP_HINTS,
   LF_IR_NUM_ATTACHMENTS,
};

struct lf_ir_module {
   struct lf_context *ctx;
   bool widens_halves;  /* each half type and constant is read as a float */
   bool is_all_precise; /* set this before a body is read */
   LF_VEC(struct lf_ir_type) types;
   LF_VEC(struct lf_ir_value) values;
   LF_VEC(struct lf_ir_metadata) metadata;
   LF_VEC(struct lf_ir_named_metadata) named_metadata;
   uint64_t attachment_kinds[LF_IR_NUM_ATTACHMENTS]; /* the bitcode's numbers, plus one */

   struct lf_ir_body *body; /* the one at hand, or NULL */
};

/* The name without the decorations of C++, as two arguments for "%.*s". */
#define LF_IR_PLAIN_NAME(name) \
   (int)strcspn((name) + strspn(name, "\1?"), "@"), (name) + strspn(name, "\1?")

struct lf_ir_module lf_ir_read_module(struct lf_context *ctx, struct lf_bytes bitcode);
struct lf_ir_module lf_ir_read_widened(struct lf_context *ctx, struct lf_bytes bitcode);
void lf_ir_read_types(struct lf_ir_module *m, struct lf_bc_block *block);
void lf_ir_read_constants(struct lf_ir_module *m, struct lf_bc_block *block);
void lf_ir_read_attachments(struct lf_ir_module *m, struct lf_bc_block *block);

/* Makes the function's body the one at hand, and reads it the first time. */
void lf_ir_enter_body(struct lf_ir_module *m, uint32_t function);

static inline uint32_t
lf_ir_num_values(const struct lf_ir_module *m)
{
   return m->values.count + (m->body ? m->body->num_values : 0);
}

/* A type's scalar with that index, and its offset in bytes. `smallest` must not be 0. */
const struct lf_ir_type *lf_ir_leaf(const struct lf_ir_module *m, const struct lf_ir_type *type,
                                    uint32_t index, uint32_t *offset);

/* A null or missing child reads as an empty list. */
const struct lf_ir_metadata *lf_ir_child(const struct lf_ir_module *m,
                                         const struct lf_ir_metadata *node, uint32_t index);

/* These fail if there is no such thing. */
const struct lf_ir_type *lf_ir_type(const struct lf_ir_module *m, uint64_t number);
const struct lf_ir_value *lf_ir_value(const struct lf_ir_module *m, uint64_t number);

/* A constant's bits. Undef counts as 0. */
bool lf_ir_is_number(const struct lf_ir_value *value);
uint64_t lf_ir_number(const struct lf_ir_module *m, uint64_t value);

/* LLVM puts a constant second. */
static inline bool
lf_ir_adds_constant(const struct lf_ir_module *m, const struct lf_ir_instruction *instruction)
{
   return instruction->opcode == LF_IR_BINARY && instruction->variant == LF_IR_ADD &&
          lf_ir_value(m, instruction->operands[1])->kind == LF_IR_NUMBER;
}

#endif
