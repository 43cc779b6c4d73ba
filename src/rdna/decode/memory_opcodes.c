/* SPDX-License-Identifier: MIT */

/* The instructions on memory and images that are translated, and exports. */

#include "rdna/decode/rows.h"

/* clang-format off */
#define HIGH (LF_HAS_HALVES | LF_HAS_HIGH_HALF)

#define LOAD(name, encoding, opcode, type, size, flags) \
   {name, encoding, opcode, LF_BUFFER_LOAD, type, 0, flags, .count = (size)}
#define STORE(name, encoding, opcode, type, size, flags) \
   {name, encoding, opcode, LF_BUFFER_STORE, type, 0, flags, .count = (size)}

#define PLAIN_ACCESSES(stem, encoding) \
   LOAD(stem "load_ubyte", encoding, 0x08, "b", 1, 0), \
   LOAD(stem "load_sbyte", encoding, 0x09, "B", 1, 0), \
   LOAD(stem "load_ushort", encoding, 0x0a, "h", 1, 0), \
   LOAD(stem "load_sshort", encoding, 0x0b, "H", 1, 0), \
   LOAD(stem "load_dword", encoding, 0x0c, "i", 1, 0), \
   LOAD(stem "load_dwordx2", encoding, 0x0d, "i", 2, 0), \
   LOAD(stem "load_dwordx3", encoding, 0x0f, "i", 3, 0), \
   LOAD(stem "load_dwordx4", encoding, 0x0e, "i", 4, 0), \
   LOAD(stem "load_ubyte_d16", encoding, 0x20, "b", 1, LF_HAS_HALVES), \
   LOAD(stem "load_ubyte_d16_hi", encoding, 0x21, "b", 1, HIGH), \
   LOAD(stem "load_sbyte_d16", encoding, 0x22, "B", 1, LF_HAS_HALVES), \
   LOAD(stem "load_sbyte_d16_hi", encoding, 0x23, "B", 1, HIGH), \
   LOAD(stem "load_short_d16", encoding, 0x24, "h", 1, LF_HAS_HALVES), \
   LOAD(stem "load_short_d16_hi", encoding, 0x25, "h", 1, HIGH), \
   STORE(stem "store_byte", encoding, 0x18, "b", 1, 0), \
   STORE(stem "store_byte_d16_hi", encoding, 0x19, "b", 1, HIGH), \
   STORE(stem "store_short", encoding, 0x1a, "h", 1, 0), \
   STORE(stem "store_short_d16_hi", encoding, 0x1b, "h", 1, HIGH), \
   STORE(stem "store_dword", encoding, 0x1c, "i", 1, 0), \
   STORE(stem "store_dwordx2", encoding, 0x1d, "i", 2, 0), \
   STORE(stem "store_dwordx3", encoding, 0x1f, "i", 3, 0), \
   STORE(stem "store_dwordx4", encoding, 0x1e, "i", 4, 0)

/* The argument is the number of channels. */
#define FORMAT(name, encoding, opcode, kind, flags, channels) \
   {name, encoding, opcode, kind, "i", 0, LF_HAS_FORMAT | (flags), \
    .count = (flags) & LF_HAS_HALVES ? ((channels) + 1) / 2 : (channels), .argument = (channels)}

#define FORMATS(stem, encoding, first, kind, flags) \
   FORMAT(stem "x", encoding, (first) + 0, kind, flags, 1), \
   FORMAT(stem "xy", encoding, (first) + 1, kind, flags, 2), \
   FORMAT(stem "xyz", encoding, (first) + 2, kind, flags, 3), \
   FORMAT(stem "xyzw", encoding, (first) + 3, kind, flags, 4)

#define ATOMIC(name, encoding, kind, opcode, op) {name, encoding, opcode, kind, "i", SpvOpAtomic##op, .count = 1}

