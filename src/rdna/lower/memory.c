/* SPDX-License-Identifier: MIT */

/* Buffers, scratch memory and LDS. Each is an array of words. Out of bounds, a load
 * gives 0 and a store does nothing.
 */

#include <inttypes.h>

#include "rdna/decode/descriptor.h"
#include "rdna/lower/lower.h"

#define DEFAULT_SCRATCH_SIZE 4096
#define DEFAULT_LDS_SIZE     32768

static uint32_t
plus(struct lf_emitter *e, uint32_t value, uint32_t amount)
{
   return amount ? lf_op(e, SpvOpIAdd, LF_I32, value, lf_uint(e, amount)) : value;
}

static uint32_t
element_size(char type)
{
   return type == 'i' ? 4 : type == 'h' || type == 'H' ? 2 : 1;
}

static uint32_t
may_access(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t offset)
{
   const uint32_t is_inside =
      lf_op(e, SpvOpULessThan, LF_BOOL, plus(e, a->position, offset), a->limit);
   return lf_op(e, SpvOpLogicalAnd, LF_BOOL, a->condition, is_inside);
}

static uint32_t
point_at(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t address)
{
   const uint32_t word = lf_type(e, LF_I32);
   const uint32_t index = lf_op(e, SpvOpShiftRightLogical, LF_I32, address, lf_uint(e, 2));
   return a->storage == SpvStorageClassStorageBuffer
             ? lf_access(e, a->storage, word, a->variable, lf_uint(e, 0), index)
             : lf_access(e, a->storage, word, a->variable, index);
}

static uint32_t
first_bit(struct lf_emitter *e, uint32_t address, uint32_t size)
{
   return lf_op(e, SpvOpShiftLeftLogical, LF_I32, lf_mask_bits(e, address, 4 - size),
                lf_uint(e, 3));
}

/* The lanes that may not access it go to the first word, or for scratch memory to the last. */
static uint32_t
safe_address(struct lf_rdna_lowering *l, const struct lf_rdna_access *a, uint32_t offset,
             uint32_t condition)
{
   struct lf_emitter *e = l->e;
   const uint32_t address = plus(e, a->address, offset);
   if (a->storage == SpvStorageClassPrivate)
      return lf_glsl(e, GLSLstd450UMin, LF_I32, address,
                     lf_uint(e, l->program->facts->scratch_size - 1));
   return lf_op(e, SpvOpSelect, LF_I32, condition, address, lf_uint(e, 0));
}

uint32_t
lf_rdna_load(struct lf_rdna_lowering *l, const struct lf_rdna_access *a, uint32_t offset, char type)
{
   struct lf_emitter *e = l->e;
   const uint32_t size = element_size(type), condition = may_access(e, a, offset);
   const uint32_t address = safe_address(l, a, offset, condition);
   uint32_t value = lf_op(e, SpvOpLoad, LF_I32, point_at(e, a, address));

   if (size < 4)
      value = lf_op(e, type == 'B' || type == 'H' ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract,
                    LF_I32, value, first_bit(e, address, size), lf_uint(e, 8 * size));
   return lf_op(e, SpvOpSelect, LF_I32, condition, value, lf_uint(e, 0));
}

static SpvScope
scope_of(const struct lf_rdna_access *a)
{
   return a->storage == SpvStorageClassWorkgroup ? SpvScopeWorkgroup : SpvScopeDevice;
}

