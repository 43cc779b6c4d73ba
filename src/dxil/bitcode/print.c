/* SPDX-License-Identifier: MIT */

#include "dxil/bitcode/print.h"

#define FIRST_INTEGER_PREDICATE 32

/* Types and constants nest as deep as the input likes, so they are written from a stack. */
struct piece {
   enum {
      PIECE_TEXT,
      PIECE_TYPE,
      PIECE_VALUE
   } kind;
   const char *text;
   const struct lf_ir_type *type;
   uint64_t value;
};

struct printer {
   struct lf_text *out;
   const struct lf_ir_module *m;
   LF_VEC(struct piece) stack;
   const struct lf_ir_type **result_types; /* by the current function's values */
};

static void
push_text(struct printer *p, const char *text)
{
   lf_push(p->m->ctx, &p->stack, (struct piece){PIECE_TEXT, text});
}

static void
push_type(struct printer *p, uint32_t number)
{
   lf_push(p->m->ctx, &p->stack, (struct piece){PIECE_TYPE, .type = lf_ir_type(p->m, number)});
}

static void
print_string(struct lf_text *out, const char *text)
{
   for (; *text; text++) {
      const bool is_plain = *text >= ' ' && *text <= '~' && *text != '"' && *text != '\\';
      lf_print(out, is_plain ? "%c" : "\\%02X", (unsigned char)*text);
   }
}

/* A struct goes by its number, and so does a type that a pointer names ahead of its definition. */
static void
expand_type(struct printer *p, const struct lf_ir_type *type)
{
   const size_t number = type - p->m->types.data;

   switch (type->kind) {
   case LF_IR_INTEGER:
      lf_print(p->out, "i%u", type->count);
      break;
   case LF_IR_FLOAT:
      lf_print(p->out, type->count == 16 ? "half" : type->count == 32 ? "float" : "double");
      break;
   case LF_IR_POINTER:
      push_text(p, type->count ? lf_format(p->m->ctx, " addrspace(%u)*", type->count) : "*");
      if (type->parts[0] < number)
         push_type(p, type->parts[0]);
      else
         lf_print(p->out, "%%type%u", type->parts[0]);
      break;
   case LF_IR_ARRAY:
   case LF_IR_VECTOR:
      lf_print(p->out, "%c%u x ", type->kind == LF_IR_ARRAY ? '[' : '<', type->count);
      push_text(p, type->kind == LF_IR_ARRAY ? "]" : ">");
      push_type(p, type->parts[0]);
      break;
   case LF_IR_STRUCT:
      lf_print(p->out, "%%type%zu", number);
      break;
   default:
      lf_print(p->out, type->kind == LF_IR_VOID            ? "void"
                       : type->kind == LF_IR_METADATA_TYPE ? "metadata"
                       : type->kind == LF_IR_FUNCTION_TYPE ? "function"
                                                           : "opaque");
      break;
   }
}

static void
print_number(struct lf_text *out, const struct lf_ir_type *type, uint64_t bits)
{
   if (type->scalar == LF_BOOL) {
      lf_print(out, bits ? "true" : "false");
   } else if (type->scalar == LF_F16) {
      lf_print(out, "0xH%04X", (unsigned)bits);
   } else if (type->scalar == LF_F32) {
      float value;
      memcpy(&value, &(uint32_t){bits}, sizeof(value));
      lf_print(out, "%.9g", value);
   } else if (type->scalar == LF_F64) {
      double value;
      memcpy(&value, &bits, sizeof(value));
      lf_print(out, "%.17g", value);
   } else {
      const uint64_t sign = type->count - 1 < 64 ? 1ull << (type->count - 1) : 0;
      lf_print(out, "%lld", (long long)((bits ^ sign) - sign));
   }
}

static void
push_parts(struct printer *p, const struct lf_ir_value *value, const char *open, const char *close)
{
   lf_print(p->out, "%s", open);
   push_text(p, close);
   for (uint32_t i = value->num_parts; i-- > 0;) {
      lf_push(p->m->ctx, &p->stack, (struct piece){PIECE_VALUE, .value = value->parts[i]});
      push_text(p, i ? ", " : "");
   }
}

