/* SPDX-License-Identifier: MIT */

#include <inttypes.h>
#include <string.h>

#include "rdna/decode/rows.h"

/* Operand codes. */
enum {
   FIRST_INTEGER = 128,
   FIRST_NEGATIVE = 193,
   LAST_INTEGER = 208,
   CODE_DPP8 = 233,
   CODE_DPP8_OF_INACTIVE = 234,
   FIRST_FLOAT = 240,
   LAST_FLOAT = 248,
   CODE_SDWA = 249,
   CODE_DPP16 = 250,
   CODE_SCC = 253,
   CODE_LITERAL = 255,
};

/* Where VOP3 has the opcodes of the short encodings. */
enum {
   VOP3_OF_VOP2 = 0x100,
   VOP3_OF_VOP1 = 0x180,
   VOP3_END_OF_VOP1 = 0x200,
};

struct form {
   const char *name;
   uint32_t mask, bits;
   enum lf_rdna_encoding encoding;
   uint8_t num_words, opcode_shift, opcode_bits;
};

/* The first that matches counts. One without words is not decoded. */
static const struct form forms[] = {
   {"SOP1", 0xff800000, 0xbe800000, LF_SOP1, 1, 8, 8},
   {"SOPC", 0xff800000, 0xbf000000, LF_SOPC, 1, 16, 7},
   {"SOPP", 0xff800000, 0xbf800000, LF_SOPP, 1, 16, 7},
   {"SOPK", 0xf0000000, 0xb0000000, LF_SOPK, 1, 23, 5},
   {"SOP2", 0xc0000000, 0x80000000, LF_SOP2, 1, 23, 7},
   {"VOP1", 0xfe000000, 0x7e000000, LF_VOP1, 1, 9, 8},
   {"VOPC", 0xfe000000, 0x7c000000, LF_VOPC, 1, 17, 8},
   {"VOP2", 0x80000000, 0x00000000, LF_VOP2, 1, 25, 6},
   {"VOP3", 0xfc000000, 0xd4000000, LF_VOP3, 2, 16, 10},
   {"DS", 0xfc000000, 0xd8000000, LF_DS, 2, 18, 8},
   {"MUBUF", 0xfc000000, 0xe0000000, LF_MUBUF, 2, 18, 8},
   {"MTBUF", 0xfc000000, 0xe8000000, LF_MTBUF, 2, 16, 3},
   {"SMEM", 0xfc000000, 0xf4000000, LF_SMEM, 2, 18, 8},
   {"EXP", 0xfc000000, 0xf8000000, LF_EXP, 2},
   {"VOP3P", 0xfc000000, 0xcc000000, LF_VOP3P, 2, 16, 7},
   {"FLAT", 0xfc00c000, 0xdc008000, LF_GLOBAL, 2, 18, 7},
   {"FLAT", 0xfc00c000, 0xdc004000, LF_FLAT_SCRATCH, 2, 18, 7},
   {"MIMG", 0xfc000000, 0xf0000000, LF_MIMG, 2, 18, 7},
   {"VINTRP", 0xfc000000, 0xc8000000, LF_VINTRP, 1, 16, 2},
   {"FLAT", 0xfc000000, 0xdc000000},
   {"unknown"},
};

struct decoder {
   struct lf_context *ctx;
   const struct lf_rdna_region *code;
   uint64_t offset;
   uint32_t wave_size;
   bool takes_any; /* and not only what is translated */

   uint32_t num_words; /* without a literal */
   uint64_t bits;
   struct lf_rdna_instr out;
};

const char *
lf_rdna_remark(struct lf_context *ctx, const struct lf_rdna_instr *instr, const char *text)
{
   return lf_format(ctx, "%s at 0x%" PRIx64 " %s", instr->op->name, instr->address, text);
}

void
lf_rdna_refuse(struct lf_context *ctx, const struct lf_rdna_instr *instr, const char *cause)
{
   lf_unsupported(ctx, "%s", lf_rdna_remark(ctx, instr, cause));
}

static void
require(const struct decoder *d, bool condition, const char *cause)
{
   if (!condition)
      lf_rdna_refuse(d->ctx, &d->out, cause);
}

/* For what only the lowering lacks. */
static void
require_to_translate(const struct decoder *d, bool condition, const char *cause)
{
   require(d, condition || d->takes_any, cause);
}

static const char *
purpose(const struct decoder *d)
{
   return d->takes_any ? "simulated" : "translated";
}