/* Other lanes may be storing to the rest of a word. */
static void
store(struct lf_rdna_lowering *l, const struct lf_rdna_access *a, uint32_t offset, uint32_t value)
{
   struct lf_emitter *e = l->e;
   const uint32_t size = element_size(l->instr->op->types[0]), condition = may_access(e, a, offset);
   const bool is_own = a->storage == SpvStorageClassPrivate;
   const uint32_t end = is_own ? 0 : lf_begin_if(e, condition);
   const uint32_t address =
      is_own ? safe_address(l, a, offset, condition) : plus(e, a->address, offset);
   const uint32_t pointer = point_at(e, a, address), first = first_bit(e, address, size),
                  count = lf_uint(e, 8 * size);

   if (is_own) {
      const uint32_t old = lf_op(e, SpvOpLoad, LF_I32, pointer);
      const uint32_t word =
         size < 4 ? lf_op(e, SpvOpBitFieldInsert, LF_I32, old, value, first, count) : value;
      lf_do(e, SpvOpStore, pointer, lf_op(e, SpvOpSelect, LF_I32, condition, word, old));
      return;
   }

   if (size == 4) {
      lf_do(e, SpvOpStore, pointer, value);
   } else {
      lf_relaxed_atomic(
         e, SpvOpAtomicAnd, LF_I32, scope_of(a), pointer,
         lf_op(e, SpvOpBitFieldInsert, LF_I32, lf_uint(e, UINT32_MAX), value, first, count));
      lf_relaxed_atomic(e, SpvOpAtomicOr, LF_I32, scope_of(a), pointer,
                        lf_op(e, SpvOpBitFieldInsert, LF_I32, lf_uint(e, 0), value, first, count));
   }
   lf_end_if(e, end);
}

static uint32_t
apply_atomic(struct lf_rdna_lowering *l, const struct lf_rdna_access *a, uint32_t offset)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_operand *data = &l->instr->sources[LF_FROM_DATA];
   const uint32_t value = lf_rdna_get_word(l, data, 0),
                  expected = lf_rdna_get_word(l, data, data->size - 1);
   const uint32_t before = e->label, end = lf_begin_if(e, may_access(e, a, offset)),
                  inside = e->label;
   const uint32_t pointer = point_at(e, a, plus(e, a->address, offset)),
                  scope = lf_uint(e, scope_of(a)), none = lf_uint(e, 0);
   const uint32_t old =
      data->size == 2
         ? lf_op(e, SpvOpAtomicCompareExchange, LF_I32, pointer, scope, none, none, value, expected)
         : lf_op(e, l->instr->op->calculation, LF_I32, pointer, scope, none, value);

   lf_end_if(e, end);
   return lf_op(e, SpvOpPhi, LF_I32, old, inside, none, before);
}

static uint32_t
buffer_variable(struct lf_rdna_lowering *l, uint32_t index)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_place *place = &l->program->places.data[index];
   struct lf_rdna_facts *facts = l->program->facts;

   if (!l->buffer_type)
      l->buffer_type = lf_spv_block_type(&e->b, lf_type(e, LF_I32), sizeof(uint32_t), 0);

   if (l->binding_of[index] == LF_NONE) {
      l->binding_of[index] = l->buffers.count;
      lf_push(l->ctx, &l->buffers, lf_declare(e, SpvStorageClassStorageBuffer, l->buffer_type));
      lf_push(
         l->program->ctx, &facts->buffers,
         (struct lf_rdna_buffer){place->parent == LF_NONE ? LF_NONE : l->binding_of[place->parent],
                                 place->address});
   }
   facts->buffers.data[l->binding_of[index]].is_written |=
      l->instr->sources[LF_FROM_DATA].size != 0;
   return l->buffers.data[l->binding_of[index]];
}

void
lf_rdna_decorate_buffers(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;

   for (uint32_t i = 0; i < l->buffers.count; i++) {
      const struct lf_rdna_buffer *buffer = &l->program->facts->buffers.data[i];
      const uint32_t id = l->buffers.data[i];

      lf_decorate(e, id, SpvDecorationDescriptorSet, 0);
      lf_decorate(e, id, SpvDecorationBinding, i);
      lf_decorate(e, id, SpvDecorationAliased);
      if (!buffer->is_written)
         lf_decorate(e, id, SpvDecorationNonWritable);
      else if (l->has_barrier || l->in_subgroup)
         lf_decorate(e, id, SpvDecorationCoherent);

      lf_spv_name(&e->b, id,
                  buffer->parent == LF_NONE ? lf_format(l->ctx, "0x%" PRIx64, buffer->address)
                                            : lf_format(l->ctx, "by byte %" PRIu64 " of binding %u",
                                                        buffer->address, buffer->parent));
   }
}