#define ATOMICS(stem, encoding, kind, first) \
   {stem "atomic_cmpswap", encoding, (first) + 1, kind, "i", SpvOpAtomicCompareExchange, .count = 2}, \
   ATOMIC(stem "atomic_swap", encoding, kind, (first) + 0, Exchange), \
   ATOMIC(stem "atomic_add", encoding, kind, (first) + 2, IAdd), \
   ATOMIC(stem "atomic_sub", encoding, kind, (first) + 3, ISub), \
   ATOMIC(stem "atomic_smin", encoding, kind, (first) + 5, SMin), \
   ATOMIC(stem "atomic_umin", encoding, kind, (first) + 6, UMin), \
   ATOMIC(stem "atomic_smax", encoding, kind, (first) + 7, SMax), \
   ATOMIC(stem "atomic_umax", encoding, kind, (first) + 8, UMax), \
   ATOMIC(stem "atomic_and", encoding, kind, (first) + 9, And), \
   ATOMIC(stem "atomic_or", encoding, kind, (first) + 10, Or), \
   ATOMIC(stem "atomic_xor", encoding, kind, (first) + 11, Xor)

#define IMAGE(name, opcode, kind, flags) {"image_" name, LF_MIMG, opcode, kind, "i", .argument = (flags)}

/* As it is, with a comparison, with an offset, and with both. */
#define FILTERS(stem, level, suffix, opcode, kind, flags) \
   IMAGE(stem level suffix, opcode, kind, flags), \
   IMAGE(stem "_c" level suffix, (opcode) + 0x08, kind, (flags) | LF_IMAGE_COMPARES), \
   IMAGE(stem level "_o" suffix, (opcode) + 0x10, kind, (flags) | LF_IMAGE_OFFSET), \
   IMAGE(stem "_c" level "_o" suffix, (opcode) + 0x18, kind, (flags) | LF_IMAGE_COMPARES | LF_IMAGE_OFFSET)

#define FILTERS_BY_LEVEL(stem, first, kind) \
   FILTERS(stem, "", "", (first) + 0, kind, 0), \
   FILTERS(stem, "_cl", "", (first) + 1, kind, LF_IMAGE_CLAMP), \
   FILTERS(stem, "_l", "", (first) + 4, kind, LF_IMAGE_LEVEL), \
   FILTERS(stem, "_b", "", (first) + 5, kind, LF_IMAGE_BIAS), \
   FILTERS(stem, "_b_cl", "", (first) + 6, kind, LF_IMAGE_BIAS | LF_IMAGE_CLAMP), \
   FILTERS(stem, "_lz", "", (first) + 7, kind, LF_IMAGE_LEVEL_ZERO)

#define FILTERS_BY_GRADIENTS(suffix, first, flags) \
   FILTERS("sample", "_d", suffix, first, LF_IMAGE_SAMPLE, (flags) | LF_IMAGE_GRADIENTS), \
   FILTERS("sample", "_d_cl", suffix, (first) + 1, LF_IMAGE_SAMPLE, (flags) | LF_IMAGE_GRADIENTS | LF_IMAGE_CLAMP)

