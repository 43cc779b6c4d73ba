/* SPDX-License-Identifier: MIT */

/* Works out where an instruction's lanes go in a buffer, in scratch memory or in LDS. */

#include "rdna/lower/memory/memory.h"

#define DEFAULT_SCRATCH_SIZE 4096

static uint32_t
source_word(struct lf_rdna_lowering *l, uint32_t source, uint32_t word)
{
   return lf_rdna_get_word(l, &l->instr->sources[source], word);
}

static uint32_t
element_size(const struct lf_rdna_op *op)
{
   return op->types[0] == 'b' || op->types[0] == 'B'   ? 1
          : op->types[0] == 'h' || op->types[0] == 'H' ? 2
                                                       : 4;
}

static uint32_t
add(struct lf_rdna_lowering *l, uint32_t a, uint32_t b)
{
   const uint32_t zeros = lf_rdna_low_zeros(l, a), more = lf_rdna_low_zeros(l, b);

   if (zeros == 32 || more == 32)
      return more == 32 ? a : b;

   const uint32_t sum = lf_op(l->e, SpvOpIAdd, LF_I32, a, b);
   lf_rdna_note_low_zeros(l, sum, LF_MIN(zeros, more));
   return sum;
}

static uint32_t
number(struct lf_rdna_lowering *l, uint32_t value)
{
   return lf_rdna_get_word(l, &(struct lf_rdna_operand){LF_CONSTANT, .value = value}, 0);
}

static uint32_t
room_from(struct lf_emitter *e, uint32_t position, uint32_t limit)
{
   return lf_op(e, SpvOpISub, LF_I32, lf_glsl(e, GLSLstd450UMax, LF_I32, limit, position),
                position);
}

/* Any word that starts within the bounds counts. */
static struct lf_rdna_access
by_scalars(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const uint32_t offset = lf_mask_bits(e, source_word(l, LF_FROM_OFFSET, 0), ~3u);
   struct lf_rdna_access a = {.address = lf_with(e, SpvOpIAdd, offset, l->instr->offset & ~3)};

   lf_rdna_note_low_zeros(l, a.address, 2);
   if (l->instr->sources[LF_FROM_RESOURCE].size == 4) {
      const uint32_t stride =
         lf_glsl(e, GLSLstd450UMax, LF_I32, lf_rdna_field(l, LF_STRIDE), lf_uint(e, 1));
      const uint32_t room = room_from(
         e, a.address, lf_op(e, SpvOpIMul, LF_I32, stride, lf_rdna_field(l, LF_NUM_RECORDS)));
      a.room =
         lf_with(e, SpvOpIAdd, lf_glsl(e, GLSLstd450UMin, LF_I32, room, lf_uint(e, UINT16_MAX)), 3);
   }
   return a;
}

static void
swizzle(struct lf_rdna_lowering *l, struct lf_rdna_access *a, uint32_t index, uint32_t offset)
{
   struct lf_emitter *e = l->e;

   a->is_swizzled = lf_is(e, SpvOpINotEqual, lf_rdna_field(l, LF_SWIZZLES), 0);
   a->offset = offset;
   a->num_together =
      lf_op(e, SpvOpShiftLeftLogical, LF_I32, lf_uint(e, 8), lf_rdna_field(l, LF_INDEX_STRIDE));

   const uint32_t among =
      lf_op(e, SpvOpBitwiseAnd, LF_I32, index, lf_with(e, SpvOpISub, a->num_together, 1));
   const uint32_t before = lf_op(e, SpvOpIMul, LF_I32, lf_op(e, SpvOpISub, LF_I32, index, among),
                                 lf_rdna_field(l, LF_STRIDE));
   a->record = lf_op(e, SpvOpIAdd, LF_I32,
                     lf_op(e, SpvOpIAdd, LF_I32, before, lf_with(e, SpvOpIMul, among, 4)),
                     source_word(l, LF_FROM_OFFSET, 0));
}

/* Only a check of bytes takes in the scalar offset. Without a stride, a check of the offset is one
 * against the number of records.
 */