static uint32_t
descriptor_field(struct lf_rdna_lowering *l, struct lf_descriptor_field field)
{
   return lf_bit_field(l->e, lf_rdna_get_word(l, &l->instr->sources[LF_FROM_RESOURCE], field.word),
                       field.first, field.count, false);
}

static struct lf_rdna_access
access_by_scalars(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   struct lf_emitter *e = l->e;
   const uint32_t offset =
      lf_mask_bits(e, lf_rdna_get_word(l, &l->instr->sources[LF_FROM_OFFSET], 0), ~3u);
   const uint32_t always = lf_bool(e, true), no_limit = lf_uint(e, UINT32_MAX);
   struct lf_rdna_access a = {SpvStorageClassStorageBuffer,
                              buffer_variable(l, step->buffer),
                              offset,
                              always,
                              offset,
                              no_limit};

   if (l->instr->sources[LF_FROM_RESOURCE].size == 4) {
      const uint32_t stride =
         lf_glsl(e, GLSLstd450UMax, LF_I32, descriptor_field(l, LF_STRIDE), lf_uint(e, 1));
      a.limit = lf_op(e, SpvOpIMul, LF_I32, stride, descriptor_field(l, LF_NUM_RECORDS));
   }
   return a;
}

/* Only a check of bytes takes in the scalar offset. Without a stride, a check of the offset is one
 * against the number of records.
 */
static struct lf_rdna_access
access_buffer(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_instr *instr = l->instr;
   const uint32_t zero = lf_uint(e, 0), stride = descriptor_field(l, LF_STRIDE);
   const uint32_t records = descriptor_field(l, LF_NUM_RECORDS),
                  check = descriptor_field(l, LF_BOUNDS_CHECK);
   const uint32_t index =
      instr->has_index ? lf_rdna_get_word(l, &instr->sources[LF_FROM_ADDRESS], 0) : zero;
   const uint32_t offset =
      instr->has_offset ? lf_rdna_get_word(l, &instr->sources[LF_FROM_ADDRESS], instr->has_index)
                        : zero;
   const uint32_t start =
      lf_op(e, SpvOpIAdd, LF_I32, lf_op(e, SpvOpIMul, LF_I32, index, stride), offset);

   const uint32_t checks_index =
      lf_op(e, SpvOpULessThanEqual, LF_BOOL, check, lf_uint(e, LF_CHECKS_INDEX));
   const uint32_t has_record =
      lf_op(e, SpvOpULessThan, LF_BOOL, lf_op(e, SpvOpSelect, LF_I32, checks_index, index, zero),
            records);
   const uint32_t size =
      lf_op(e, SpvOpSelect, LF_I32, lf_op(e, SpvOpIEqual, LF_BOOL, stride, zero), records, stride);
   const uint32_t checks_bytes = lf_op(e, SpvOpIEqual, LF_BOOL, check, lf_uint(e, LF_CHECKS_BYTES));
   const uint32_t scalar = lf_rdna_get_word(l, &instr->sources[LF_FROM_OFFSET], 0);
   const uint32_t bytes_left =
      lf_op(e, SpvOpISub, LF_I32, lf_glsl(e, GLSLstd450UMax, LF_I32, records, scalar), scalar);
   const uint32_t other_limit =
      lf_op(e, SpvOpSelect, LF_I32, checks_bytes, bytes_left, lf_uint(e, UINT32_MAX));

   struct lf_rdna_access a = {SpvStorageClassStorageBuffer, buffer_variable(l, step->buffer),
                              .position = offset};
   a.address = lf_op(e, SpvOpIAdd, LF_I32, start, scalar);
   a.condition = lf_op(e, SpvOpLogicalAnd, LF_BOOL, has_record, lf_rdna_is_active(l));
   a.limit = lf_op(e, SpvOpSelect, LF_I32,
                   lf_op(e, SpvOpIEqual, LF_BOOL, check, lf_uint(e, LF_CHECKS_INDEX_AND_OFFSET)),
                   size, other_limit);
   return a;
}

