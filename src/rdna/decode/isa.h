/* SPDX-License-Identifier: MIT */

/* RDNA2's instructions, with their encodings' differences taken out. */

#ifndef LF_RDNA_DECODE_ISA_H
#define LF_RDNA_DECODE_ISA_H

#include "rdna/decode/region.h"
#include "spirv/module/grammar.h"

enum lf_rdna_encoding {
   LF_SOP1,
   LF_SOP2,
   LF_SOPK,
   LF_SOPC,
   LF_SOPP,
   LF_SMEM,
   LF_VOP1,
   LF_VOP2,
   LF_VOPC,
   LF_VOP3,
   LF_VOP3P,
   LF_MUBUF,
   LF_MTBUF,
   LF_DS,
   LF_EXP,
   LF_GLOBAL,
   LF_FLAT_SCRATCH,
   LF_MIMG,
   LF_VINTRP,
};

enum lf_rdna_kind {
   LF_S_NOP,
   LF_S_BARRIER,
   LF_S_LOGIC, /* bit by bit, and so also for masks. A move is one */
   LF_S_SAVE_EXEC,
   LF_S_SELECT,
   LF_S_ALU,
   LF_S_COMPARE,
   LF_S_SET_MODE,
   LF_S_LOAD,
   LF_S_GET_PC,

   /* These end a block. */
   LF_S_BRANCH, /* on whether its source, if it has one, is zero */
   LF_S_CALL,
   LF_S_SET_PC, /* a call if it has a destination */
   LF_S_END,

   LF_V_READ_LANE, /* without a second source, the first active one */
   LF_V_WRITE_LANE,

   /* These are only for active lanes. */
   LF_V_ALU,
   LF_V_CARRY,
   LF_V_SELECT,
   LF_V_COUNT_LANES,
   LF_V_COMPARE,
   LF_V_SWAP,
   LF_V_INTERPOLATE,
   LF_DS_PERMUTE,  /* it does not touch LDS */
   LF_BUFFER_LOAD, /* these three are also for global and scratch memory */
   LF_BUFFER_STORE,
   LF_BUFFER_ATOMIC,
   LF_DS_LOAD,
   LF_DS_STORE,
   LF_DS_ATOMIC,
   LF_DS_COUNT, /* adds or subtracts the number of active lanes */
   LF_IMAGE_SIZE,
   LF_IMAGE_LOAD,
   LF_IMAGE_STORE,
   LF_IMAGE_ATOMIC,
   LF_IMAGE_SAMPLE,
   LF_IMAGE_GATHER,
   LF_EXPORT,

   LF_ONLY_NAMED, /* its operands are not decoded */
};

/* A calculation is an opcode of SPIR-V, or one of these. */
enum lf_rdna_calculation {
   LF_CALC_GLSL = 0x10000, /* plus an instruction of GLSL.std.450 */

   /* On integers */
   LF_CALC_ALIGN_BIT = 0x20000, /* the argument shifts the amount left */
   LF_CALC_BIT_CLEAR,
   LF_CALC_BIT_SET,
   LF_CALC_BIT_TEST,
   LF_CALC_DISTANCE,
   LF_CALC_DISTANCES, /* their sum, over parts with the argument's number of bits */
   LF_CALC_DOT,       /* likewise */
   LF_CALC_FIELD_MASK,
   LF_CALC_INSERT,
   LF_CALC_LEADING_ZEROS,
   LF_CALC_LEADING_SIGNS,
   LF_CALC_MEDIAN, /* by the minimum that is the row's `then` */
   LF_CALC_PACK,   /* the argument has a bit for each source whose high half it takes */
   LF_CALC_PACK_CLAMPED,
   LF_CALC_PERMUTE,
   LF_CALC_REPLICATE,
   LF_CALC_SHIFT_ADD,
   LF_CALC_WHOLE_QUADS,