static void
check_bounds(struct lf_rdna_lowering *l, struct lf_rdna_access *a, uint32_t index, uint32_t offset)
{
   struct lf_emitter *e = l->e;
   const uint32_t zero = lf_uint(e, 0), stride = lf_rdna_field(l, LF_STRIDE),
                  records = lf_rdna_field(l, LF_NUM_RECORDS);
   const uint32_t has_stride = lf_is(e, SpvOpINotEqual, stride, 0);
   uint32_t check = lf_rdna_field(l, LF_BOUNDS_CHECK);

   if (a->is_swizzled) {
      const uint32_t has_records = lf_both(e, has_stride, a->is_swizzled);
      check = lf_choose(e, lf_both(e, has_records, lf_is(e, SpvOpIEqual, check, LF_CHECKS_BYTES)),
                        lf_uint(e, LF_CHECKS_INDEX_AND_OFFSET), check);
   }

   const uint32_t checked =
      lf_choose(e, lf_is(e, SpvOpULessThanEqual, check, LF_CHECKS_INDEX), index, zero);
   const uint32_t other_limit =
      lf_choose(e, lf_is(e, SpvOpIEqual, check, LF_CHECKS_BYTES),
                room_from(e, source_word(l, LF_FROM_OFFSET, 0), records), lf_uint(e, UINT32_MAX));

   a->condition = lf_both(e, a->condition, lf_op(e, SpvOpULessThan, LF_BOOL, checked, records));
   a->room = room_from(e, offset,
                       lf_choose(e, lf_is(e, SpvOpIEqual, check, LF_CHECKS_INDEX_AND_OFFSET),
                                 lf_choose(e, has_stride, stride, records), other_limit));
}

static struct lf_rdna_access
by_descriptor(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_instr *instr = l->instr;
   const bool may_add_lane = lf_rdna_may_have(l, LF_ADDS_LANE);
   const uint32_t given =
      instr->has_offset ? source_word(l, LF_FROM_ADDRESS, instr->has_index) : number(l, 0);
   const uint32_t offset = add(l, given, number(l, instr->offset));
   uint32_t index = instr->has_index ? source_word(l, LF_FROM_ADDRESS, 0) : lf_uint(e, 0);
   struct lf_rdna_access a = {.address = add(l, offset, source_word(l, LF_FROM_OFFSET, 0))};

   a.condition = lf_rdna_is_active(l);
   if (may_add_lane)
      index = lf_op(e, SpvOpIAdd, LF_I32, index,
                    lf_op(e, SpvOpIMul, LF_I32, lf_rdna_field(l, LF_ADDS_LANE), l->lane));
   if ((may_add_lane || instr->has_index) && lf_rdna_may_have(l, LF_STRIDE))
      a.address =
         add(l, a.address, lf_op(e, SpvOpIMul, LF_I32, index, lf_rdna_field(l, LF_STRIDE)));
   if (lf_rdna_may_have(l, LF_SWIZZLES))
      swizzle(l, &a, index, offset);
   check_bounds(l, &a, index, offset);
   return a;
}

/* The low word of its address. */
static uint32_t
start_of(struct lf_rdna_lowering *l, const struct lf_rdna_place *place)
{
   struct lf_emitter *e = l->e;

   if (place->parent == LF_NONE)
      return lf_uint(e, place->address);
   return lf_op(e, SpvOpLoad, LF_I32,
                lf_access(e, SpvStorageClassStorageBuffer, lf_type(e, LF_I32),
                          lf_rdna_variable(l, place->parent, (struct lf_rdna_view){LF_VIEW_BUFFER}),
                          lf_uint(e, 0), lf_uint(e, place->address / 4)));
}

/* Adds how far the instruction's base address is into its resource. */
static struct lf_rdna_access
from_base(struct lf_rdna_lowering *l, struct lf_rdna_access a)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_use *use = l->step->use;
   if (!use->is_moved)
      return a;

   const struct lf_rdna_place *place =
      &l->program->resources.data[use->resource.resources.data[0]].place;
   uint32_t base =
      use->known_words & 1
         ? number(l, use->words[0] - place->address)
         : lf_op(e, SpvOpISub, LF_I32, source_word(l, LF_FROM_RESOURCE, 0), start_of(l, place));

   if (l->instr->op->kind == LF_S_LOAD) {
      base = lf_mask_bits(e, base, ~3u);
      lf_rdna_note_low_zeros(l, base, 2);
   }
   a.address = add(l, a.address, base);
   a.record = a.record ? add(l, a.record, base) : 0;
   return a;
}

static struct lf_rdna_access
in_array(struct lf_rdna_lowering *l, SpvStorageClass storage, uint32_t *variable, uint32_t size,
         uint32_t address)
{
   struct lf_emitter *e = l->e;
   const bool is_private = storage == SpvStorageClassPrivate;
   const uint32_t copies = is_private && l->saves_waves ? l->num_turns : 1;
   struct lf_rdna_access a = {storage, .size = is_private ? size : 0, .address = address};

   if (!*variable)
      *variable = lf_declare(e, storage, lf_array_type(e, LF_I32, copies * (size / 4)));
   if (copies > 1)
      a.start = lf_with(e, SpvOpIMul, lf_op(e, SpvOpLoad, LF_I32, l->wave), size);
   a.variable = *variable;
   a.condition = lf_rdna_is_active(l);
   a.room = room_from(e, address, lf_uint(e, size));
   return a;
}

