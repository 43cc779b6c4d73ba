/* SPDX-License-Identifier: MIT */

/* The instructions that are decoded but not translated. A row gives only the shape of the operands.
 * With those of opcodes.c, these are all that ACO makes for compute shaders on RDNA2.
 */

#include "rdna/decode/isa.h"

/* clang-format off */
#define SCALAR(name, encoding, opcode, types) {name, encoding, opcode, LF_S_ALU, types}
#define VECTOR(name, encoding, opcode, types) {name, encoding, opcode, LF_V_ALU, types}
#define NAMED(name, encoding, opcode)         {name, encoding, opcode, LF_ONLY_NAMED, "-"}

#define COMPARE(name, opcode, types) \
   {"v_cmp_" name, LF_VOPC, opcode, LF_V_COMPARE, types}, \
   {"v_cmpx_" name, LF_VOPC, (opcode) + 0x10, LF_V_COMPARE, types, 0, LF_SETS_EXEC}

/* `low` and `high` are the opcodes of `f` and `u`. */
#define FLOAT_COMPARES(suffix, low, high, types) \
   COMPARE("lt" suffix, (low) + 1, types),   COMPARE("eq" suffix, (low) + 2, types), \
   COMPARE("le" suffix, (low) + 3, types),   COMPARE("gt" suffix, (low) + 4, types), \
   COMPARE("lg" suffix, (low) + 5, types),   COMPARE("ge" suffix, (low) + 6, types), \
   COMPARE("o" suffix, (low) + 7, types),    COMPARE("u" suffix, (high) + 0, types), \
   COMPARE("nge" suffix, (high) + 1, types), COMPARE("nlg" suffix, (high) + 2, types), \
   COMPARE("ngt" suffix, (high) + 3, types), COMPARE("nle" suffix, (high) + 4, types), \
   COMPARE("neq" suffix, (high) + 5, types), COMPARE("nlt" suffix, (high) + 6, types)

#define LOAD(name, encoding, opcode, size)  {name, encoding, opcode, LF_BUFFER_LOAD, "i", .count = (size)}
#define STORE(name, encoding, opcode, size) {name, encoding, opcode, LF_BUFFER_STORE, "i", .count = (size)}
#define ATOMIC(name, encoding, opcode, types, size) \
   {name, encoding, opcode, LF_BUFFER_ATOMIC, types, .count = (size)}

#define WHOLE_ACCESSES(stem, encoding) \
   LOAD(stem "load_ubyte", encoding, 0x08, 1),     LOAD(stem "load_sbyte", encoding, 0x09, 1), \
   LOAD(stem "load_ushort", encoding, 0x0a, 1),    LOAD(stem "load_sshort", encoding, 0x0b, 1), \
   LOAD(stem "load_dword", encoding, 0x0c, 1),     LOAD(stem "load_dwordx2", encoding, 0x0d, 2), \
   LOAD(stem "load_dwordx4", encoding, 0x0e, 4),   LOAD(stem "load_dwordx3", encoding, 0x0f, 3), \
   STORE(stem "store_byte", encoding, 0x18, 1),    STORE(stem "store_short", encoding, 0x1a, 1), \
   STORE(stem "store_dword", encoding, 0x1c, 1),   STORE(stem "store_dwordx2", encoding, 0x1d, 2), \
   STORE(stem "store_dwordx4", encoding, 0x1e, 4), STORE(stem "store_dwordx3", encoding, 0x1f, 3)

#define HALF_ACCESSES(stem, encoding) \
   STORE(stem "store_byte_d16_hi", encoding, 0x19, 1), STORE(stem "store_short_d16_hi", encoding, 0x1b, 1), \
   LOAD(stem "load_ubyte_d16", encoding, 0x20, 1),     LOAD(stem "load_ubyte_d16_hi", encoding, 0x21, 1), \
   LOAD(stem "load_sbyte_d16", encoding, 0x22, 1),     LOAD(stem "load_sbyte_d16_hi", encoding, 0x23, 1), \
   LOAD(stem "load_short_d16", encoding, 0x24, 1),     LOAD(stem "load_short_d16_hi", encoding, 0x25, 1)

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