static void
expand_constant(struct printer *p, const struct lf_ir_value *value)
{
   if (value->kind == LF_IR_UNDEF) {
      lf_print(p->out, "undef");
   } else if (lf_ir_is_number(value) || value->kind == LF_IR_NUMBER) {
      print_number(p->out, value->type, value->bits);
   } else if (value->kind == LF_IR_ZERO) {
      lf_print(p->out, "zeroinitializer");
   } else if (value->kind == LF_IR_AGGREGATE) {
      push_parts(p, value, "{", "}");
   } else if (value->kind == LF_IR_CONSTANT_GEP || value->kind == LF_IR_CONSTANT_CAST) {
      push_parts(p, value, value->kind == LF_IR_CONSTANT_GEP ? "getelementptr (" : "cast (", ")");
   } else if (value->kind == LF_IR_DATA &&
              (value->type->kind == LF_IR_ARRAY || value->type->kind == LF_IR_VECTOR)) {
      lf_print(p->out, "{");
      for (uint32_t i = 0; i < value->num_parts; i++) {
         lf_print(p->out, "%s", i ? ", " : "");
         print_number(p->out, lf_ir_type(p->m, value->type->parts[0]), value->parts[i]);
      }
      lf_print(p->out, "}");
   } else {
      lf_print(p->out, "constant expression");
   }
}

static void
flush(struct printer *p)
{
   while (p->stack.count) {
      const struct piece piece = lf_pop(&p->stack);

      lf_spend(p->m->ctx, 16);
      if (piece.kind == PIECE_TEXT) {
         lf_print(p->out, "%s", piece.text);
      } else if (piece.kind == PIECE_TYPE) {
         expand_type(p, piece.type);
      } else if (piece.value >= lf_ir_num_values(p->m) ||
                 lf_ir_value(p->m, piece.value)->kind == LF_IR_RESULT) {
         lf_print(p->out, "%%%llu", (unsigned long long)piece.value);
      } else if (lf_ir_value(p->m, piece.value)->kind <= LF_IR_GLOBAL) {
         const char *name = lf_ir_value(p->m, piece.value)->name;
         lf_print(p->out, *name ? "@" : "@%llu", (unsigned long long)piece.value);
         print_string(p->out, name);
      } else {
         expand_constant(p, lf_ir_value(p->m, piece.value));
      }
   }
}

static void
print_type(struct printer *p, const char *before, const struct lf_ir_type *type)
{
   lf_print(p->out, "%s", before);
   expand_type(p, type);
   flush(p);
}

/* A constant has its type before it. The reader does not work out the types of results. */
static void
print_value(struct printer *p, const char *before, uint64_t number)
{
   lf_print(p->out, "%s", before);
   if (number < lf_ir_num_values(p->m) && lf_ir_value(p->m, number)->kind > LF_IR_GLOBAL) {
      print_type(p, "", lf_ir_value(p->m, number)->type);
      lf_print(p->out, " ");
   }
   lf_push(p->m->ctx, &p->stack, (struct piece){PIECE_VALUE, .value = number});
   flush(p);
}

/* By opcode. A list of names is by LLVM's number for the operator. */
static const struct {
   const char *name, *operators;
} mnemonics[] = {
   [LF_IR_BINARY] = {"", "add sub mul udiv div urem rem shl lshr ashr and or xor"},
   [LF_IR_COMPARE] = {"cmp ",
                      "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true "
                      "- - - - - - - - - - - - - - - - eq ne ugt uge ult ule sgt sge slt sle"},
   [LF_IR_CAST] = {"", "trunc zext sext fptoui fptosi uitofp sitofp fptrunc fpext ptrtoint "
                       "inttoptr bitcast addrspacecast"},
   [LF_IR_ATOMIC] = {"atomicrmw ", "xchg add sub and nand or xor max min umax umin"},
   [LF_IR_SELECT] = {"select"},
   [LF_IR_EXTRACT] = {"extractvalue"},
   [LF_IR_EXTRACT_ELEMENT] = {"extractelement"},
   [LF_IR_INSERT_ELEMENT] = {"insertelement"},
   [LF_IR_SHUFFLE] = {"shufflevector"},
   [LF_IR_PHI] = {"phi"},
   [LF_IR_CALL] = {"call"},
   [LF_IR_ALLOCA] = {"alloca"},
   [LF_IR_GEP] = {"getelementptr"},
   [LF_IR_LOAD] = {"load"},
   [LF_IR_STORE] = {"store"},
   [LF_IR_COMPARE_EXCHANGE] = {"cmpxchg"},
   [LF_IR_BRANCH] = {"br"},
   [LF_IR_SWITCH] = {"switch"},
   [LF_IR_RETURN] = {"ret"},
   [LF_IR_UNREACHABLE] = {"unreachable"},
};