static struct lf_rdna_access
in_scratch(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_program *p = l->program;
   const uint32_t given =
      p->options->scratch_size ? (p->options->scratch_size + 3) & ~3u : DEFAULT_SCRATCH_SIZE;
   uint32_t address;

   if (l->step->use->scratch_address != LF_NONE) {
      address = number(l, l->step->use->scratch_address);
   } else {
      address =
         l->instr->op->encoding == LF_FLAT_SCRATCH
            ? source_word(l, LF_FROM_RESOURCE, 0)
            : lf_with(l->e, SpvOpUDiv, source_word(l, LF_FROM_OFFSET, 0), p->options->wave_size);
      address = add(l, address, source_word(l, LF_FROM_ADDRESS, 0));
      address = add(l, address, number(l, l->instr->offset));
   }
   p->facts->scratch_size = LF_MAX(p->scratch_size, p->indexes_scratch ? given : 0);
   return in_array(l, SpvStorageClassPrivate, &l->memory->scratch, p->facts->scratch_size, address);
}

static struct lf_rdna_access
in_lds(struct lf_rdna_lowering *l, uint32_t offset)
{
   struct lf_emitter *e = l->e;
   const uint32_t size = (lf_rdna_lds_size(l->program->options) + 3) & ~3u;
   uint32_t address = source_word(l, LF_FROM_ADDRESS, 0);

   if (l->instr->sources[LF_FROM_M0].size)
      address =
         lf_op(e, SpvOpIAdd, LF_I32, lf_mask_bits(e, source_word(l, LF_FROM_M0, 0), UINT16_MAX),
               lf_with(e, SpvOpIMul, l->lane, 4));
   l->program->facts->lds_size = size;
   return in_array(l, SpvStorageClassWorkgroup, &l->memory->lds, size,
                   add(l, address, number(l, offset)));
}

/* `half` is which access of a pair this is. */
static void
transfer(struct lf_rdna_lowering *l, struct lf_rdna_access a, uint32_t half)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_op *op = l->instr->op;
   const uint32_t size = element_size(op);
   uint32_t data[4] = {0};

   a.is_aligned = 1u << LF_MIN(lf_rdna_low_zeros(l, a.address), 2) >= size;
   for (uint32_t i = 0; i < l->instr->sources[LF_FROM_DATA].size; i++)
      data[i] = source_word(l, half ? LF_FROM_SECOND_DATA : LF_FROM_DATA, i);

   if (op->flags & LF_HAS_FORMAT) {
      (data[0] ? lf_rdna_store_texel : lf_rdna_load_texel)(l, &a);
   } else if (op->flags & LF_TAKES_SECOND_DATA) {
      lf_rdna_apply_atomic(l, &a, source_word(l, LF_FROM_SECOND_DATA, 0), data[0]);
   } else if (op->calculation) {
      lf_rdna_apply_atomic(l, &a, data[0], data[1]);
   } else if (data[0]) {
      data[0] =
         op->flags & LF_HAS_HIGH_HALF ? lf_with(e, SpvOpShiftRightLogical, data[0], 16) : data[0];
      lf_rdna_store(e, &a, size, data, op->count);
   } else {
      lf_rdna_load(l, &a, size, half * op->count, op->count);
      if (op->types[0] == 'B' || op->types[0] == 'H')
         lf_rdna_put_result(l, 0, lf_bit_field(e, lf_rdna_get_result(l, 0), 0, 8 * size, true));
   }
}

/* The first active lane does it for all. */
static void
count_lanes(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_operand mask = lf_rdna_exec(l);
   struct lf_rdna_access a = in_lds(l, l->instr->offset);
   uint32_t exec[2];

   for (uint32_t i = 0; i < mask.size; i++)
      exec[i] = lf_rdna_get_word(l, &mask, i);

   const uint32_t first =
      lf_glsl(e, GLSLstd450SMax, LF_I32, lf_lowest_bit(e, exec, mask.size), lf_uint(e, 0));
   a.condition = lf_both(e, a.condition, lf_op(e, SpvOpIEqual, LF_BOOL, l->lane, first));
   lf_rdna_apply_atomic(l, &a, lf_count_bits(e, exec, mask.size), 0);
   lf_rdna_put_result(l, 0, lf_rdna_shuffle(l, lf_rdna_get_result(l, 0), first));
}