   /* On floats */
   LF_CALC_CLASS,
   LF_CALC_CUBE, /* by the argument: the face, s, t, or twice the major axis */
   LF_CALC_DIVISION_FIXUP,
   LF_CALC_DIVISION_FMA,
   LF_CALC_DIVISION_SCALE,
   LF_CALC_FLOOR_TO_INTEGER, /* with an argument of 1, after adding a half */
   LF_CALC_INSERT_BYTE,
   LF_CALC_MUL_LEGACY, /* plus a third source, if there is one */
   LF_CALC_PACK_HALVES,
   LF_CALC_PACK_NORMALIZED,
   LF_CALC_RECIPROCAL,
};

enum lf_rdna_flags {
   LF_SWAPS = 1 << 0, /* its first two sources */
   LF_INVERTS_SECOND = 1 << 1,
   LF_INVERTS = 1 << 2,
   LF_ACCUMULATES = 1 << 3,  /* its destination is its last source */
   LF_SETS_NONZERO = 1 << 4, /* SCC is whether the result is */
   LF_SETS_CARRY = 1 << 5,
   LF_SETS_OVERFLOW = 1 << 6,
   LF_TAKES_CARRY = 1 << 7,
   LF_SETS_EXEC = 1 << 8,
   LF_IS_SIGNED = 1 << 9,
   LF_HAS_FORMAT = 1 << 10,
   LF_IS_PAIR = 1 << 11, /* of DS accesses, whose offsets count in `argument` elements */
   LF_TAKES_SECOND_DATA = 1 << 12,
   LF_HAS_NO_ADDRESS = 1 << 13,
   LF_MIXES = 1 << 14,    /* op_sel_hi says which sources are halves */
   LF_PERMUTES = 1 << 15, /* op_sel has DPP's two bits */
   LF_INVERTS_FIRST = 1 << 16,
   LF_SAVES_NEW = 1 << 17,  /* the destination gets the new EXEC, not the old */
   LF_HAS_HALVES = 1 << 18, /* D16: a register holds two elements or channels */
   LF_HAS_HIGH_HALF = 1 << 19,
};

/* The `argument` of an image instruction. Its addresses are in this order, with the coordinates
 * before the level.
 */
enum lf_rdna_image_flags {
   LF_IMAGE_OFFSET = 1 << 0,
   LF_IMAGE_BIAS = 1 << 1,
   LF_IMAGE_COMPARES = 1 << 2,
   LF_IMAGE_GRADIENTS = 1 << 3,
   LF_IMAGE_LEVEL = 1 << 4,
   LF_IMAGE_CLAMP = 1 << 5,

   LF_IMAGE_LEVEL_ZERO = 1 << 6,
   LF_IMAGE_HALF_GRADIENTS = 1 << 7,
};

/* `types` has a letter for the destination, or '-', and one for each source:
 *
 *    i   32 bits      f   a float      m   a lane mask      k   a float, as the literal
 *    b, h, u, l    unsigned 8, 16, 24 and 64 bits
 *    B, H, U, L    signed
 *    e, d    a half and a double      j   a half, as the literal      q   128 bits
 *    p, P    a pair of 16-bit integers, and of halves
 *
 * A memory instruction has one letter, for its element, and `count` of those.
 */
struct lf_rdna_op {
   const char *name;
   enum lf_rdna_encoding encoding;
   uint32_t opcode;
   enum lf_rdna_kind kind;
   const char *types;
   uint32_t calculation;
   uint32_t flags;

   /* For a vector instruction, of that result and the last source. For a scalar one, the
    * comparison of the sources that sets SCC.
    */
   uint32_t then;
   uint8_t count, argument;
};

/* The scalar registers have the hardware's numbers, but for SCC. */
enum {
   LF_LAST_SGPR = 105,
   LF_VCC = 106,
   LF_MODE = 121,      /* the float mode. No program can name this or the next */
   LF_DISCARDED = 122, /* for a result that only sets SCC */
   LF_M0 = 124,
   LF_NULL = 125,
   LF_EXEC = 126,
   LF_SCC = 128,
   LF_NUM_SCALARS,

   LF_CONSTANT = 255,
   LF_VGPR = 256,
   LF_NUM_VGPRS = 256,
};

/* The part of a register that SDWA or op_sel selects. */
enum {
   LF_PART_WHOLE,
   LF_PART_BYTE,
   LF_PART_WORD = LF_PART_BYTE + 4,
};