static uint32_t
take_word(struct decoder *d, uint32_t index)
{
   const uint64_t at = d->offset + index * sizeof(uint32_t);
   if (at + sizeof(uint32_t) > d->code->bytes.size)
      lf_malformed(d->ctx, "the code runs off its end at 0x%" PRIx64, d->code->address + at);

   d->out.length = LF_MAX(d->out.length, (index + 1) * sizeof(uint32_t));
   return lf_read_u32(d->code->bytes.data + at);
}

static uint32_t
field(const struct decoder *d, unsigned first, unsigned count)
{
   return d->bits >> first & ((1ull << count) - 1);
}

static struct lf_rdna_operand
registers(const struct decoder *d, uint32_t first, uint32_t count, char type)
{
   const bool is_special =
      first == LF_VCC || first == LF_VCC + 1 || (first >= LF_M0 && first <= LF_EXEC + 1);
   const bool runs_into_vcc = first <= LF_LAST_SGPR; /* as ACO's s[104:107] does */
   const uint32_t end = first >= LF_VGPR ? LF_VGPR + LF_NUM_VGPRS
                        : first == LF_M0 ? LF_M0 + 1
                        : is_special     ? (first | 1) + 1
                        : runs_into_vcc  ? LF_VCC + 2
                                         : LF_LAST_SGPR + 1;

   if (first == LF_NULL)
      return (struct lf_rdna_operand){LF_CONSTANT, count, type};
   if (first < LF_VGPR && count > 1 && first % 2) {
      const bool is_link = d->out.op->kind == LF_S_CALL || d->out.op->kind == LF_S_SET_PC;
      lf_rdna_refuse(d->ctx, &d->out,
                     lf_format(d->ctx, "has an odd %spair, s[%u:%u]", is_link ? "link " : "", first,
                               first + 1));
   }
   if (first + count > end)
      lf_rdna_refuse(d->ctx, &d->out,
                     lf_format(d->ctx, "has the operand %u, which is not %s", first, purpose(d)));
   return (struct lf_rdna_operand){first, count, type};
}

static uint64_t
inline_float(const struct decoder *d, uint32_t code, char type)
{
   static const double values[] = {0.5, -0.5, 1, -1, 2, -2, 4, -4, 0x1.45f306dc9c882p-3};
   static const uint16_t halves[] = {0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000,
                                     0xc000, 0x4400, 0xc400, 0x3118};
   const float narrow = (float)values[code - FIRST_FLOAT];
   uint64_t bits = 0;

   require_to_translate(d, d->out.op->encoding < LF_VOP1 || !strchr("hH", type),
                        "has a float constant of 16 bits");
   if (strchr("eP", type))
      bits = halves[code - FIRST_FLOAT];
   else if (type == 'l')
      memcpy(&bits, &values[code - FIRST_FLOAT], sizeof(double));
   else
      memcpy(&bits, &narrow, sizeof(narrow));
   return bits;
}

static bool
is_literal(char type)
{
   return type == 'k' || type == 'j';
}

static uint32_t
size_of(const struct decoder *d, char type)
{
   return type == 'm' ? d->wave_size / 32 : type == 'q' ? 4 : strchr("lLd", type) ? 2 : 1;
}

static struct lf_rdna_operand
operand(struct decoder *d, uint32_t code, char type)
{
   const uint32_t size = size_of(d, type);
   struct lf_rdna_operand constant = {LF_CONSTANT, size,
                                      type == 'k'   ? 'f'
                                      : type == 'j' ? 'e'
                                                    : type};

   if (!type || type == '-')
      return (struct lf_rdna_operand){0};

   if (is_literal(type) || code == CODE_LITERAL) {
      constant.value = take_word(d, d->num_words);
      if (type == 'L')
         constant.value = (int32_t)constant.value;
      else if (type == 'd')
         constant.value <<= 32;
   } else if (code >= FIRST_INTEGER && code <= LAST_INTEGER) {
      constant.value = code < FIRST_NEGATIVE ? code - FIRST_INTEGER : FIRST_NEGATIVE - 1ull - code;
   } else if (code >= FIRST_FLOAT && code <= LAST_FLOAT) {
      constant.value = inline_float(d, code, size == 2 ? 'l' : type);
   } else if (code == CODE_SCC && (size == 1 || d->out.op->encoding < LF_SMEM)) {
      return (struct lf_rdna_operand){LF_SCC, 1, type};
   } else {
      return registers(d, code, size, type);
   }
   return constant;
}