/* An inactive lane, or a null descriptor, may have an element that is not bound. */
static void
transfer_with(struct lf_rdna_lowering *l, struct lf_rdna_access a, uint32_t index)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_choice *choice = &l->step->use->resource;
   const struct lf_rdna_candidate c =
      lf_rdna_candidate(l, choice, index, &l->instr->sources[LF_FROM_RESOURCE]);
   const struct lf_rdna_resource *resource = &l->program->resources.data[c.resource];
   uint32_t condition = 0, after = 0;

   a.storage = resource->table.size ? SpvStorageClassPrivate : SpvStorageClassStorageBuffer;
   a.size = resource->table.size & ~3u;
   a.variable = lf_rdna_variable(l, c.resource, (struct lf_rdna_view){LF_VIEW_BUFFER});
   a.element = c.element;

   if (c.element)
      condition = a.condition ? a.condition
                  : a.room    ? lf_is(e, SpvOpUGreaterThanEqual, a.room, 4)
                              : 0;
   if (c.is_chosen || condition)
      after = lf_begin_if(e, lf_both(e, c.is_chosen, condition));
   transfer(l, a, 0);
   if (after)
      lf_end_if(e, after);
}

static void
access_buffers(struct lf_rdna_lowering *l, struct lf_rdna_access a, uint32_t num_results)
{
   const struct lf_rdna_choice *choice = &l->step->use->resource;

   for (uint32_t i = 0; i < num_results && choice->is_dynamic; i++)
      lf_rdna_put_result(l, i, lf_uint(l->e, 0));
   for (uint32_t i = 0; i < choice->resources.count; i++)
      transfer_with(l, a, i);
}

/* Invocations that are not in one subgroup may see different values, and then lose one another. */
static bool
may_change(const struct lf_rdna_lowering *l)
{
   const lf_u32_vec *resources = &l->step->use->resource.resources;
   bool may = false;

   for (uint32_t i = 0; i < resources->count && l->mode == LF_EMULATED; i++) {
      const struct lf_rdna_resource *resource = &l->program->resources.data[resources->data[i]];
      may |= resource->is_written || resource->is_coherent;
   }
   return may;
}

static void
load_scalars(struct lf_rdna_lowering *l)
{
   struct lf_emitter *e = l->e;
   const struct lf_rdna_use *use = l->step->use;
   const struct lf_rdna_operand *result = &l->instr->result;
   const struct lf_rdna_access a =
      use->found ? (struct lf_rdna_access){0} : from_base(l, by_scalars(l));

   if (!use->found)
      access_buffers(l, a, result->size);

   for (size_t i = 0; i < result->size; i++) {
      struct lf_rdna_scalar word = {use->found ? number(l, lf_read_u32(use->found + 4 * i))
                                               : lf_rdna_get_result(l, i)};

      if (may_change(l))
         word.value = lf_rdna_shuffle(l, word.value, lf_uint(e, 0));
      if (use->loaded && use->loaded[i] != LF_NONE) {
         const uint32_t stride = l->program->resources.data[use->loaded[i]].place.stride;
         word.resource = lf_uint(e, use->loaded[i]);
         word.element = stride ? lf_with(e, SpvOpUDiv, a.address, stride) : lf_uint(e, 0);
      }
      lf_rdna_set_scalar(l, result->reg + i, word);
   }
}

void
lf_rdna_lower_memory(struct lf_rdna_lowering *l)
{
   const struct lf_rdna_instr *instr = l->instr;
   const struct lf_rdna_op *op = instr->op;
   const uint32_t count =
      instr->result.size && op->flags & LF_HAS_FORMAT ? op->argument : instr->result.size;

   lf_rdna_load_operands(l);
   if (op->kind == LF_S_LOAD) {
      load_scalars(l);
      return;
   }

   if (op->kind == LF_DS_COUNT) {
      count_lanes(l);
   } else if (op->encoding == LF_DS) {
      for (uint32_t half = 0; half < (op->flags & LF_IS_PAIR ? 2 : 1); half++)
         transfer(l, in_lds(l, half ? instr->second_offset : (uint32_t)instr->offset), half);
   } else if (l->step->use->is_scratch) {
      transfer(l, in_scratch(l), 0);
   } else if (op->encoding == LF_GLOBAL) {
      const uint32_t offset = number(l, instr->offset),
                     address = add(l, source_word(l, LF_FROM_ADDRESS, 0), offset);
      access_buffers(l,
                     from_base(l, (struct lf_rdna_access){.address = address,
                                                          .condition = lf_rdna_is_active(l)}),
                     count);
   } else {
      access_buffers(l, from_base(l, by_descriptor(l)), count);
   }
   lf_rdna_write_results(l, count);
}