static void
print_mnemonic(struct lf_text *out, const struct lf_ir_instruction *instruction)
{
   const char *word = mnemonics[instruction->opcode].operators;

   /* Integers and floats both have a "ult", with different meanings. */
   if (instruction->opcode == LF_IR_COMPARE)
      lf_print(out, instruction->variant < FIRST_INTEGER_PREDICATE ? "f" : "i");
   lf_print(out, "%s", mnemonics[instruction->opcode].name);
   if (!word)
      return;
   for (uint32_t i = 0; i < instruction->variant && word; i++)
      word = strchr(word + 1, ' ');
   if (word) {
      word += *word == ' ';
      lf_print(out, "%.*s", (int)strcspn(word, " "), word);
   } else {
      lf_print(out, "operator%u", instruction->variant);
   }
}

static void
print_operands(struct printer *p, const struct lf_ir_instruction *instruction)
{
   const bool is_call = instruction->opcode == LF_IR_CALL,
              is_phi = instruction->opcode == LF_IR_PHI;
   const bool is_cast = instruction->opcode == LF_IR_CAST;
   const char *before = " ";

   /* A switch's constants are printed with its targets. */
   if (instruction->opcode == LF_IR_SWITCH) {
      print_value(p, " ", instruction->operands[0]);
      return;
   }

   if (instruction->type && !is_cast) {
      print_type(p, " ", instruction->type);
      before = is_call || is_phi ? " " : ", ";
   }
   for (uint32_t i = 0; i < instruction->num_operands; i++) {
      if (is_phi && i % 2) {
         lf_print(p->out, " from block %u]", instruction->operands[i]);
      } else {
         lf_print(p->out, "%s", before);
         print_value(p, is_phi ? "[" : "", instruction->operands[i]);
      }
      before = is_call && !i ? "(" : ", ";
   }

   if (is_call)
      lf_print(p->out, instruction->num_operands > 1 ? ")" : "()");
   if (is_cast && instruction->type)
      print_type(p, " to ", instruction->type);
   if (instruction->opcode == LF_IR_EXTRACT)
      lf_print(p->out, ", %u", instruction->variant);
}

/* The type of a value, where the instructions before it show it, or else NULL. */
static const struct lf_ir_type *
type_of(const struct printer *p, uint32_t value)
{
   if (value >= lf_ir_num_values(p->m))
      return NULL;
   if (lf_ir_value(p->m, value)->kind != LF_IR_RESULT)
      return lf_ir_value(p->m, value)->type;
   return p->result_types[value - p->m->values.count];
}

static const struct lf_ir_type *
result_type(const struct printer *p, const struct lf_ir_instruction *instruction)
{
   if (instruction->opcode == LF_IR_BINARY || instruction->opcode == LF_IR_SELECT) {
      const uint32_t *last = instruction->operands + instruction->num_operands - 1;
      return type_of(p, last[0]) ? type_of(p, last[0]) : type_of(p, last[-1]);
   }
   if (instruction->opcode != LF_IR_EXTRACT)
      return instruction->type;

   const struct lf_ir_type *whole = type_of(p, instruction->operands[0]);
   if (!whole || whole->kind != LF_IR_STRUCT || instruction->variant >= whole->count)
      return NULL;
   return lf_ir_type(p->m, whole->parts[instruction->variant]);
}

static void
print_instruction(struct printer *p, const struct lf_ir_instruction *instruction)
{
   const struct lf_ir_type *type = result_type(p, instruction);

   if (instruction->result != LF_IR_NO_RESULT) {
      p->result_types[instruction->result - p->m->values.count] = type;
      lf_print(p->out, "%%%u = ", instruction->result);
   }
   print_mnemonic(p->out, instruction);
   print_operands(p, instruction);

   /* The flag that the reader takes for "not fast" means something else on integers. */
   if (instruction->is_precise &&
       (instruction->opcode != LF_IR_BINARY || (type && lf_is_float(type->leaf))))
      lf_print(p->out, " [precise]");
}