static void
set_result(struct decoder *d, uint32_t code)
{
   require(d, code <= LF_EXEC + 1 || code >= LF_VGPR, "writes to what is no register");
   d->out.result = operand(d, code, d->out.op->types[0]);
}

/* A bit of VOP3P's op_sel_hi. */
static bool
selects_high(const struct decoder *d, unsigned source)
{
   return field(d, source == 2 ? 14 : 59 + source, 1);
}

/* The codes are those of the encoding. A literal or an accumulator takes none of them. */
static void
set_sources(struct decoder *d, const uint32_t codes[3])
{
   const char *types = d->out.op->types + 1;

   for (uint32_t i = 0; types[i]; i++) {
      if (!types[i + 1] && d->out.op->flags & LF_ACCUMULATES) {
         d->out.sources[i] = d->out.result;
      } else {
         const bool is_half = d->out.op->flags & LF_MIXES && selects_high(d, i);
         d->out.sources[i] = operand(d, *codes, is_half ? 'e' : types[i]);
         codes += !is_literal(types[i]);
      }
      if (strchr("pP", types[i])) {
         d->out.sources[i].part = LF_PART_WORD;
         d->out.sources[i].high_part = LF_PART_WORD + 1;
      }
      require(d, types[i] != 'm' || !lf_is_vgpr(&d->out.sources[i]),
              "has a vector register for a mask");
   }
}

static void
decode_scalar(struct decoder *d)
{
   const struct lf_rdna_op *op = d->out.op;
   const uint32_t named = field(d, 16, 7), immediate = field(d, 0, 16);
   const size_t count = strlen(op->types) - 1;

   d->out.offset = 4 * (int16_t)immediate;
   set_result(d, named);

   if (op->encoding == LF_SOPP && count) {
      d->out.sources[0] =
         operand(d, op->argument == LF_SCC ? CODE_SCC : op->argument, op->types[1]);
   } else if (op->encoding == LF_SOPK && count && !is_literal(op->types[1])) {
      d->out.sources[0] = operand(d, named, 'i');
      d->out.sources[count - 1] = (struct lf_rdna_operand){
         LF_CONSTANT, 1, 'i',
         .value = op->types[count] == 'H' ? (uint32_t)(int16_t)immediate : immediate};
   } else {
      set_sources(d, (uint32_t[]){field(d, 0, 8), field(d, 8, 8), 0});
   }

   if (op->kind == LF_S_SAVE_EXEC)
      d->out.sources[1] = operand(d, LF_EXEC, op->types[1]);
   if (op->kind == LF_S_CALL || op->kind == LF_S_SET_PC) {
      if (d->out.result.reg == LF_CONSTANT)
         d->out.result = (struct lf_rdna_operand){0};
      require(d, d->out.result.reg <= LF_VCC, "links through a special register");
   }
}

static void
set_vector_result(struct decoder *d, uint32_t vector, uint32_t mask)
{
   const struct lf_rdna_op *op = d->out.op;

   if (op->kind == LF_V_COMPARE)
      set_result(d, op->flags & LF_SETS_EXEC ? LF_EXEC : mask);
   else
      set_result(d, op->kind == LF_V_READ_LANE ? vector : LF_VGPR + vector);
   if (op->kind == LF_V_CARRY)
      d->out.carry = operand(d, mask, 'm');
}

static bool
is_arithmetic(const struct lf_rdna_op *op)
{
   return op->kind >= LF_V_ALU && op->kind <= LF_V_COMPARE;
}

static uint8_t
part_of(const struct decoder *d, unsigned first)
{
   require(d, field(d, first, 3) != 7, "has a reserved SDWA selection");
   return (field(d, first, 3) + 1) % 7;
}

static void
decode_sdwa(struct decoder *d)
{
   const bool compares = d->out.op->encoding == LF_VOPC;

   d->bits |= (uint64_t)take_word(d, 1) << 32;
   d->num_words = 2;
   require(d, is_arithmetic(d->out.op) && !strpbrk(d->out.op->types, "lLdkjpP"),
           "has no SDWA form");
   set_vector_result(d, field(d, 17, 8), compares && field(d, 47, 1) ? field(d, 40, 7) : LF_VCC);
   set_sources(d, (uint32_t[]){field(d, 32, 8) + (field(d, 55, 1) ? 0 : LF_VGPR),
                               field(d, 9, 8) + (field(d, 63, 1) ? 0 : LF_VGPR), LF_VCC});

   for (unsigned i = 0; i < 2 && d->out.sources[i].size; i++) {
      d->out.sources[i].part = part_of(d, 48 + 8 * i);
      d->out.sources[i].extends_sign = field(d, 51 + 8 * i, 1);
      d->out.sources[i].is_negated = field(d, 52 + 8 * i, 1);
      d->out.sources[i].is_absolute = field(d, 53 + 8 * i, 1);
   }
   if (!compares) {
      d->out.result.part = part_of(d, 40);
      d->out.result.extends_sign = field(d, 43, 1);
      d->out.result.keeps_rest = field(d, 44, 1);
      d->out.clamps = field(d, 45, 1);
      d->out.scale = field(d, 46, 2);
   }
}