struct lf_rdna_operand {
   uint16_t reg;
   uint8_t size; /* in registers. 0 if there is no such operand */
   char type;
   uint8_t part;
   bool extends_sign, keeps_rest, is_absolute, is_negated;
   uint8_t high_part; /* of a pair, whose low half is `part` */
   bool is_high_negated;
   uint64_t value; /* of a constant */
};

/* The sources of a memory instruction. */
enum {
   LF_FROM_RESOURCE,
   LF_FROM_OFFSET, /* scalar */
   LF_FROM_ADDRESS,
   LF_FROM_DATA,
   LF_FROM_SECOND_DATA = LF_FROM_OFFSET, /* of DS */
   LF_FROM_SAMPLER = LF_FROM_OFFSET,
   LF_FROM_M0 = LF_FROM_RESOURCE, /* of DS without an address */
   LF_NUM_SOURCES = 4,
};

/* Where the first source comes from, if it is another lane's. */
struct lf_rdna_dpp {
   enum {
      LF_DPP_NONE,
      LF_DPP_16,
      LF_DPP_8
   } form : 8;
   uint8_t row_mask : 4, bank_mask : 4;
   bool reads_zero, reads_inactive; /* bound_ctrl and fi */
   uint32_t control;
};

enum lf_rdna_dimension {
   LF_DIM_1D,
   LF_DIM_2D,
   LF_DIM_3D,
   LF_DIM_CUBE,
   LF_DIM_1D_ARRAY,
   LF_DIM_2D_ARRAY,
   LF_DIM_2D_SAMPLES,
   LF_DIM_2D_ARRAY_SAMPLES,
};

/* Where an export goes. Those below the first are colours. */
enum {
   LF_TARGET_DEPTH = 8,
   LF_TARGET_NULL,
   LF_TARGET_POSITION = 12,
   LF_TARGET_PARAMETER = 32,
   LF_NUM_TARGETS = 64,
};

#define LF_MAX_IMAGE_ADDRESSES 13

struct lf_rdna_image {
   uint8_t dimension, channel_mask;
   uint8_t num_coordinates, num_gradients; /* the second is for one direction */
   bool is_unnormalized, has_half_addresses, has_half_data;
   uint8_t num_addresses, addresses[LF_MAX_IMAGE_ADDRESSES]; /* VGPRs, counted from v0 */
};

struct lf_rdna_instr {
   const struct lf_rdna_op *op;
   uint64_t address;
   uint32_t length; /* in bytes */

   struct lf_rdna_operand result, carry, sources[LF_NUM_SOURCES];
   bool clamps;
   uint8_t scale; /* OMOD */

   int32_t offset; /* of a branch from its end, or in memory */
   uint32_t second_offset;
   bool has_index, has_offset;
   bool is_coherent; /* GLC, which has an atomic return the old value */
   bool has_status;  /* TFE: the result's last register says whether memory was resident */
   uint8_t format;
   uint8_t target, channel; /* of an export, or the attribute that is interpolated */
   uint8_t enabled;         /* an export's channels */
   bool is_compressed, has_valid_mask;
   uint16_t immediate; /* of SOPP and SOPK */

   struct lf_rdna_dpp dpp;
   struct lf_rdna_image image;
};

/* `offset` is a multiple of 4. Fails unless it is a whole instruction that we translate. */
struct lf_rdna_instr lf_rdna_decode(struct lf_context *ctx, const struct lf_rdna_region *code,
                                    uint64_t offset, uint32_t wave_size);

/* The same for the simulator. It takes both tables, and all modifiers. */
struct lf_rdna_instr lf_rdna_decode_any(struct lf_context *ctx, const struct lf_rdna_region *code,
                                        uint64_t offset, uint32_t wave_size);

/* Names the instruction and its address, and then the cause. */
const char *lf_rdna_remark(struct lf_context *ctx, const struct lf_rdna_instr *instr,
                           const char *text);
_Noreturn void lf_rdna_refuse(struct lf_context *ctx, const struct lf_rdna_instr *instr,
                              const char *cause);