#define IMAGE(name, opcode, kind, flags) {"image_" name, LF_MIMG, opcode, kind, "i", .argument = (flags)}
#define IMAGE_ATOMIC(name, opcode, flags) {"image_atomic_" name, LF_MIMG, opcode, LF_IMAGE_ATOMIC, "i", 0, flags}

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

const struct lf_rdna_op lf_rdna_other_ops[] = {
   /* Scalar */
   SCALAR("s_wqm_b32", LF_SOP1, 0x09, "ii"),
   SCALAR("s_wqm_b64", LF_SOP1, 0x0a, "ll"),
   SCALAR("s_brev_b64", LF_SOP1, 0x0c, "ll"),
   SCALAR("s_bcnt0_i32_b32", LF_SOP1, 0x0d, "ii"),
   SCALAR("s_bcnt0_i32_b64", LF_SOP1, 0x0e, "il"),
   SCALAR("s_ff0_i32_b32", LF_SOP1, 0x11, "ii"),
   SCALAR("s_ff0_i32_b64", LF_SOP1, 0x12, "il"),
   SCALAR("s_flbit_i32_b64", LF_SOP1, 0x16, "il"),
   SCALAR("s_flbit_i32_i64", LF_SOP1, 0x18, "iL"),
   SCALAR("s_bitreplicate_b64_b32", LF_SOP1, 0x3b, "li"),
   SCALAR("s_bfm_b64", LF_SOP2, 0x25, "lii"),
   SCALAR("s_bfe_u64", LF_SOP2, 0x29, "lli"),
   SCALAR("s_bfe_i64", LF_SOP2, 0x2a, "lLi"),
   SCALAR("s_absdiff_i32", LF_SOP2, 0x2c, "iii"),
   SCALAR("s_pack_lh_b32_b16", LF_SOP2, 0x33, "iii"),
   SCALAR("s_pack_hh_b32_b16", LF_SOP2, 0x34, "iii"),
   SCALAR("s_bitcmp0_b64", LF_SOPC, 0x0e, "-li"),
   SCALAR("s_bitcmp1_b64", LF_SOPC, 0x0f, "-li"),
   SCALAR("s_cmovk_i32", LF_SOPK, 0x02, "iiH"),
   SCALAR("s_setreg_b32", LF_SOPK, 0x13, "-ih"),
   SCALAR("s_setreg_imm32_b32", LF_SOPK, 0x15, "-k"),
   {"s_bitset0_b64", LF_SOP1, 0x1c, LF_S_ALU, "lil", 0, LF_ACCUMULATES},
   {"s_bitset1_b64", LF_SOP1, 0x1e, LF_S_ALU, "lil", 0, LF_ACCUMULATES},
   {"s_orn2_saveexec_b32", LF_SOP1, 0x40, LF_S_SAVE_EXEC, "ii"},
   {"s_orn2_saveexec_b64", LF_SOP1, 0x28, LF_S_SAVE_EXEC, "ll"},
   {"s_andn1_wrexec_b32", LF_SOP1, 0x46, LF_S_SAVE_EXEC, "ii"},
   {"s_andn1_wrexec_b64", LF_SOP1, 0x39, LF_S_SAVE_EXEC, "ll"},
   {"s_andn2_wrexec_b32", LF_SOP1, 0x47, LF_S_SAVE_EXEC, "ii"},
   {"s_andn2_wrexec_b64", LF_SOP1, 0x3a, LF_S_SAVE_EXEC, "ll"},
   {"s_code_end", LF_SOPP, 0x1f, LF_S_NOP, "-"},
   {"s_round_mode", LF_SOPP, 0x24, LF_S_NOP, "-"},
   {"s_denorm_mode", LF_SOPP, 0x25, LF_S_NOP, "-"},
   {"s_gl1_inv", LF_SMEM, 0x1f, LF_S_NOP, "-"},

   /* Vector integers */
   VECTOR("v_swap_b32", LF_VOP1, 0x65, "ii"),
   VECTOR("v_lerp_u8", LF_VOP3, 0x14d, "iiii"),
   VECTOR("v_alignbyte_b32", LF_VOP3, 0x14f, "iiii"),
   VECTOR("v_sad_u8", LF_VOP3, 0x15a, "iiii"),
   VECTOR("v_sad_u32", LF_VOP3, 0x15d, "iiii"),
   VECTOR("v_msad_u8", LF_VOP3, 0x171, "iiii"),
   VECTOR("v_mqsad_u32_u8", LF_VOP3, 0x175, "qliq"),
   VECTOR("v_add_nc_i16", LF_VOP3, 0x30d, "hhh"),
   VECTOR("v_sub_nc_i16", LF_VOP3, 0x30e, "hhh"),
   VECTOR("v_min3_i16", LF_VOP3, 0x352, "hhhh"),
   VECTOR("v_min3_u16", LF_VOP3, 0x353, "hhhh"),
   VECTOR("v_max3_i16", LF_VOP3, 0x355, "hhhh"),
   VECTOR("v_max3_u16", LF_VOP3, 0x356, "hhhh"),
   VECTOR("v_med3_i16", LF_VOP3, 0x358, "hhhh"),
   VECTOR("v_med3_u16", LF_VOP3, 0x359, "hhhh"),
   VECTOR("v_mad_i16", LF_VOP3, 0x35e, "hhhh"),
   VECTOR("v_cvt_pk_u16_u32", LF_VOP3, 0x36a, "iii"),
   VECTOR("v_cvt_pk_i16_i32", LF_VOP3, 0x36b, "iii"),
   VECTOR("v_mad_u32_u16", LF_VOP3, 0x373, "ihhi"),
   VECTOR("v_mad_i32_i16", LF_VOP3, 0x375, "ihhi"),
   {"v_permlane16_b32", LF_VOP3, 0x377, LF_V_ALU, "iiii", 0, LF_PERMUTES},
   {"v_permlanex16_b32", LF_VOP3, 0x378, LF_V_ALU, "iiii", 0, LF_PERMUTES},

   /* Floats */
   {"v_fmac_legacy_f32", LF_VOP2, 0x06, LF_V_ALU, "ffff", 0, LF_ACCUMULATES},
   VECTOR("v_fma_legacy_f32", LF_VOP3, 0x140, "ffff"),
   VECTOR("v_cubeid_f32", LF_VOP3, 0x144, "ffff"),
   VECTOR("v_cubesc_f32", LF_VOP3, 0x145, "ffff"),
   VECTOR("v_cubetc_f32", LF_VOP3, 0x146, "ffff"),
   VECTOR("v_cubema_f32", LF_VOP3, 0x147, "ffff"),
   VECTOR("v_cvt_rpi_i32_f32", LF_VOP1, 0x0c, "if"),
   VECTOR("v_cvt_flr_i32_f32", LF_VOP1, 0x0d, "if"),
   VECTOR("v_cvt_pk_u8_f32", LF_VOP3, 0x15e, "ifii"),
   VECTOR("v_cvt_pknorm_i16_f32", LF_VOP3, 0x368, "iff"),
   VECTOR("v_cvt_pknorm_u16_f32", LF_VOP3, 0x369, "iff"),
   COMPARE("class_f32", 0x88, "mfi"),

   /* Halves */
   VECTOR("v_cvt_f16_f32", LF_VOP1, 0x0a, "ef"),
   VECTOR("v_cvt_f32_f16", LF_VOP1, 0x0b, "fe"),
   VECTOR("v_cvt_f16_u16", LF_VOP1, 0x50, "eh"),
   VECTOR("v_cvt_f16_i16", LF_VOP1, 0x51, "eh"),
   VECTOR("v_cvt_u16_f16", LF_VOP1, 0x52, "he"),
   VECTOR("v_cvt_i16_f16", LF_VOP1, 0x53, "he"),
   VECTOR("v_rcp_f16", LF_VOP1, 0x54, "ee"),
   VECTOR("v_sqrt_f16", LF_VOP1, 0x55, "ee"),
   VECTOR("v_rsq_f16", LF_VOP1, 0x56, "ee"),
   VECTOR("v_log_f16", LF_VOP1, 0x57, "ee"),
   VECTOR("v_exp_f16", LF_VOP1, 0x58, "ee"),
   VECTOR("v_frexp_mant_f16", LF_VOP1, 0x59, "ee"),
   VECTOR("v_frexp_exp_i16_f16", LF_VOP1, 0x5a, "he"),
   VECTOR("v_floor_f16", LF_VOP1, 0x5b, "ee"),
   VECTOR("v_ceil_f16", LF_VOP1, 0x5c, "ee"),
   VECTOR("v_trunc_f16", LF_VOP1, 0x5d, "ee"),
   VECTOR("v_rndne_f16", LF_VOP1, 0x5e, "ee"),
   VECTOR("v_fract_f16", LF_VOP1, 0x5f, "ee"),
   VECTOR("v_sin_f16", LF_VOP1, 0x60, "ee"),
   VECTOR("v_cos_f16", LF_VOP1, 0x61, "ee"),
   VECTOR("v_cvt_pkrtz_f16_f32", LF_VOP2, 0x2f, "iff"),
   VECTOR("v_add_f16", LF_VOP2, 0x32, "eee"),
   VECTOR("v_sub_f16", LF_VOP2, 0x33, "eee"),
   VECTOR("v_subrev_f16", LF_VOP2, 0x34, "eee"),
   VECTOR("v_mul_f16", LF_VOP2, 0x35, "eee"),
   {"v_fmac_f16", LF_VOP2, 0x36, LF_V_ALU, "eeee", 0, LF_ACCUMULATES},
   VECTOR("v_fmamk_f16", LF_VOP2, 0x37, "eeje"),
   VECTOR("v_fmaak_f16", LF_VOP2, 0x38, "eeej"),
   VECTOR("v_max_f16", LF_VOP2, 0x39, "eee"),
   VECTOR("v_min_f16", LF_VOP2, 0x3a, "eee"),
   VECTOR("v_ldexp_f16", LF_VOP2, 0x3b, "eeh"),
   VECTOR("v_pack_b32_f16", LF_VOP3, 0x311, "iee"),
   VECTOR("v_cvt_pknorm_i16_f16", LF_VOP3, 0x312, "iee"),
   VECTOR("v_cvt_pknorm_u16_f16", LF_VOP3, 0x313, "iee"),
   VECTOR("v_fma_f16", LF_VOP3, 0x34b, "eeee"),
   VECTOR("v_min3_f16", LF_VOP3, 0x351, "eeee"),
   VECTOR("v_max3_f16", LF_VOP3, 0x354, "eeee"),
   VECTOR("v_med3_f16", LF_VOP3, 0x357, "eeee"),
   FLOAT_COMPARES("_f16", 0xc8, 0xe8, "mee"),
   COMPARE("class_f16", 0x8f, "meh"),

   /* Doubles */
   VECTOR("v_cvt_i32_f64", LF_VOP1, 0x03, "id"),
   VECTOR("v_cvt_f64_i32", LF_VOP1, 0x04, "di"),
   VECTOR("v_cvt_f32_f64", LF_VOP1, 0x0f, "fd"),
   VECTOR("v_cvt_f64_f32", LF_VOP1, 0x10, "df"),
   VECTOR("v_cvt_u32_f64", LF_VOP1, 0x15, "id"),
   VECTOR("v_cvt_f64_u32", LF_VOP1, 0x16, "di"),
   VECTOR("v_trunc_f64", LF_VOP1, 0x17, "dd"),
   VECTOR("v_ceil_f64", LF_VOP1, 0x18, "dd"),
   VECTOR("v_rndne_f64", LF_VOP1, 0x19, "dd"),
   VECTOR("v_floor_f64", LF_VOP1, 0x1a, "dd"),
   VECTOR("v_rcp_f64", LF_VOP1, 0x2f, "dd"),
   VECTOR("v_rsq_f64", LF_VOP1, 0x31, "dd"),
   VECTOR("v_sqrt_f64", LF_VOP1, 0x34, "dd"),
   VECTOR("v_frexp_exp_i32_f64", LF_VOP1, 0x3c, "id"),
   VECTOR("v_frexp_mant_f64", LF_VOP1, 0x3d, "dd"),
   VECTOR("v_fract_f64", LF_VOP1, 0x3e, "dd"),
   VECTOR("v_fma_f64", LF_VOP3, 0x14c, "dddd"),
   VECTOR("v_add_f64", LF_VOP3, 0x164, "ddd"),
   VECTOR("v_mul_f64", LF_VOP3, 0x165, "ddd"),
   VECTOR("v_min_f64", LF_VOP3, 0x166, "ddd"),
   VECTOR("v_max_f64", LF_VOP3, 0x167, "ddd"),
   VECTOR("v_ldexp_f64", LF_VOP3, 0x168, "ddi"),
   FLOAT_COMPARES("_f64", 0x20, 0x28, "mdd"),
   COMPARE("class_f64", 0xa8, "mdi"),

   /* Packed and mixed. The argument is the half that a mixed one writes. */
   VECTOR("v_pk_mad_i16", LF_VOP3P, 0x00, "pppp"),
   VECTOR("v_pk_mul_lo_u16", LF_VOP3P, 0x01, "ppp"),
   VECTOR("v_pk_add_i16", LF_VOP3P, 0x02, "ppp"),
   VECTOR("v_pk_sub_i16", LF_VOP3P, 0x03, "ppp"),
   VECTOR("v_pk_lshlrev_b16", LF_VOP3P, 0x04, "ppp"),
   VECTOR("v_pk_lshrrev_b16", LF_VOP3P, 0x05, "ppp"),
   VECTOR("v_pk_ashrrev_i16", LF_VOP3P, 0x06, "ppp"),
   VECTOR("v_pk_max_i16", LF_VOP3P, 0x07, "ppp"),
   VECTOR("v_pk_min_i16", LF_VOP3P, 0x08, "ppp"),
   VECTOR("v_pk_mad_u16", LF_VOP3P, 0x09, "pppp"),
   VECTOR("v_pk_add_u16", LF_VOP3P, 0x0a, "ppp"),
   VECTOR("v_pk_sub_u16", LF_VOP3P, 0x0b, "ppp"),
   VECTOR("v_pk_max_u16", LF_VOP3P, 0x0c, "ppp"),
   VECTOR("v_pk_min_u16", LF_VOP3P, 0x0d, "ppp"),
   VECTOR("v_pk_fma_f16", LF_VOP3P, 0x0e, "PPPP"),
   VECTOR("v_pk_add_f16", LF_VOP3P, 0x0f, "PPP"),
   VECTOR("v_pk_mul_f16", LF_VOP3P, 0x10, "PPP"),
   VECTOR("v_pk_min_f16", LF_VOP3P, 0x11, "PPP"),
   VECTOR("v_pk_max_f16", LF_VOP3P, 0x12, "PPP"),
   {"v_pk_fmac_f16", LF_VOP2, 0x3c, LF_V_ALU, "PPPP", 0, LF_ACCUMULATES},
   VECTOR("v_dot2_f32_f16", LF_VOP3P, 0x13, "fPPf"),
   VECTOR("v_dot2_i32_i16", LF_VOP3P, 0x14, "ippi"),
   VECTOR("v_dot2_u32_u16", LF_VOP3P, 0x15, "ippi"),
   VECTOR("v_dot4_i32_i8", LF_VOP3P, 0x16, "iiii"),
   VECTOR("v_dot4_u32_u8", LF_VOP3P, 0x17, "iiii"),
   {"v_dot2c_f32_f16", LF_VOP2, 0x02, LF_V_ALU, "fPPf", 0, LF_ACCUMULATES},
   {"v_dot4c_i32_i8", LF_VOP2, 0x0d, LF_V_ALU, "iiii", 0, LF_ACCUMULATES},
   {"v_fma_mix_f32", LF_VOP3P, 0x20, LF_V_ALU, "ffff", 0, LF_MIXES},
   {"v_fma_mixlo_f16", LF_VOP3P, 0x21, LF_V_ALU, "efff", 0, LF_MIXES},
   {"v_fma_mixhi_f16", LF_VOP3P, 0x22, LF_V_ALU, "efff", 0, LF_MIXES, .argument = 1},

   /* Buffers, global memory and scratch memory */
   HALF_ACCESSES("buffer_", LF_MUBUF),
   LOAD("buffer_load_format_d16_hi_x", LF_MUBUF, 0x26, 1),
   STORE("buffer_store_format_d16_hi_x", LF_MUBUF, 0x27, 1),
   LOAD("buffer_load_format_d16_x", LF_MUBUF, 0x80, 1),
   LOAD("buffer_load_format_d16_xy", LF_MUBUF, 0x81, 1),
   LOAD("buffer_load_format_d16_xyz", LF_MUBUF, 0x82, 2),
   LOAD("buffer_load_format_d16_xyzw", LF_MUBUF, 0x83, 2),
   STORE("buffer_store_format_d16_x", LF_MUBUF, 0x84, 1),
   STORE("buffer_store_format_d16_xy", LF_MUBUF, 0x85, 1),
   STORE("buffer_store_format_d16_xyz", LF_MUBUF, 0x86, 2),
   STORE("buffer_store_format_d16_xyzw", LF_MUBUF, 0x87, 2),
   FURTHER_ATOMICS("buffer_atomic_", "", LF_MUBUF, 0x30, "i", 1),
   BASIC_ATOMICS("buffer_atomic_", "_x2", LF_MUBUF, 0x50, "l", 2),
   FURTHER_ATOMICS("buffer_atomic_", "_x2", LF_MUBUF, 0x50, "l", 2),
   WHOLE_ACCESSES("global_", LF_GLOBAL),
   HALF_ACCESSES("global_", LF_GLOBAL),
   BASIC_ATOMICS("global_atomic_", "", LF_GLOBAL, 0x30, "i", 1),
   FURTHER_ATOMICS("global_atomic_", "", LF_GLOBAL, 0x30, "i", 1),
   BASIC_ATOMICS("global_atomic_", "_x2", LF_GLOBAL, 0x50, "l", 2),
   FURTHER_ATOMICS("global_atomic_", "_x2", LF_GLOBAL, 0x50, "l", 2),
   WHOLE_ACCESSES("scratch_", LF_FLAT_SCRATCH),
   HALF_ACCESSES("scratch_", LF_FLAT_SCRATCH),

   /* LDS */
   {"ds_write_b8_d16_hi", LF_DS, 0xa0, LF_DS_STORE, "i", .count = 1},
   {"ds_write_b16_d16_hi", LF_DS, 0xa1, LF_DS_STORE, "i", .count = 1},
   {"ds_read_u8_d16", LF_DS, 0xa2, LF_DS_LOAD, "i", .count = 1},
   {"ds_read_u8_d16_hi", LF_DS, 0xa3, LF_DS_LOAD, "i", .count = 1},
   {"ds_read_i8_d16", LF_DS, 0xa4, LF_DS_LOAD, "i", .count = 1},
   {"ds_read_i8_d16_hi", LF_DS, 0xa5, LF_DS_LOAD, "i", .count = 1},
   {"ds_read_u16_d16", LF_DS, 0xa6, LF_DS_LOAD, "i", .count = 1},
   {"ds_read_u16_d16_hi", LF_DS, 0xa7, LF_DS_LOAD, "i", .count = 1},
   {"ds_read2st64_b64", LF_DS, 0x78, LF_DS_LOAD, "i", 0, LF_IS_PAIR, .count = 2, .argument = 128},
   {"ds_write2st64_b64", LF_DS, 0x4f, LF_DS_STORE, "i", 0, LF_IS_PAIR, .count = 2, .argument = 128},
   DS_ATOMIC("inc", "_u32", 0x03, 1, 0),
   DS_ATOMIC("dec", "_u32", 0x04, 1, 0),
   DS_ATOMIC("cmpst", "_b32", 0x10, 1, LF_TAKES_SECOND_DATA),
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
   {"ds_consume", LF_DS, 0x3d, LF_DS_LOAD, "i", 0, LF_HAS_NO_ADDRESS, .count = 1},
   {"ds_append", LF_DS, 0x3e, LF_DS_LOAD, "i", 0, LF_HAS_NO_ADDRESS, .count = 1},
   {"ds_write_addtid_b32", LF_DS, 0xb0, LF_DS_STORE, "i", 0, LF_HAS_NO_ADDRESS, .count = 1},
   {"ds_read_addtid_b32", LF_DS, 0xb1, LF_DS_LOAD, "i", 0, LF_HAS_NO_ADDRESS, .count = 1},
   {"ds_swizzle_b32", LF_DS, 0x35, LF_DS_LOAD, "i", .count = 1},
   {"ds_bpermute_b32", LF_DS, 0xb3, LF_DS_ATOMIC, "i", .count = 1},

   /* Images */
   IMAGE("load", 0x00, LF_IMAGE_LOAD, 0),
   IMAGE("load_mip", 0x01, LF_IMAGE_LOAD, LF_IMAGE_LEVEL),
   IMAGE("store", 0x08, LF_IMAGE_STORE, 0),
   IMAGE("store_mip", 0x09, LF_IMAGE_STORE, LF_IMAGE_LEVEL),
   IMAGE("get_lod", 0x60, LF_IMAGE_SAMPLE, 0),
   IMAGE_ATOMIC("swap", 0x0f, 0),
   IMAGE_ATOMIC("cmpswap", 0x10, LF_TAKES_SECOND_DATA),
   IMAGE_ATOMIC("add", 0x11, 0),
   IMAGE_ATOMIC("sub", 0x12, 0),
   IMAGE_ATOMIC("smin", 0x14, 0),
   IMAGE_ATOMIC("umin", 0x15, 0),
   IMAGE_ATOMIC("smax", 0x16, 0),
   IMAGE_ATOMIC("umax", 0x17, 0),
   IMAGE_ATOMIC("and", 0x18, 0),
   IMAGE_ATOMIC("or", 0x19, 0),
   IMAGE_ATOMIC("xor", 0x1a, 0),
   IMAGE_ATOMIC("inc", 0x1b, 0),
   IMAGE_ATOMIC("dec", 0x1c, 0),
   IMAGE_ATOMIC("fcmpswap", 0x1d, LF_TAKES_SECOND_DATA),
   IMAGE_ATOMIC("fmin", 0x1e, 0),
   IMAGE_ATOMIC("fmax", 0x1f, 0),
   FILTERS_BY_LEVEL("sample", 0x20, LF_IMAGE_SAMPLE),
   FILTERS_BY_LEVEL("gather4", 0x40, LF_IMAGE_GATHER),
   FILTERS_BY_GRADIENTS("", 0x22, 0),
   FILTERS_BY_GRADIENTS("_g16", 0xa2, LF_IMAGE_HALF_GRADIENTS),

   /* Clocks, traps, messages and rays are known by name, so that a refusal can give it. */
   NAMED("s_getreg_b32", LF_SOPK, 0x12),
   NAMED("s_memtime", LF_SMEM, 0x24),
   NAMED("s_memrealtime", LF_SMEM, 0x25),
   NAMED("s_sethalt", LF_SOPP, 0x0d),
   NAMED("s_sendmsg", LF_SOPP, 0x10),
   NAMED("s_trap", LF_SOPP, 0x12),
   NAMED("s_ttracedata", LF_SOPP, 0x16),
   NAMED("image_get_resinfo", LF_MIMG, 0x0e),
   NAMED("image_msaa_load", LF_MIMG, 0x80),
   NAMED("image_bvh_intersect_ray", LF_MIMG, 0xe6),
   NAMED("image_bvh64_intersect_ray", LF_MIMG, 0xe7),
};
/* clang-format on */

const uint32_t lf_rdna_num_other_ops = LF_ARRAY_SIZE(lf_rdna_other_ops);