static void
decode_dpp(struct decoder *d, uint32_t code)
{
   struct lf_rdna_dpp *dpp = &d->out.dpp;

   /* ACO's notes say that DPP then seems to move the second source. */
   require_to_translate(d, !(d->out.op->flags & LF_SWAPS) || d->out.op->types[0] != 'i',
                        "uses DPP with reversed sources, which is not translated");
   require(d, is_arithmetic(d->out.op) && !strpbrk(d->out.op->types, "lLdkj"), "has no DPP form");
   d->bits |= (uint64_t)take_word(d, 1) << 32;
   d->num_words = 2;
   set_vector_result(d, field(d, 17, 8), LF_VCC);
   set_sources(d, (uint32_t[]){LF_VGPR + field(d, 32, 8), LF_VGPR + field(d, 9, 8), LF_VCC});

   if (code != CODE_DPP16) {
      *dpp = (struct lf_rdna_dpp){LF_DPP_8,        0xf, 0xf, true, code == CODE_DPP8_OF_INACTIVE,
                                  field(d, 40, 24)};
      return;
   }
   *dpp = (struct lf_rdna_dpp){LF_DPP_16,       field(d, 60, 4), field(d, 56, 4),
                               field(d, 51, 1), field(d, 50, 1), field(d, 40, 9)};
   for (unsigned i = 0; i < 2; i++) {
      d->out.sources[i].is_negated = field(d, 52 + 2 * i, 1);
      d->out.sources[i].is_absolute = field(d, 53 + 2 * i, 1);
   }
}

static void
decode_op_sel(struct decoder *d)
{
   if (d->out.op->flags & LF_PERMUTES) {
      d->out.dpp.reads_inactive = field(d, 11, 1);
      d->out.dpp.reads_zero = field(d, 12, 1);
      return;
   }

   for (unsigned i = 0; i < 4; i++) {
      struct lf_rdna_operand *half = i < 3 ? &d->out.sources[i] : &d->out.result;
      if (field(d, 11 + i, 1)) {
         require(d, half->size && strchr("hHe", half->type), "selects a half of what has none");
         half->part = LF_PART_WORD + 1;
         half->keeps_rest = true;
      }
   }
}

static void
decode_packed(struct decoder *d)
{
   set_result(d, LF_VGPR + field(d, 0, 8));
   set_sources(d, (uint32_t[]){field(d, 32, 9), field(d, 41, 9), field(d, 50, 9)});
   d->out.clamps = field(d, 15, 1);

   for (unsigned i = 0; i < 3 && d->out.sources[i].size; i++) {
      struct lf_rdna_operand *source = &d->out.sources[i];
      if (strchr("pPe", source->type))
         source->part = LF_PART_WORD + field(d, 11 + i, 1);
      source->is_negated = field(d, 61 + i, 1);

      if (d->out.op->flags & LF_MIXES) {
         source->is_absolute = field(d, 8 + i, 1);
      } else if (strchr("pP", source->type)) {
         source->high_part = LF_PART_WORD + selects_high(d, i);
         source->is_high_negated = field(d, 8 + i, 1);
      }
   }
   if (d->out.result.type == 'e') {
      d->out.result.part = LF_PART_WORD + d->out.op->argument;
      d->out.result.keeps_rest = true;
   }
}

static void
decode_long_vector(struct decoder *d)
{
   const bool carries = d->out.op->kind == LF_V_CARRY;

   require(d, !strpbrk(d->out.op->types, "kjpP"), "has no VOP3 form");
   set_vector_result(d, field(d, 0, 8), carries ? field(d, 8, 7) : field(d, 0, 8));
   set_sources(d, (uint32_t[]){field(d, 32, 9), field(d, 41, 9), field(d, 50, 9)});

   for (unsigned i = 0; i < 3; i++) {
      d->out.sources[i].is_absolute = !carries && field(d, 8 + i, 1);
      d->out.sources[i].is_negated = field(d, 61 + i, 1);
   }
   d->out.clamps = field(d, 15, 1);
   d->out.scale = field(d, 59, 2);
   if (!carries)
      decode_op_sel(d);
   if (d->out.op->calculation == LF_CALC_DIVISION_FMA)
      d->out.sources[3] = operand(d, LF_VCC, 'm');
}