static inline bool
lf_is_scalar(const struct lf_rdna_operand *operand)
{
   return operand->size && operand->reg < LF_NUM_SCALARS;
}

static inline bool
lf_is_vgpr(const struct lf_rdna_operand *operand)
{
   return operand->size && operand->reg >= LF_VGPR;
}

static inline bool
lf_is_exec(const struct lf_rdna_operand *operand)
{
   return lf_is_scalar(operand) && operand->reg <= LF_EXEC + 1 &&
          operand->reg + operand->size > LF_EXEC;
}

static inline bool
lf_writes_exec(const struct lf_rdna_instr *instr)
{
   return lf_is_exec(&instr->result) || lf_is_exec(&instr->carry) ||
          instr->op->kind == LF_S_SAVE_EXEC;
}

static inline bool
lf_is_image(enum lf_rdna_kind kind)
{
   return kind >= LF_IMAGE_SIZE && kind <= LF_IMAGE_GATHER;
}

/* Whether it takes its level from the differences between the lanes of a quad. */
static inline bool
lf_takes_derivatives(const struct lf_rdna_op *op)
{
   return (op->kind == LF_IMAGE_SAMPLE || op->kind == LF_IMAGE_GATHER) &&
          !(op->argument & (LF_IMAGE_GRADIENTS | LF_IMAGE_LEVEL | LF_IMAGE_LEVEL_ZERO));
}

/* Whether a lane's result may come from another lane's VGPRs. */
static inline bool
lf_crosses_lanes(const struct lf_rdna_instr *instr)
{
   return instr->dpp.form || instr->op->flags & LF_PERMUTES || instr->op->kind == LF_DS_PERMUTE ||
          instr->op->kind == LF_DS_COUNT || lf_takes_derivatives(instr->op);
}

static inline bool
lf_is_vector_copy(const struct lf_rdna_instr *instr)
{
   const struct lf_rdna_op *op = instr->op;
   return op->kind == LF_V_ALU && op->calculation == SpvOpCopyObject && !op->flags &&
          op->types[0] == 'i' && lf_is_vgpr(&instr->sources[0]) && !instr->dpp.form &&
          !instr->result.part && !instr->sources[0].part;
}

/* Whether it leaves some of an active lane's result registers as they were. */
static inline bool
lf_keeps_result(const struct lf_rdna_instr *instr)
{
   const struct lf_rdna_operand *result = &instr->result;
   return (result->part ? result->keeps_rest : result->type == 'h' || result->type == 'e') ||
          instr->op->flags & LF_HAS_HALVES || instr->image.has_half_data ||
          ((instr->dpp.form || instr->op->flags & LF_PERMUTES) &&
           !(instr->dpp.reads_zero &&
             (!instr->dpp.form || (instr->dpp.row_mask & instr->dpp.bank_mask) == 0xf)));
}

#define LF_MAX_READS 40

/* Lists the registers that its sources name. EXEC and SCC are left out where they are implied. */
uint32_t lf_rdna_list_sources(const struct lf_rdna_instr *instr, uint16_t registers[LF_MAX_READS]);

/* The same, and then those of a result whose old value matters. */
uint32_t lf_rdna_list_reads(const struct lf_rdna_instr *instr, uint16_t registers[LF_MAX_READS]);

/* Where scalar logic puts what it has worked out. */
static inline struct lf_rdna_operand
lf_rdna_logic_result(const struct lf_rdna_instr *instr)
{
   const uint16_t reg = instr->op->kind == LF_S_SAVE_EXEC ? LF_EXEC
                        : lf_is_scalar(&instr->result)    ? instr->result.reg
                                                          : LF_DISCARDED;
   return (struct lf_rdna_operand){reg, instr->result.size, instr->result.type};
}

static inline bool
lf_writes_scc(const struct lf_rdna_op *op)
{
   return op->kind == LF_S_COMPARE || (op->kind == LF_S_ALU && op->then) ||
          (op->kind < LF_V_READ_LANE &&
           op->flags & (LF_SETS_NONZERO | LF_SETS_CARRY | LF_SETS_OVERFLOW));
}

#endif
