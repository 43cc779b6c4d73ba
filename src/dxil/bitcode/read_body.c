/* SPDX-License-Identifier: MIT */

/* Reads a function's instructions and blocks. */

#include "dxil/bitcode/ir.h"
#include "structurize/graph/limits.h"

enum {
   DECLARE_BLOCKS = 1,
   INST_BINARY = 2,
   INST_CAST = 3,
   INST_EXTRACT_ELEMENT = 6,
   INST_INSERT_ELEMENT = 7,
   INST_SHUFFLE = 8,
   INST_RETURN = 10,
   INST_BRANCH = 11,
   INST_SWITCH = 12,
   INST_UNREACHABLE = 15,
   INST_PHI = 16,
   INST_ALLOCA = 19,
   INST_LOAD = 20,
   INST_EXTRACT_VALUE = 26,
   INST_INSERT_VALUE = 27,
   INST_COMPARE = 28,
   INST_SELECT = 29,
   DEBUG_LOCATION_AGAIN = 33,
   INST_CALL = 34,
   DEBUG_LOCATION = 35,
   INST_OLD_COMPARE_EXCHANGE = 37,
   INST_ATOMIC = 38,
   INST_GEP = 43,
   INST_STORE = 44,
   INST_COMPARE_EXCHANGE = 46,
};

#define CALL_HAS_TYPE    (1 << 15)
#define ALLOCA_HAS_TYPE  (1 << 6)
#define FLAG_UNSAFE_MATH 1

#define WEAK_EXCHANGE_FIELDS 8

/* One record on its way to being an instruction. */
struct reader {
   struct lf_ir_module *m;
   const struct lf_bc_block *block;
   const struct lf_bc_entry *record;
   uint32_t next;

   struct lf_ir_instruction *out;
   uint32_t *operands;
};

static bool
has_more(const struct reader *r)
{
   return r->next < r->record->count;
}

static uint64_t
take(struct reader *r)
{
   return lf_bc_operand(r->block, r->record, r->next++);
}

static void
add_operand(struct reader *r, uint32_t operand)
{
   r->operands[r->out->num_operands++] = operand;
}

/* Values are counted back from the next one to be defined. */
static uint32_t
take_value(struct reader *r)
{
   const uint32_t value = lf_ir_num_values(r->m) - take(r);
   add_operand(r, value);
   return value;
}

/* A value that is not yet defined is followed by its type. */
static void
take_typed_value(struct reader *r)
{
   if (take_value(r) >= lf_ir_num_values(r->m))
      take(r);
}

static void
take_type(struct reader *r)
{
   r->out->type = lf_ir_type(r->m, take(r));
}

static void
take_target(struct reader *r)
{
   lf_push(r->m->ctx, &r->m->body->targets, take(r));
}

static void
read_phi(struct reader *r)
{
   take_type(r);
   while (has_more(r)) {
      const uint64_t distance = take(r);
      add_operand(r, lf_ir_num_values(r->m) - (distance & 1 ? -(distance >> 1) : distance >> 1));
      add_operand(r, take(r));
   }
}

static void
read_call(struct reader *r)
{
   take(r);
   if (take(r) & CALL_HAS_TYPE)
      take(r);

   const struct lf_ir_value *callee = lf_ir_value(r->m, take_value(r));
   if (callee->kind != LF_IR_FUNCTION)
      lf_malformed(r->m->ctx, "the bitcode calls something that is not a function");

   r->out->type = lf_ir_type(r->m, callee->type->parts[0]);
   for (uint32_t i = 1; i <= callee->type->count; i++) {
      if (lf_ir_type(r->m, callee->type->parts[i])->kind == LF_IR_METADATA_TYPE)
         take(r);
      else
         take_value(r);
   }
}

static void
read_alloca(struct reader *r)
{
   take_type(r);
   take(r);
   add_operand(r, take(r));
   if (!(take(r) & ALLOCA_HAS_TYPE) && r->out->type->kind == LF_IR_POINTER)
      r->out->type = lf_ir_type(r->m, r->out->type->parts[0]);
}

static void
read_select(struct reader *r)
{
   add_operand(r, 0);
   take_typed_value(r);
   take_value(r);
   take_typed_value(r);
   r->operands[0] = r->operands[--r->out->num_operands];
}

static void
read_return(struct reader *r)
{
   if (has_more(r))
      take_typed_value(r);
}

static void
read_branch(struct reader *r)
{
   take_target(r);
   if (has_more(r)) {
      take_target(r);
      take_value(r);
   }
}

static void
read_switch(struct reader *r)
{
   take_type(r);
   take_value(r);
   take_target(r);
   while (has_more(r)) {
      add_operand(r, take(r));
      take_target(r);
   }
}

/* Only a record that goes on to say whether the exchange is weak gives a struct. */
static void
read_compare_exchange(struct reader *r)
{
   r->out->variant = r->record->count < WEAK_EXCHANGE_FIELDS;
}

/* The records that are a fixed row of fields: V is a value with its type, v one
 * without, t a type, o the operator, - something to skip, and * repeats the last.
 */