/* Whether the lowering can clamp its integer result. */
static bool
saturates(const struct lf_rdna_op *op)
{
   const bool adds = op->calculation == SpvOpIAdd || op->calculation == SpvOpISub;
   return strchr("hp", op->types[0]) ? adds || op->then == SpvOpIAdd
                                     : adds && !strcmp(op->types, "iii");
}

static void
decode_vector(struct decoder *d, enum lf_rdna_encoding encoding)
{
   const struct lf_rdna_op *op = d->out.op;
   const uint32_t first = field(d, 0, 9);

   if (encoding == LF_VOP3) {
      decode_long_vector(d);
   } else if (encoding == LF_VOP3P) {
      decode_packed(d);
   } else if (first == CODE_SDWA) {
      decode_sdwa(d);
   } else if (first == CODE_DPP16 || first == CODE_DPP8 || first == CODE_DPP8_OF_INACTIVE) {
      decode_dpp(d, first);
   } else {
      set_vector_result(d, field(d, 17, 8), LF_VCC);
      set_sources(d, (uint32_t[]){first, LF_VGPR + field(d, 9, 8), LF_VCC});
   }

   require_to_translate(
      d, strchr("fedP", op->types[0]) || (!d->out.scale && (!d->out.clamps || saturates(op))),
      "clamps or scales an integer");
   require(d, (op->kind != LF_V_SWAP && !(op->flags & LF_PERMUTES)) || lf_is_vgpr(d->out.sources),
           "has a scalar for a vector register");
   for (unsigned i = 0; i < 3; i++) {
      const struct lf_rdna_operand *source = &d->out.sources[i];
      const bool must_be_scalar = op->kind == LF_V_WRITE_LANE ||
                                  (i && (op->kind == LF_V_READ_LANE || op->flags & LF_PERMUTES));
      require(d,
              (source->size && strchr("fedP", source->type)) ||
                 !(source->is_absolute || source->is_negated || source->is_high_negated),
              "has a float's modifier on an integer");
      require(d, !must_be_scalar || !lf_is_vgpr(source), "has a vector register for a scalar");
   }
}

static void
decode_scalar_load(struct decoder *d)
{
   require(d, field(d, 6, 7) <= LF_VCC + 1 || field(d, 6, 7) == LF_M0,
           "loads to a special register");
   d->out.result = registers(d, field(d, 6, 7), d->out.op->count, 'i');
   d->out.sources[LF_FROM_RESOURCE] = registers(d, 2 * field(d, 0, 6), d->out.op->argument, 'i');
   d->out.sources[LF_FROM_OFFSET] = operand(d, field(d, 57, 7), 'i');
   d->out.is_coherent = field(d, 16, 1);
   d->out.offset = (int32_t)(field(d, 32, 21) << 11) >> 11;
}

static void
decode_buffer(struct decoder *d)
{
   struct lf_rdna_instr *out = &d->out;
   const struct lf_rdna_operand data = registers(d, LF_VGPR + field(d, 40, 8), out->op->count, 'i');

   out->has_status = field(d, 55, 1);
   require_to_translate(d, !out->has_status, "has the TFE bit, which is not translated");
   require(d,
           (!out->has_status || out->op->kind == LF_BUFFER_LOAD) &&
              !field(d, out->op->encoding == LF_MUBUF ? 16 : 53, 1),
           "has the LDS, D16 or TFE bit");
   require(d, field(d, 56, 8) != CODE_LITERAL, "has a literal offset");
   out->offset = (int32_t)field(d, 0, 12);
   out->has_offset = field(d, 12, 1);
   out->has_index = field(d, 13, 1);
   out->is_coherent = field(d, 14, 1);
   out->format = field(d, 19, 7);

   out->sources[LF_FROM_RESOURCE] = registers(d, 4 * field(d, 48, 5), 4, 'i');
   out->sources[LF_FROM_OFFSET] = operand(d, field(d, 56, 8), 'i');
   out->sources[LF_FROM_ADDRESS] =
      registers(d, LF_VGPR + field(d, 32, 8), out->has_offset + out->has_index, 'i');
   if (out->op->kind == LF_BUFFER_LOAD)
      out->result = registers(d, data.reg, data.size + out->has_status, 'i');
   else
      out->sources[LF_FROM_DATA] = data;
   if (out->op->kind == LF_BUFFER_ATOMIC && out->is_coherent)
      out->result = registers(d, data.reg, size_of(d, out->op->types[0]), 'i');
}

