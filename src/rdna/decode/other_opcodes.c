/* SPDX-License-Identifier: MIT */

/* The instructions that are simulated but not translated. A row gives only the shape of the
 * operands. With the other tables, these are all that ACO makes for compute shaders on RDNA2.
 */

#include "rdna/decode/rows.h"

/* clang-format off */
#define VECTOR(name, encoding, opcode, types) {name, encoding, opcode, LF_V_ALU, types}

#define ATOMIC(name, encoding, opcode, types, size) \
   {name, encoding, opcode, LF_BUFFER_ATOMIC, types, .count = (size)}

#define BASIC_ATOMICS(stem, suffix, encoding, first, types, size) \
   ATOMIC(stem "swap" suffix, encoding, (first) + 0x0, types, size), \
   ATOMIC(stem "cmpswap" suffix, encoding, (first) + 0x1, types, 2 * (size)), \
   ATOMIC(stem "add" suffix, encoding, (first) + 0x2, types, size), \
   ATOMIC(stem "sub" suffix, encoding, (first) + 0x3, types, size), \
   ATOMIC(stem "smin" suffix, encoding, (first) + 0x5, types, size), \
   ATOMIC(stem "umin" suffix, encoding, (first) + 0x6, types, size), \
   ATOMIC(stem "smax" suffix, encoding, (first) + 0x7, types, size), \
   ATOMIC(stem "umax" suffix, encoding, (first) + 0x8, types, size), \
   ATOMIC(stem "and" suffix, encoding, (first) + 0x9, types, size), \
   ATOMIC(stem "or" suffix, encoding, (first) + 0xa, types, size), \
   ATOMIC(stem "xor" suffix, encoding, (first) + 0xb, types, size)

#define FURTHER_ATOMICS(stem, suffix, encoding, first, types, size) \
   ATOMIC(stem "inc" suffix, encoding, (first) + 0xc, types, size), \
   ATOMIC(stem "dec" suffix, encoding, (first) + 0xd, types, size), \
   ATOMIC(stem "fcmpswap" suffix, encoding, (first) + 0xe, types, 2 * (size)), \
   ATOMIC(stem "fmin" suffix, encoding, (first) + 0xf, types, size), \
   ATOMIC(stem "fmax" suffix, encoding, (first) + 0x10, types, size)

/* Without and with a result. */
#define DS_ATOMIC(name, suffix, opcode, size, flags) \
   {"ds_" name suffix, LF_DS, opcode, LF_DS_ATOMIC, "-", 0, flags, .count = (size)}, \
   {"ds_" name "_rtn" suffix, LF_DS, (opcode) + 0x20, LF_DS_ATOMIC, "i", 0, flags, .count = (size)}

#define IMAGE_ATOMIC(name, opcode, size) {"image_atomic_" name, LF_MIMG, opcode, LF_IMAGE_ATOMIC, "i", .count = (size)}

static const struct lf_rdna_op rows[] = {
   {"s_code_end", LF_SOPP, 0x1f, LF_S_NOP, "-"},
   VECTOR("v_lerp_u8", LF_VOP3, 0x14d, "iiii"),
   VECTOR("v_msad_u8", LF_VOP3, 0x171, "iiii"),
   VECTOR("v_mqsad_u32_u8", LF_VOP3, 0x175, "qliq"),

   FURTHER_ATOMICS("buffer_atomic_", "", LF_MUBUF, 0x30, "i", 1),
   BASIC_ATOMICS("buffer_atomic_", "_x2", LF_MUBUF, 0x50, "l", 2),
   FURTHER_ATOMICS("buffer_atomic_", "_x2", LF_MUBUF, 0x50, "l", 2),
   FURTHER_ATOMICS("global_atomic_", "", LF_GLOBAL, 0x30, "i", 1),
   BASIC_ATOMICS("global_atomic_", "_x2", LF_GLOBAL, 0x50, "l", 2),
   FURTHER_ATOMICS("global_atomic_", "_x2", LF_GLOBAL, 0x50, "l", 2),
   DS_ATOMIC("inc", "_u32", 0x03, 1, 0),
   DS_ATOMIC("dec", "_u32", 0x04, 1, 0),
   DS_ATOMIC("cmpst", "_f32", 0x11, 1, LF_TAKES_SECOND_DATA),
   DS_ATOMIC("min", "_f32", 0x12, 1, 0),
   DS_ATOMIC("max", "_f32", 0x13, 1, 0),
   {"ds_add_f32", LF_DS, 0x15, LF_DS_ATOMIC, "-", .count = 1},
   {"ds_add_rtn_f32", LF_DS, 0x55, LF_DS_ATOMIC, "i", .count = 1},
   DS_ATOMIC("add", "_u64", 0x40, 2, 0),
   DS_ATOMIC("sub", "_u64", 0x41, 2, 0),
   DS_ATOMIC("inc", "_u64", 0x43, 2, 0),
   DS_ATOMIC("dec", "_u64", 0x44, 2, 0),
   DS_ATOMIC("min", "_i64", 0x45, 2, 0),
   DS_ATOMIC("max", "_i64", 0x46, 2, 0),
   DS_ATOMIC("min", "_u64", 0x47, 2, 0),
   DS_ATOMIC("max", "_u64", 0x48, 2, 0),
   DS_ATOMIC("and", "_b64", 0x49, 2, 0),
   DS_ATOMIC("or", "_b64", 0x4a, 2, 0),
   DS_ATOMIC("xor", "_b64", 0x4b, 2, 0),
   DS_ATOMIC("cmpst", "_b64", 0x50, 2, LF_TAKES_SECOND_DATA),
   DS_ATOMIC("cmpst", "_f64", 0x51, 2, LF_TAKES_SECOND_DATA),
   DS_ATOMIC("min", "_f64", 0x52, 2, 0),
   DS_ATOMIC("max", "_f64", 0x53, 2, 0),
   {"ds_wrxchg_rtn_b64", LF_DS, 0x6d, LF_DS_ATOMIC, "i", .count = 2},
   IMAGE_ATOMIC("inc", 0x1b, 1),
   IMAGE_ATOMIC("dec", 0x1c, 1),
   IMAGE_ATOMIC("fcmpswap", 0x1d, 2),
   IMAGE_ATOMIC("fmin", 0x1e, 1),
   IMAGE_ATOMIC("fmax", 0x1f, 1),
};
/* clang-format on */

const struct lf_rdna_table lf_other_opcodes = {rows, LF_ARRAY_SIZE(rows)};
