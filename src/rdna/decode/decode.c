/* SPDX-License-Identifier: MIT */

#include <inttypes.h>
#include <string.h>

#include "rdna/decode/isa.h"

/* Operand codes. */
enum {
   FIRST_INTEGER = 128,
   FIRST_NEGATIVE = 193,
   LAST_INTEGER = 208,
   FIRST_FLOAT = 240,
   LAST_FLOAT = 248,
   CODE_SDWA = 249,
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

/* The first that matches counts. One without opcode bits, but for EXP, is not translated. */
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
   {"VINTRP", 0xfc000000, 0xc8000000},
   {"VOP3P", 0xfc000000, 0xcc000000},
   {"FLAT", 0xfc000000, 0xdc000000},
   {"MIMG", 0xfc000000, 0xf0000000},
   {"unknown"},
};

struct decoder {
   struct lf_context *ctx;
   const struct lf_rdna_region *code;
   uint64_t offset;
   uint32_t wave_size;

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
   const uint32_t end = first >= LF_VGPR ? LF_VGPR + LF_NUM_VGPRS
                        : first == LF_M0 ? LF_M0 + 1
                        : is_special     ? (first | 1) + 1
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
                     lf_format(d->ctx, "has the operand %u, which is not translated", first));
   return (struct lf_rdna_operand){first, count, type};
}

static uint64_t
inline_float(const struct decoder *d, uint32_t code, char type)
{
   static const double values[] = {0.5, -0.5, 1, -1, 2, -2, 4, -4, 0x1.45f306dc9c882p-3};
   const float narrow = (float)values[code - FIRST_FLOAT];
   uint64_t bits = 0;

   require(d, d->out.op->encoding < LF_VOP1 || !strchr("hH", type),
           "has a float constant of 16 bits");
   if (strchr("lL", type))
      memcpy(&bits, &values[code - FIRST_FLOAT], sizeof(double));
   else
      memcpy(&bits, &narrow, sizeof(narrow));
   return bits;
}