/* The address is a base in SGPRs, if there is one, plus VGPRs. Scratch memory has one of the two,
 * or neither.
 */
static void
decode_flat(struct decoder *d)
{
   struct lf_rdna_instr *out = &d->out;
   const struct lf_rdna_op *op = out->op;
   const uint32_t base = field(d, 48, 7), vector = LF_VGPR + field(d, 32, 8);
   const bool is_global = op->encoding == LF_GLOBAL;

   require(d, !field(d, 13, 1), "has the LDS bit");
   out->is_coherent = field(d, 16, 1);
   out->offset = (int32_t)(field(d, 0, 12) << 20) >> 20;

   if (base == LF_NULL) {
      out->sources[LF_FROM_ADDRESS] = registers(d, vector, 1 + is_global, 'i');
   } else if (is_global) {
      out->sources[LF_FROM_RESOURCE] = registers(d, base, 2, 'i');
      out->sources[LF_FROM_ADDRESS] = registers(d, vector, 1, 'i');
   } else if (base != LF_EXEC + 1) {
      out->sources[LF_FROM_RESOURCE] = registers(d, base, 1, 'i');
   }

   if (op->kind != LF_BUFFER_LOAD)
      out->sources[LF_FROM_DATA] = registers(d, LF_VGPR + field(d, 40, 8), op->count, 'i');
   if (op->kind == LF_BUFFER_LOAD || (op->kind == LF_BUFFER_ATOMIC && out->is_coherent))
      out->result =
         registers(d, LF_VGPR + field(d, 56, 8),
                   op->kind == LF_BUFFER_LOAD ? op->count : size_of(d, op->types[0]), 'i');
}

/* Halves are packed two to a register, but each group of addresses starts a new one. */
static uint32_t
count_image_addresses(const struct lf_rdna_instr *instr)
{
   const struct lf_rdna_image *image = &instr->image;
   const uint32_t flags = instr->op->argument;
   if (instr->op->kind == LF_IMAGE_SIZE)
      return 1;

   const uint32_t body = image->num_coordinates + !!(flags & (LF_IMAGE_LEVEL | LF_IMAGE_CLAMP));
   const uint32_t gradients =
      flags & LF_IMAGE_HALF_GRADIENTS ? (image->num_gradients + 1) / 2 : image->num_gradients;

   return __builtin_popcount(flags & (LF_IMAGE_OFFSET | LF_IMAGE_BIAS | LF_IMAGE_COMPARES)) +
          (flags & LF_IMAGE_GRADIENTS ? 2 * gradients : 0) +
          (image->has_half_addresses ? (body + 1) / 2 : body);
}

/* The addresses are in a row of registers, or with NSA in any that further words name. */
static void
decode_image_addresses(struct decoder *d)
{
   struct lf_rdna_image *image = &d->out.image;
   const uint32_t more_words = field(d, 1, 2), first = field(d, 32, 8);

   image->num_addresses = count_image_addresses(&d->out);
   require(d, !more_words || image->num_addresses <= 1 + 4 * more_words, "has too few addresses");
   d->out.sources[LF_FROM_ADDRESS] =
      registers(d, LF_VGPR + first, more_words ? 1 : image->num_addresses, 'i');

   for (uint32_t i = 0; i < image->num_addresses; i++)
      image->addresses[i] =
         i && more_words ? take_word(d, 2 + (i - 1) / 4) >> 8 * ((i - 1) % 4) : first + i;
   take_word(d, 1 + more_words);
}

