/* SPDX-License-Identifier: MIT */

/* What the tables of opcodes share. */

#ifndef LF_RDNA_DECODE_ROWS_H
#define LF_RDNA_DECODE_ROWS_H

#include <spirv/unified1/GLSL.std.450.h>

#include "rdna/decode/isa.h"

#define COPY       SpvOpCopyObject
#define AND        SpvOpBitwiseAnd
#define OR         SpvOpBitwiseOr
#define XOR        SpvOpBitwiseXor
#define ADD        SpvOpIAdd
#define SUB        SpvOpISub
#define MUL        SpvOpIMul
#define SHL        SpvOpShiftLeftLogical
#define SHR        SpvOpShiftRightLogical
#define ASHR       SpvOpShiftRightArithmetic
#define GLSL(name) (LF_CALC_GLSL + GLSLstd450##name)
#define NZ         LF_SETS_NONZERO

struct lf_rdna_table {
   const struct lf_rdna_op *rows;
   uint32_t count;
};

/* The instructions of the last two tables are not translated. */
extern const struct lf_rdna_table lf_scalar_opcodes, lf_vector_opcodes, lf_memory_opcodes,
   lf_other_opcodes, lf_named_opcodes;

#endif