static struct lf_rdna_operand
operand(struct decoder *d, uint32_t code, char type)
{
   const uint32_t size = type == 'm' ? d->wave_size / 32 : strchr("lL", type) ? 2 : 1;
   struct lf_rdna_operand constant = {LF_CONSTANT, size, type == 'k' ? 'f' : type};

   if (!type || type == '-')
      return (struct lf_rdna_operand){0};

   if (type == 'k' || code == CODE_LITERAL) {
      constant.value = take_word(d, d->num_words);
      if (type == 'L')
         constant.value = (int32_t)constant.value;
   } else if (code >= FIRST_INTEGER && code <= LAST_INTEGER) {
      constant.value = code < FIRST_NEGATIVE ? code - FIRST_INTEGER : FIRST_NEGATIVE - 1ull - code;
   } else if (code >= FIRST_FLOAT && code <= LAST_FLOAT) {
      constant.value = inline_float(d, code, size == 2 ? 'l' : type);
   } else if (code == CODE_SCC && size == 1) {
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

/* The codes are those of the encoding. A literal or an accumulator takes none of them. */
static void
set_sources(struct decoder *d, const uint32_t codes[3])
{
   const char *types = d->out.op->types + 1;

   for (uint32_t i = 0; types[i]; i++) {
      if (!types[i + 1] && d->out.op->flags & LF_ACCUMULATES) {
         d->out.sources[i] = d->out.result;
      } else {
         d->out.sources[i] = operand(d, *codes, types[i]);
         codes += types[i] != 'k';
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
   } else if (op->encoding == LF_SOPK && count) {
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
   require(d, d->out.op->kind >= LF_V_ALU && !strpbrk(d->out.op->types, "lLk"), "has no SDWA form");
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
decode_long_vector(struct decoder *d)
{
   const bool carries = d->out.op->kind == LF_V_CARRY;

   require(d, carries || !field(d, 11, 4), "selects halves with op_sel");
   require(d, !strchr(d->out.op->types, 'k'), "has no VOP3 form");
   set_vector_result(d, field(d, 0, 8), carries ? field(d, 8, 7) : field(d, 0, 8));
   set_sources(d, (uint32_t[]){field(d, 32, 9), field(d, 41, 9), field(d, 50, 9)});

   for (unsigned i = 0; i < 3; i++) {
      d->out.sources[i].is_absolute = !carries && field(d, 8 + i, 1);
      d->out.sources[i].is_negated = field(d, 61 + i, 1);
   }
   d->out.clamps = field(d, 15, 1);
   d->out.scale = field(d, 59, 2);
}

static void
decode_vector(struct decoder *d, enum lf_rdna_encoding encoding)
{
   const struct lf_rdna_op *op = d->out.op;
   const uint32_t first = field(d, 0, 9);

   if (encoding == LF_VOP3) {
      decode_long_vector(d);
   } else if (first == CODE_SDWA) {
      decode_sdwa(d);
   } else {
      require(d, first != 0xe9 && first != 0xea && first != 0xfa,
              "uses DPP, which is not translated");
      set_vector_result(d, field(d, 17, 8), LF_VCC);
      set_sources(d, (uint32_t[]){first, LF_VGPR + field(d, 9, 8), LF_VCC});
   }

   const bool saturates = !strcmp(op->types, "iii") && op->kind == LF_V_ALU &&
                          (op->calculation == SpvOpIAdd || op->calculation == SpvOpISub);
   require(d, op->types[0] == 'f' || (!d->out.scale && (!d->out.clamps || saturates)),
           "clamps or scales an integer");
   for (unsigned i = 0; i < 3; i++) {
      const struct lf_rdna_operand *source = &d->out.sources[i];
      const bool must_be_scalar = op->kind == LF_V_WRITE_LANE || (op->kind == LF_V_READ_LANE && i);
      require(d, source->type == 'f' || !(source->is_absolute || source->is_negated),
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
   d->out.offset = (int32_t)(field(d, 32, 21) << 11) >> 11;
}

static void
decode_buffer(struct decoder *d)
{
   struct lf_rdna_instr *out = &d->out;
   const struct lf_rdna_operand data = registers(d, LF_VGPR + field(d, 40, 8), out->op->count, 'i');

   require(d, !field(d, 55, 1) && !field(d, out->op->encoding == LF_MUBUF ? 16 : 53, 1),
           "has the LDS, D16 or TFE bit");
   require(d, field(d, 56, 8) != CODE_LITERAL, "has a literal offset");
   out->offset = (int32_t)field(d, 0, 12);
   out->has_offset = field(d, 12, 1);
   out->has_index = field(d, 13, 1);
   out->format = field(d, 19, 7);

   out->sources[LF_FROM_RESOURCE] = registers(d, 4 * field(d, 48, 5), 4, 'i');
   out->sources[LF_FROM_OFFSET] = operand(d, field(d, 56, 8), 'i');
   out->sources[LF_FROM_ADDRESS] =
      registers(d, LF_VGPR + field(d, 32, 8), out->has_offset + out->has_index, 'i');
   if (out->op->kind == LF_BUFFER_LOAD)
      out->result = data;
   else
      out->sources[LF_FROM_DATA] = data;
   if (out->op->kind == LF_BUFFER_ATOMIC && field(d, 14, 1))
      out->result = registers(d, data.reg, 1, 'i');
}

static void
decode_ds(struct decoder *d)
{
   struct lf_rdna_instr *out = &d->out;
   const struct lf_rdna_op *op = out->op;
   const bool is_pair = op->flags & LF_IS_PAIR;

   require(d, !field(d, 17, 1), "uses GDS, which is not translated");
   out->offset = (int32_t)(is_pair ? 4 * op->argument * field(d, 0, 8) : field(d, 0, 16));
   out->second_offset = 4 * op->argument * field(d, 8, 8);

   out->sources[LF_FROM_ADDRESS] = registers(d, LF_VGPR + field(d, 32, 8), 1, 'i');
   if (op->kind != LF_DS_LOAD)
      out->sources[LF_FROM_DATA] = registers(d, LF_VGPR + field(d, 40, 8), op->count, 'i');
   if (op->kind == LF_DS_STORE && is_pair)
      out->sources[LF_FROM_SECOND_DATA] = registers(d, LF_VGPR + field(d, 48, 8), op->count, 'i');
   if (op->kind != LF_DS_STORE && op->types[0] != '-')
      out->result = registers(d, LF_VGPR + field(d, 56, 8), op->count << is_pair, 'i');
}

static void
decode_export(struct decoder *d)
{
   require(d, !field(d, 10, 1), "is compressed, which is not translated");
   d->out.target = field(d, 4, 6);
   for (unsigned i = 0; i < 4; i++)
      d->out.sources[i] = registers(d, LF_VGPR + field(d, 32 + 8 * i, 8), field(d, i, 1), 'i');
}

static const struct lf_rdna_op *
find_op(enum lf_rdna_encoding encoding, uint32_t opcode)
{
   if (encoding == LF_VOP3 && opcode < VOP3_END_OF_VOP1 &&
       (opcode < VOP3_OF_VOP2 + 0x40 || opcode >= VOP3_OF_VOP1)) {
      encoding = opcode < VOP3_OF_VOP2 ? LF_VOPC : opcode < VOP3_OF_VOP1 ? LF_VOP2 : LF_VOP1;
      opcode -= encoding == LF_VOPC ? 0 : encoding == LF_VOP2 ? VOP3_OF_VOP2 : VOP3_OF_VOP1;
   }
   for (uint32_t i = 0; i < lf_rdna_num_ops; i++) {
      if (lf_rdna_ops[i].opcode == opcode && lf_rdna_ops[i].encoding == encoding)
         return &lf_rdna_ops[i];
   }
   return NULL;
}

struct lf_rdna_instr
lf_rdna_decode(struct lf_context *ctx, const struct lf_rdna_region *code, uint64_t offset,
               uint32_t wave_size)
{
   struct decoder d = {ctx, code, offset, wave_size, .out.address = code->address + offset};
   const uint32_t first = take_word(&d, 0);
   const struct form *form = forms;

   assert(wave_size == 32 || wave_size == 64);
   while ((first & form->mask) != form->bits)
      form++;
   d.num_words = form->num_words;
   d.bits = first | (form->num_words == 2 ? (uint64_t)take_word(&d, 1) << 32 : 0);

   const uint32_t opcode = field(&d, form->opcode_shift, form->opcode_bits);
   d.out.op = form->num_words ? find_op(form->encoding, opcode) : NULL;
   if (!d.out.op) {
      lf_unsupported(
         ctx, "the instruction 0x%08x at 0x%" PRIx64 " is not translated: its encoding is %s%s",
         first, d.out.address, form->name,
         form->num_words ? lf_format(ctx, ", and its opcode 0x%x", opcode) : "");
   }

   if (d.out.op->kind == LF_S_NOP)
      return d.out;
   if (form->encoding < LF_SMEM)
      decode_scalar(&d);
   else if (form->encoding == LF_SMEM)
      decode_scalar_load(&d);
   else if (form->encoding <= LF_VOP3)
      decode_vector(&d, form->encoding);
   else if (form->encoding <= LF_MTBUF)
      decode_buffer(&d);
   else if (form->encoding == LF_DS)
      decode_ds(&d);
   else
      decode_export(&d);
   return d.out;
}