static void
decode_image(struct decoder *d)
{
   static const uint8_t coordinates[] = {1, 2, 3, 3, 2, 3, 3, 4},
                        gradients[] = {1, 2, 3, 2, 1, 2, 2, 2};
   struct lf_rdna_instr *out = &d->out;
   const enum lf_rdna_kind kind = out->op->kind;
   const uint32_t dimension = field(d, 3, 3), data = LF_VGPR + field(d, 40, 8);

   require(d, !field(d, 15, 1) && !field(d, 17, 1), "has the R128 or LWE bit");
   require(d, field(d, 8, 4), "has no channel");
   out->is_coherent = field(d, 13, 1);
   out->has_status = field(d, 16, 1);
   require_to_translate(d, !out->has_status, "has the TFE bit, which is not translated");
   out->image = (struct lf_rdna_image){
      dimension,       field(d, 8, 4),  coordinates[dimension], gradients[dimension],
      field(d, 12, 1), field(d, 62, 1), field(d, 63, 1)};
   decode_image_addresses(d);
   out->sources[LF_FROM_RESOURCE] = registers(d, 4 * field(d, 48, 5), 8, 'i');
   if (kind >= LF_IMAGE_SAMPLE)
      out->sources[LF_FROM_SAMPLER] = registers(d, 4 * field(d, 53, 5), 4, 'i');

   const uint32_t channels = kind == LF_IMAGE_GATHER ? 4 : __builtin_popcount(field(d, 8, 4));
   const uint32_t size = out->image.has_half_data ? (channels + 1) / 2 : channels;
   if (kind != LF_IMAGE_STORE && kind != LF_IMAGE_ATOMIC) {
      out->result = registers(d, data, size + out->has_status, 'i');
      return;
   }

   require(d, !out->has_status, "has the TFE bit");
   out->sources[LF_FROM_DATA] = registers(d, data, size, 'i');
   if (kind == LF_IMAGE_ATOMIC && out->is_coherent)
      out->result = registers(d, data, size / out->op->count, 'i');
}

static void
decode_ds(struct decoder *d)
{
   struct lf_rdna_instr *out = &d->out;
   const struct lf_rdna_op *op = out->op;
   const bool is_pair = op->flags & LF_IS_PAIR;

   require(d, !field(d, 17, 1), "uses GDS");
   out->offset = (int32_t)(is_pair ? 4 * op->argument * field(d, 0, 8) : field(d, 0, 16));
   out->second_offset = 4 * op->argument * field(d, 8, 8);

   if (!(op->flags & LF_HAS_NO_ADDRESS))
      out->sources[LF_FROM_ADDRESS] = registers(d, LF_VGPR + field(d, 32, 8), 1, 'i');
   else if (op->kind != LF_DS_COUNT)
      out->sources[LF_FROM_M0] = registers(d, LF_M0, 1, 'i');
   if (op->kind == LF_DS_STORE || op->kind == LF_DS_ATOMIC ||
       (op->kind == LF_DS_PERMUTE && op->argument))
      out->sources[LF_FROM_DATA] = registers(d, LF_VGPR + field(d, 40, 8), op->count, 'i');
   if ((op->kind == LF_DS_STORE && is_pair) || op->flags & LF_TAKES_SECOND_DATA)
      out->sources[LF_FROM_SECOND_DATA] = registers(d, LF_VGPR + field(d, 48, 8), op->count, 'i');
   if (op->kind != LF_DS_STORE && op->types[0] != '-')
      out->result = registers(d, LF_VGPR + field(d, 56, 8), op->count << is_pair, 'i');
}

static void
decode_export(struct decoder *d)
{
   struct lf_rdna_instr *out = &d->out;

   out->enabled = field(d, 0, 4);
   out->target = field(d, 4, 6);
   out->is_compressed = field(d, 10, 1);
   out->has_valid_mask = field(d, 12, 1);
   for (unsigned i = 0; i < 4; i++) {
      const bool is_read = out->is_compressed ? out->enabled >> 2 * i & 3 : out->enabled >> i & 1;
      out->sources[i] = registers(d, LF_VGPR + field(d, 32 + 8 * i, 8), is_read, 'i');
   }
}

/* A move has no source, and its field says which of the attribute's three values it takes. */
static void
decode_interpolation(struct decoder *d)
{
   enum {
      FIRST_VERTEX = 2
   };

   d->out.target = field(d, 10, 6);
   d->out.channel = field(d, 8, 2);
   set_result(d, LF_VGPR + field(d, 18, 8));
   set_sources(d, (uint32_t[]){LF_VGPR + field(d, 0, 8), 0, 0});
   require(d, d->out.sources[0].size || field(d, 0, 8) == FIRST_VERTEX,
           "reads another vertex than the first, which is not translated");
}