static void
print_block(struct printer *p, uint32_t index)
{
   static const char *const hints[] = {"", "unroll", "loop", "flatten", "branch"};
   const struct lf_ir_body *body = p->m->body;
   const struct lf_ir_block *block = &body->blocks.data[index];
   const struct lf_ir_instruction *first = &body->instructions.data[block->first_instruction];

   lf_print(p->out, "block %u:", index);
   for (uint32_t i = 0; i < block->num_instructions; i++) {
      lf_print(p->out, "\n%5u  ", i);
      print_instruction(p, &first[i]);
   }

   const struct lf_ir_instruction *last = &first[block->num_instructions - 1];
   for (uint32_t i = 0; i < block->num_targets; i++) {
      lf_print(p->out, "%sblock %u", i ? ", " : " -> ",
               body->targets.data[block->first_target + i]);
      if (last->opcode == LF_IR_SWITCH && i)
         print_value(p, " for ", last->operands[i]);
      else if (last->opcode == LF_IR_SWITCH)
         lf_print(p->out, " by default");
   }
   for (size_t i = 1; i < LF_ARRAY_SIZE(hints); i++) {
      if (last->hints >> i & 1)
         lf_print(p->out, " [%s]", hints[i]);
   }
   lf_print(p->out, "\n");
}

static void
print_function(struct printer *p, struct lf_ir_module *m, uint32_t number)
{
   const struct lf_ir_value *function = &m->values.data[number];

   print_type(p, function->body ? "\ndefine " : "declare ",
              lf_ir_type(m, function->type->parts[0]));
   print_value(p, " ", number);
   lf_print(p->out, "(");
   for (uint32_t i = 0; i < function->type->count; i++) {
      print_type(p, i ? ", " : "", lf_ir_type(m, function->type->parts[1 + i]));
      if (function->body)
         lf_print(p->out, " %%%u", m->values.count + i);
   }
   lf_print(p->out, function->body ? ") {\n" : ")\n");
   if (!function->body)
      return;

   lf_ir_enter_body(m, number);
   p->result_types = lf_new(m->ctx, const struct lf_ir_type *, m->body->num_values);
   for (uint32_t i = 0; i < function->type->count; i++)
      p->result_types[i] = lf_ir_type(m, function->type->parts[1 + i]);
   for (uint32_t i = 0; i < m->body->blocks.count; i++)
      print_block(p, i);
   lf_print(p->out, "}\n\n");
   m->body = NULL;
}

static void
print_structs(struct printer *p)
{
   for (uint32_t i = 0; i < p->m->types.count; i++) {
      const struct lf_ir_type *type = &p->m->types.data[i];
      if (type->kind != LF_IR_STRUCT)
         continue;

      lf_print(p->out, "%%type%u = {", i);
      for (uint32_t k = 0; k < type->count; k++)
         print_type(p, k ? ", " : "", lf_ir_type(p->m, type->parts[k]));
      lf_print(p->out, "}\n");
   }
}

static void
print_global(struct printer *p, uint32_t number)
{
   const struct lf_ir_value *global = &p->m->values.data[number];

   print_value(p, "", number);
   lf_print(p->out, global->address_space ? " = addrspace(%u) global" : " = global",
            global->address_space);
   if (global->bits)
      print_value(p, " ", global->bits - 1);
   else
      print_type(p, " ", global->type);
   lf_print(p->out, "\n");
}

/* Strings and values are written where they are used. */
static void
print_list(struct printer *p, const struct lf_ir_metadata *list)
{
   lf_print(p->out, " = !{");
   for (uint32_t i = 0; i < list->num_children; i++) {
      const struct lf_ir_metadata *child = lf_ir_child(p->m, list, i);

      lf_print(p->out, "%s", i ? ", " : "");
      if (child->string) {
         lf_print(p->out, "!\"");
         print_string(p->out, child->string);
         lf_print(p->out, "\"");
      } else if (child->is_value) {
         print_value(p, "", child->value);
      } else {
         lf_print(p->out, list->children[i] ? "!%u" : "null", list->children[i] - 1);
      }
   }
   lf_print(p->out, "}\n");
}

void
lf_ir_print(struct lf_text *out, struct lf_ir_module *m)
{
   struct printer p = {out, m};

   print_structs(&p);
   for (uint32_t i = 0; i < m->values.count; i++) {
      if (m->values.data[i].kind == LF_IR_GLOBAL)
         print_global(&p, i);
      else if (m->values.data[i].kind == LF_IR_FUNCTION)
         print_function(&p, m, i);
   }

   lf_print(out, "\n");
   for (uint32_t i = 0; i < m->named_metadata.count; i++) {
      lf_print(out, "!");
      print_string(out, m->named_metadata.data[i].name);
      print_list(&p, &m->named_metadata.data[i].node);
   }
   for (uint32_t i = 0; i < m->metadata.count; i++) {
      if (m->metadata.data[i].children) {
         lf_print(out, "!%u", i);
         print_list(&p, &m->metadata.data[i]);
      }
   }
}