static struct lf_rdna_access
access_array(struct lf_rdna_lowering *l, SpvStorageClass storage, uint32_t *variable, uint32_t size,
             uint32_t address)
{
   struct lf_emitter *e = l->e;

   if (!*variable)
      *variable = lf_declare(e, storage, lf_array_type(e, LF_I32, size / 4));

   const uint32_t is_active = lf_rdna_is_active(l);
   return (struct lf_rdna_access){storage,   *variable, address,
                                  is_active, address,   lf_uint(e, size)};
}

static struct lf_rdna_access
find_access(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_program *p = l->program;
   const struct lf_rdna_operand *sources = l->instr->sources;

   if (l->instr->op->kind >= LF_DS_LOAD) {
      p->facts->lds_size =
         p->options->lds_size ? (p->options->lds_size + 3) & ~3u : DEFAULT_LDS_SIZE;
      return access_array(l, SpvStorageClassWorkgroup, &l->lds, p->facts->lds_size,
                          lf_rdna_get_word(l, &sources[LF_FROM_ADDRESS], 0));
   }
   if (step->buffer != LF_SCRATCH)
      return l->instr->op->kind == LF_S_LOAD ? access_by_scalars(l, step) : access_buffer(l, step);

   uint32_t address = lf_op(e, SpvOpUDiv, LF_I32, lf_rdna_get_word(l, &sources[LF_FROM_OFFSET], 0),
                            lf_uint(e, p->options->wave_size));
   if (step->scratch_address != LF_NONE)
      address = lf_uint(e, step->scratch_address - l->instr->offset);
   else if (l->instr->has_offset)
      address =
         lf_op(e, SpvOpIAdd, LF_I32, address, lf_rdna_get_word(l, &sources[LF_FROM_ADDRESS], 0));

   const uint32_t given =
      p->options->scratch_size ? (p->options->scratch_size + 3) & ~3u : DEFAULT_SCRATCH_SIZE;
   p->facts->scratch_size = LF_MAX(p->scratch_size, p->indexes_scratch ? given : 0);
   return access_array(l, SpvStorageClassPrivate, &l->scratch, p->facts->scratch_size, address);
}

/* Of a word of the data, or of the second data of a pair. */
static uint32_t
offset_of(const struct lf_rdna_instr *instr, uint32_t word)
{
   const uint32_t first = instr->op->kind == LF_S_LOAD ? instr->offset & ~3 : instr->offset;
   return word < instr->op->count ? first + 4 * word
                                  : instr->second_offset + 4 * (word - instr->op->count);
}

void
lf_rdna_lower_memory(struct lf_rdna_lowering *l, const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = l->instr;
   const struct lf_rdna_op *op = instr->op;
   const struct lf_rdna_access a = step->words ? (struct lf_rdna_access){0} : find_access(l, step);
   uint32_t results[16] = {0};

   if (op->kind == LF_BUFFER_STORE || op->kind == LF_DS_STORE) {
      if (op->flags & LF_HAS_FORMAT)
         lf_rdna_check_stored_format(l, step);
      for (uint32_t i = 0; i < op->count * (op->flags & LF_IS_PAIR ? 2 : 1); i++)
         store(l, &a, offset_of(instr, i),
               lf_rdna_get_word(l,
                                &instr->sources[i < op->count ? LF_FROM_DATA : LF_FROM_SECOND_DATA],
                                i < op->count ? i : i - op->count));
   } else if (op->kind == LF_BUFFER_ATOMIC || op->kind == LF_DS_ATOMIC) {
      results[0] = apply_atomic(l, &a, instr->offset);
   } else if (op->flags & LF_HAS_FORMAT) {
      lf_rdna_load_format(l, step, &a, results);
   } else {
      for (size_t i = 0; i < instr->result.size; i++)
         results[i] = step->words ? lf_uint(l->e, lf_read_u32(step->words + 4 * i))
                                  : lf_rdna_load(l, &a, offset_of(instr, i), op->types[0]);
   }

   for (uint32_t i = 0; i < instr->result.size; i++) {
      if (lf_is_vgpr(&instr->result))
         lf_rdna_set_vgpr(l, instr->result.reg + i, results[i], lf_rdna_is_active(l));
      else
         lf_rdna_set_scalar(l, instr->result.reg + i, results[i], 0);
   }
}