static const struct lf_rdna_op rows[] = {
   /* A scalar load's argument is the size of its pointer or descriptor. */
   {"s_load_dword", LF_SMEM, 0x00, LF_S_LOAD, "i", .count = 1, .argument = 2},
   {"s_load_dwordx2", LF_SMEM, 0x01, LF_S_LOAD, "i", .count = 2, .argument = 2},
   {"s_load_dwordx4", LF_SMEM, 0x02, LF_S_LOAD, "i", .count = 4, .argument = 2},
   {"s_load_dwordx8", LF_SMEM, 0x03, LF_S_LOAD, "i", .count = 8, .argument = 2},
   {"s_load_dwordx16", LF_SMEM, 0x04, LF_S_LOAD, "i", .count = 16, .argument = 2},
   {"s_buffer_load_dword", LF_SMEM, 0x08, LF_S_LOAD, "i", .count = 1, .argument = 4},
   {"s_buffer_load_dwordx2", LF_SMEM, 0x09, LF_S_LOAD, "i", .count = 2, .argument = 4},
   {"s_buffer_load_dwordx4", LF_SMEM, 0x0a, LF_S_LOAD, "i", .count = 4, .argument = 4},
   {"s_buffer_load_dwordx8", LF_SMEM, 0x0b, LF_S_LOAD, "i", .count = 8, .argument = 4},
   {"s_buffer_load_dwordx16", LF_SMEM, 0x0c, LF_S_LOAD, "i", .count = 16, .argument = 4},

   PLAIN_ACCESSES("buffer_", LF_MUBUF),
   PLAIN_ACCESSES("global_", LF_GLOBAL),
   PLAIN_ACCESSES("scratch_", LF_FLAT_SCRATCH),
   ATOMICS("buffer_", LF_MUBUF, LF_BUFFER_ATOMIC, 0x30),
   ATOMICS("global_", LF_GLOBAL, LF_BUFFER_ATOMIC, 0x30),
   FORMATS("buffer_load_format_", LF_MUBUF, 0x00, LF_BUFFER_LOAD, 0),
   FORMATS("buffer_store_format_", LF_MUBUF, 0x04, LF_BUFFER_STORE, 0),
   FORMATS("tbuffer_load_format_", LF_MTBUF, 0x00, LF_BUFFER_LOAD, 0),
   FORMATS("tbuffer_store_format_", LF_MTBUF, 0x04, LF_BUFFER_STORE, 0),
   FORMATS("buffer_load_format_d16_", LF_MUBUF, 0x80, LF_BUFFER_LOAD, LF_HAS_HALVES),
   FORMATS("buffer_store_format_d16_", LF_MUBUF, 0x84, LF_BUFFER_STORE, LF_HAS_HALVES),
   FORMAT("buffer_load_format_d16_hi_x", LF_MUBUF, 0x26, LF_BUFFER_LOAD, HIGH, 1),
   FORMAT("buffer_store_format_d16_hi_x", LF_MUBUF, 0x27, LF_BUFFER_STORE, HIGH, 1),

   {"ds_read_u8", LF_DS, 0x3a, LF_DS_LOAD, "b", .count = 1},
   {"ds_read_i8", LF_DS, 0x39, LF_DS_LOAD, "B", .count = 1},
   {"ds_read_u16", LF_DS, 0x3c, LF_DS_LOAD, "h", .count = 1},
   {"ds_read_i16", LF_DS, 0x3b, LF_DS_LOAD, "H", .count = 1},
   {"ds_write_b8", LF_DS, 0x1e, LF_DS_STORE, "b", .count = 1},
   {"ds_write_b16", LF_DS, 0x1f, LF_DS_STORE, "h", .count = 1},
   {"ds_read_b32", LF_DS, 0x36, LF_DS_LOAD, "i", .count = 1},
   {"ds_read_b64", LF_DS, 0x76, LF_DS_LOAD, "i", .count = 2},
   {"ds_read_b96", LF_DS, 0xfe, LF_DS_LOAD, "i", .count = 3},
   {"ds_read_b128", LF_DS, 0xff, LF_DS_LOAD, "i", .count = 4},
   {"ds_read2_b32", LF_DS, 0x37, LF_DS_LOAD, "i", 0, LF_IS_PAIR, .count = 1, .argument = 1},
   {"ds_read2_b64", LF_DS, 0x77, LF_DS_LOAD, "i", 0, LF_IS_PAIR, .count = 2, .argument = 2},
   {"ds_read2st64_b32", LF_DS, 0x38, LF_DS_LOAD, "i", 0, LF_IS_PAIR, .count = 1, .argument = 64},
   {"ds_write_b32", LF_DS, 0x0d, LF_DS_STORE, "i", .count = 1},
   {"ds_write_b64", LF_DS, 0x4d, LF_DS_STORE, "i", .count = 2},
   {"ds_write_b96", LF_DS, 0xde, LF_DS_STORE, "i", .count = 3},
   {"ds_write_b128", LF_DS, 0xdf, LF_DS_STORE, "i", .count = 4},
   {"ds_write2_b32", LF_DS, 0x0e, LF_DS_STORE, "i", 0, LF_IS_PAIR, .count = 1, .argument = 1},
   {"ds_write2_b64", LF_DS, 0x4e, LF_DS_STORE, "i", 0, LF_IS_PAIR, .count = 2, .argument = 2},
   {"ds_write2st64_b32", LF_DS, 0x0f, LF_DS_STORE, "i", 0, LF_IS_PAIR, .count = 1, .argument = 64},
   {"ds_add_u32", LF_DS, 0x00, LF_DS_ATOMIC, "-", SpvOpAtomicIAdd, .count = 1},
   {"ds_sub_u32", LF_DS, 0x01, LF_DS_ATOMIC, "-", SpvOpAtomicISub, .count = 1},
   {"ds_min_i32", LF_DS, 0x05, LF_DS_ATOMIC, "-", SpvOpAtomicSMin, .count = 1},
   {"ds_min_u32", LF_DS, 0x07, LF_DS_ATOMIC, "-", SpvOpAtomicUMin, .count = 1},
   {"ds_max_i32", LF_DS, 0x06, LF_DS_ATOMIC, "-", SpvOpAtomicSMax, .count = 1},
   {"ds_max_u32", LF_DS, 0x08, LF_DS_ATOMIC, "-", SpvOpAtomicUMax, .count = 1},
   {"ds_and_b32", LF_DS, 0x09, LF_DS_ATOMIC, "-", SpvOpAtomicAnd, .count = 1},
   {"ds_or_b32", LF_DS, 0x0a, LF_DS_ATOMIC, "-", SpvOpAtomicOr, .count = 1},
   {"ds_xor_b32", LF_DS, 0x0b, LF_DS_ATOMIC, "-", SpvOpAtomicXor, .count = 1},
   {"ds_add_rtn_u32", LF_DS, 0x20, LF_DS_ATOMIC, "i", SpvOpAtomicIAdd, .count = 1},
   {"ds_sub_rtn_u32", LF_DS, 0x21, LF_DS_ATOMIC, "i", SpvOpAtomicISub, .count = 1},
   {"ds_min_rtn_i32", LF_DS, 0x25, LF_DS_ATOMIC, "i", SpvOpAtomicSMin, .count = 1},
   {"ds_min_rtn_u32", LF_DS, 0x27, LF_DS_ATOMIC, "i", SpvOpAtomicUMin, .count = 1},
   {"ds_max_rtn_i32", LF_DS, 0x26, LF_DS_ATOMIC, "i", SpvOpAtomicSMax, .count = 1},
   {"ds_max_rtn_u32", LF_DS, 0x28, LF_DS_ATOMIC, "i", SpvOpAtomicUMax, .count = 1},
   {"ds_and_rtn_b32", LF_DS, 0x29, LF_DS_ATOMIC, "i", SpvOpAtomicAnd, .count = 1},
   {"ds_or_rtn_b32", LF_DS, 0x2a, LF_DS_ATOMIC, "i", SpvOpAtomicOr, .count = 1},
   {"ds_xor_rtn_b32", LF_DS, 0x2b, LF_DS_ATOMIC, "i", SpvOpAtomicXor, .count = 1},
   {"ds_wrxchg_rtn_b32", LF_DS, 0x2d, LF_DS_ATOMIC, "i", SpvOpAtomicExchange, .count = 1},
   {"ds_cmpst_b32", LF_DS, 0x10, LF_DS_ATOMIC, "-", SpvOpAtomicCompareExchange, LF_TAKES_SECOND_DATA, .count = 1},
   {"ds_cmpst_rtn_b32", LF_DS, 0x30, LF_DS_ATOMIC, "i", SpvOpAtomicCompareExchange, LF_TAKES_SECOND_DATA, .count = 1},
   {"ds_write_b8_d16_hi", LF_DS, 0xa0, LF_DS_STORE, "b", 0, HIGH, .count = 1},
   {"ds_write_b16_d16_hi", LF_DS, 0xa1, LF_DS_STORE, "h", 0, HIGH, .count = 1},
   {"ds_read_u8_d16", LF_DS, 0xa2, LF_DS_LOAD, "b", 0, LF_HAS_HALVES, .count = 1},
   {"ds_read_u8_d16_hi", LF_DS, 0xa3, LF_DS_LOAD, "b", 0, HIGH, .count = 1},
   {"ds_read_i8_d16", LF_DS, 0xa4, LF_DS_LOAD, "B", 0, LF_HAS_HALVES, .count = 1},
   {"ds_read_i8_d16_hi", LF_DS, 0xa5, LF_DS_LOAD, "B", 0, HIGH, .count = 1},
   {"ds_read_u16_d16", LF_DS, 0xa6, LF_DS_LOAD, "h", 0, LF_HAS_HALVES, .count = 1},
   {"ds_read_u16_d16_hi", LF_DS, 0xa7, LF_DS_LOAD, "h", 0, HIGH, .count = 1},
   {"ds_read2st64_b64", LF_DS, 0x78, LF_DS_LOAD, "i", 0, LF_IS_PAIR, .count = 2, .argument = 128},
   {"ds_write2st64_b64", LF_DS, 0x4f, LF_DS_STORE, "i", 0, LF_IS_PAIR, .count = 2, .argument = 128},
   {"ds_write_addtid_b32", LF_DS, 0xb0, LF_DS_STORE, "i", 0, LF_HAS_NO_ADDRESS, .count = 1},
   {"ds_read_addtid_b32", LF_DS, 0xb1, LF_DS_LOAD, "i", 0, LF_HAS_NO_ADDRESS, .count = 1},
   {"ds_consume", LF_DS, 0x3d, LF_DS_COUNT, "i", SpvOpAtomicISub, LF_HAS_NO_ADDRESS, .count = 1},
   {"ds_append", LF_DS, 0x3e, LF_DS_COUNT, "i", SpvOpAtomicIAdd, LF_HAS_NO_ADDRESS, .count = 1},
   {"ds_swizzle_b32", LF_DS, 0x35, LF_DS_PERMUTE, "i", .count = 1},
   {"ds_bpermute_b32", LF_DS, 0xb3, LF_DS_PERMUTE, "i", .count = 1, .argument = 1},

   IMAGE("load", 0x00, LF_IMAGE_LOAD, 0),
   IMAGE("load_mip", 0x01, LF_IMAGE_LOAD, LF_IMAGE_LEVEL),
   IMAGE("store", 0x08, LF_IMAGE_STORE, 0),
   IMAGE("store_mip", 0x09, LF_IMAGE_STORE, LF_IMAGE_LEVEL),
   {"image_get_lod", LF_MIMG, 0x60, LF_IMAGE_SAMPLE, "i", SpvOpImageQueryLod},
   ATOMICS("image_", LF_MIMG, LF_IMAGE_ATOMIC, 0x0f),
   FILTERS_BY_LEVEL("sample", 0x20, LF_IMAGE_SAMPLE),
   FILTERS_BY_LEVEL("gather4", 0x40, LF_IMAGE_GATHER),
   FILTERS_BY_GRADIENTS("", 0x22, 0),
   FILTERS_BY_GRADIENTS("_g16", 0xa2, LF_IMAGE_HALF_GRADIENTS),
   {"image_get_resinfo", LF_MIMG, 0x0e, LF_IMAGE_SIZE, "i"},

   {"exp", LF_EXP, 0x00, LF_EXPORT, "-"},
};
/* clang-format on */

const struct lf_rdna_table lf_memory_opcodes = {rows, LF_ARRAY_SIZE(rows)};