static const struct {
   enum lf_ir_opcode opcode;
   const char *fields;
   void (*read)(struct reader *r);
} layouts[] = {
   [INST_BINARY] = {LF_IR_BINARY, "Vvo", NULL},
   [INST_COMPARE] = {LF_IR_COMPARE, "Vvo", NULL},
   [INST_CAST] = {LF_IR_CAST, "Vto", NULL},
   [INST_EXTRACT_VALUE] = {LF_IR_EXTRACT, "Vo", NULL},
   [INST_EXTRACT_ELEMENT] = {LF_IR_EXTRACT_ELEMENT, "VV", NULL},
   [INST_INSERT_ELEMENT] = {LF_IR_INSERT_ELEMENT, "VvV", NULL},
   [INST_SHUFFLE] = {LF_IR_SHUFFLE, "Vvv", NULL},
   [INST_GEP] = {LF_IR_GEP, "-tV*", NULL},
   [INST_LOAD] = {LF_IR_LOAD, "Vt--", NULL},
   [INST_STORE] = {LF_IR_STORE, "VV", NULL},
   [INST_ATOMIC] = {LF_IR_ATOMIC, "Vvo", NULL},
   [INST_COMPARE_EXCHANGE] = {LF_IR_COMPARE_EXCHANGE, "VVv", read_compare_exchange},
   [INST_OLD_COMPARE_EXCHANGE] = {LF_IR_COMPARE_EXCHANGE, "Vvv", read_compare_exchange},
   [INST_RETURN] = {LF_IR_RETURN, "", read_return},
   [INST_UNREACHABLE] = {LF_IR_UNREACHABLE, "", NULL},
   [INST_SELECT] = {LF_IR_SELECT, "", read_select},
   [INST_PHI] = {LF_IR_PHI, "", read_phi},
   [INST_CALL] = {LF_IR_CALL, "", read_call},
   [INST_ALLOCA] = {LF_IR_ALLOCA, "", read_alloca},
   [INST_BRANCH] = {LF_IR_BRANCH, "", read_branch},
   [INST_SWITCH] = {LF_IR_SWITCH, "", read_switch},
};

static void
read_fields(struct reader *r, const char *fields)
{
   for (; *fields; fields++) {
      if (*fields == 'V')
         take_typed_value(r);
      else if (*fields == 'v')
         take_value(r);
      else if (*fields == 't')
         take_type(r);
      else if (*fields == 'o')
         r->out->variant = take(r);
      else if (*fields == '-')
         take(r);
      else if (has_more(r))
         fields -= 2;
   }
}

static _Noreturn void
refuse_record(struct lf_ir_module *m, uint32_t code)
{
   if (code == INST_INSERT_VALUE)
      lf_unsupported(m->ctx, "the LLVM instruction insertvalue is not supported");
   lf_malformed(m->ctx, "the bitcode has an instruction with code %u, which DXIL does not allow",
                code);
}

static void
read_instruction(struct lf_ir_module *m, const struct lf_bc_block *block,
                 const struct lf_bc_entry *record)
{
   if (record->code >= LF_ARRAY_SIZE(layouts) || !layouts[record->code].fields)
      refuse_record(m, record->code);

   const enum lf_ir_opcode opcode = layouts[record->code].opcode;
   uint32_t *operands = lf_new(m->ctx, uint32_t, (size_t)record->count + 1);

   lf_push(m->ctx, &m->body->instructions,
           (struct lf_ir_instruction){
              .opcode = opcode, .result = LF_IR_NO_RESULT, .operands = operands});
   struct reader r = {m, block, record, 0, &lf_top(&m->body->instructions), operands};

   read_fields(&r, layouts[record->code].fields);
   if (layouts[record->code].read)
      layouts[record->code].read(&r);
   if (opcode == LF_IR_BINARY)
      r.out->is_precise = !has_more(&r) || !(take(&r) & FLAG_UNSAFE_MATH);

   if (opcode < LF_IR_BRANCH && opcode != LF_IR_STORE &&
       !(r.out->type && r.out->type->kind == LF_IR_VOID)) {
      r.out->result = lf_ir_num_values(m);
      m->body->num_values++;
   }
}

static void
check_blocks(const struct lf_ir_module *m)
{
   const struct lf_ir_body *body = m->body;
   if (!body->blocks.count || lf_top(&body->instructions).opcode < LF_IR_BRANCH)
      lf_malformed(m->ctx, "a function's last block has no terminator");

   for (uint32_t i = 0; i < body->targets.count; i++) {
      if (body->targets.data[i] == 0 || body->targets.data[i] >= body->blocks.count)
         lf_malformed(m->ctx, "the bitcode branches to block %u, which no branch can reach",
                      body->targets.data[i]);
   }
}

void
lf_ir_enter_body(struct lf_ir_module *m, uint32_t function)
{
   const struct lf_ir_value *value = lf_ir_value(m, function);
   if (!value->body)
      lf_malformed(m->ctx, "an entry point is not a function with a body");

   struct lf_ir_body *body = m->body = value->body;
   struct lf_ir_block current = {0};
   if (body->blocks.count)
      return;

   body->num_values = value->type->count;
   for (struct lf_bc_entry entry; lf_bc_next(&body->source, &entry);) {
      if (entry.is_block) {
         if (entry.block.kind == LF_IR_BLOCK_CONSTANTS)
            lf_ir_read_constants(m, &entry.block);
         else if (entry.block.kind == LF_IR_BLOCK_ATTACHMENTS)
            lf_ir_read_attachments(m, &entry.block);
         continue;
      }
      if (entry.code == DECLARE_BLOCKS || entry.code == DEBUG_LOCATION ||
          entry.code == DEBUG_LOCATION_AGAIN)
         continue;

      read_instruction(m, &body->source, &entry);
      lf_top(&body->instructions).is_precise |= m->is_all_precise;
      current.num_instructions++;
      if (lf_top(&body->instructions).opcode >= LF_IR_BRANCH) {
         current.num_targets = body->targets.count - current.first_target;
         lf_push(m->ctx, &body->blocks, current);
         lf_check_num_blocks(m->ctx, body->blocks.count);
         current = (struct lf_ir_block){body->instructions.count, 0, body->targets.count, 0};
      }
   }
   check_blocks(m);
}