static const struct lf_rdna_op *
find_op(const struct lf_rdna_table *table, enum lf_rdna_encoding encoding, uint32_t opcode)
{
   if (encoding == LF_VOP3 && opcode < VOP3_END_OF_VOP1 &&
       (opcode < VOP3_OF_VOP2 + 0x40 || opcode >= VOP3_OF_VOP1)) {
      encoding = opcode < VOP3_OF_VOP2 ? LF_VOPC : opcode < VOP3_OF_VOP1 ? LF_VOP2 : LF_VOP1;
      opcode -= encoding == LF_VOPC ? 0 : encoding == LF_VOP2 ? VOP3_OF_VOP2 : VOP3_OF_VOP1;
   }
   for (const struct lf_rdna_op *op = table->rows; op < table->rows + table->count; op++) {
      if (op->opcode == opcode && op->encoding == encoding)
         return op;
   }
   return NULL;
}

/* Or NULL. */
static const char *
name_of(enum lf_rdna_encoding encoding, uint32_t opcode)
{
   const struct lf_rdna_table *tables[] = {&lf_memory_opcodes, &lf_other_opcodes,
                                           &lf_named_opcodes};
   const struct lf_rdna_op *op = NULL;

   for (size_t i = 0; i < LF_ARRAY_SIZE(tables) && !op; i++)
      op = find_op(tables[i], encoding, opcode);
   return op ? op->name : NULL;
}

static const struct lf_rdna_op *
choose_op(const struct decoder *d, const struct form *form)
{
   const char *name = NULL, *details = "";

   if (form->num_words) {
      const uint32_t opcode = field(d, form->opcode_shift, form->opcode_bits) |
                              (form->encoding == LF_MIMG ? field(d, 0, 1) << 7 : 0);
      const struct lf_rdna_table *tables[] = {&lf_scalar_opcodes, &lf_vector_opcodes,
                                              &lf_memory_opcodes};
      for (size_t i = 0; i < LF_ARRAY_SIZE(tables); i++) {
         const struct lf_rdna_op *op = find_op(tables[i], form->encoding, opcode);
         if (op)
            return op;
      }

      const struct lf_rdna_op *other = find_op(&lf_other_opcodes, form->encoding, opcode);
      if (other && d->takes_any)
         return other;
      name = name_of(form->encoding, opcode);
      details = lf_format(d->ctx, ", and its opcode 0x%x", opcode);
   } else if (!strcmp(form->name, "FLAT") && (name = name_of(LF_GLOBAL, field(d, 18, 7)))) {
      name = lf_format(d->ctx, "flat%s", strchr(name, '_'));
   }
   lf_unsupported(d->ctx, "%s 0x%08x at 0x%" PRIx64 " is not %s: its encoding is %s%s",
                  name ? name : "the instruction", field(d, 0, 32), d->out.address, purpose(d),
                  form->name, details);
}

static struct lf_rdna_instr
decode(struct decoder *d)
{
   d->out.address = d->code->address + d->offset;

   const uint32_t first = take_word(d, 0);
   const struct form *form = forms;

   assert(d->wave_size == 32 || d->wave_size == 64);
   while ((first & form->mask) != form->bits)
      form++;
   d->num_words = form->num_words;
   d->bits = first | (form->num_words == 2 ? (uint64_t)take_word(d, 1) << 32 : 0);
   d->out.op = choose_op(d, form);
   d->out.immediate = first;

   if (d->out.op->kind == LF_S_NOP)
      return d->out;
   if (form->encoding < LF_SMEM)
      decode_scalar(d);
   else if (form->encoding == LF_SMEM)
      decode_scalar_load(d);
   else if (form->encoding <= LF_VOP3P)
      decode_vector(d, form->encoding);
   else if (form->encoding <= LF_MTBUF)
      decode_buffer(d);
   else if (form->encoding == LF_DS)
      decode_ds(d);
   else if (form->encoding == LF_EXP)
      decode_export(d);
   else if (form->encoding == LF_MIMG)
      decode_image(d);
   else if (form->encoding == LF_VINTRP)
      decode_interpolation(d);
   else
      decode_flat(d);
   return d->out;
}

struct lf_rdna_instr
lf_rdna_decode(struct lf_context *ctx, const struct lf_rdna_region *code, uint64_t offset,
               uint32_t wave_size)
{
   return decode(&(struct decoder){ctx, code, offset, wave_size});
}

struct lf_rdna_instr
lf_rdna_decode_any(struct lf_context *ctx, const struct lf_rdna_region *code, uint64_t offset,
                   uint32_t wave_size)
{
   return decode(&(struct decoder){ctx, code, offset, wave_size, .takes_any = true});
}
