/* SPDX-License-Identifier: MIT */

/* Tells which buffer each memory instruction is of, by its pointer or descriptor. */

#include "rdna/analyze/trace.h"
#include "rdna/decode/descriptor.h"

#define MAX_PLACES 16384

static uint32_t
find_place(struct lf_follower *f, uint32_t parent, uint64_t address)
{
   struct lf_rdna_program *p = f->program;

   lf_spend(f->ctx, p->places.count / 2);
   for (uint32_t i = 0; i < p->places.count; i++) {
      if (p->places.data[i].parent == parent && p->places.data[i].address == address)
         return i;
   }
   if (p->places.count == MAX_PLACES)
      lf_fail(f->ctx, LF_ERROR_LIMIT, "the program loads over %u different scalars", MAX_PLACES);
   lf_push(p->ctx, &p->places, (struct lf_rdna_place){parent, address});
   return p->places.count - 1;
}

static struct lf_known
resource_word(const struct lf_follower *f, const struct lf_rdna_instr *instr, uint32_t word)
{
   return lf_known_operand(f, &instr->sources[LF_FROM_RESOURCE], word);
}

static uint32_t
find_buffer(struct lf_follower *f, const struct lf_rdna_instr *instr)
{
   const struct lf_known low = resource_word(f, instr, 0), high = resource_word(f, instr, 1);

   if (low.count == 1 && high.count == 1)
      return find_place(f, LF_NONE,
                        (uint64_t)lf_field_of(high.value, LF_BASE_HIGH) << 32 | low.value);

   if (low.is_loaded && high.is_loaded) {
      const struct lf_rdna_place *a = &f->program->places.data[low.value],
                                 *b = &f->program->places.data[high.value];
      if (a->parent == b->parent && a->address + sizeof(uint32_t) == b->address)
         return low.value;
   }
   lf_rdna_refuse(f->ctx, instr, "has an address that does not follow from the user data");
}

static const uint8_t *
look_up(const struct lf_rdna_region *region, uint64_t address, size_t size)
{
   const uint64_t offset = address - region->address;
   return offset < region->bytes.size && size <= region->bytes.size - offset
             ? region->bytes.data + offset
             : NULL;
}

static const uint8_t *
find_words(const struct lf_follower *f, const struct lf_rdna_step *step, uint64_t offset)
{
   const struct lf_rdna_place *buffer = &f->program->places.data[step->buffer];
   const lf_rdna_region_vec *memory = &f->program->options->memory;
   const uint64_t address = (buffer->address & ~3ull) + offset;
   const size_t size = step->instr->op->count * sizeof(uint32_t);

   if (buffer->parent != LF_NONE || step->instr->op->argument != 2)
      return NULL;

   const uint8_t *words =
      resource_word(f, step->instr, 0).is_code ? look_up(f->code, address, size) : NULL;
   for (uint32_t i = 0; i < memory->count && !words; i++)
      words = look_up(&memory->data[i], address, size);
   return words;
}

static void
follow_scalar_load(struct lf_follower *f, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const struct lf_known more = lf_known_operand(f, &instr->sources[LF_FROM_OFFSET], 0);
   const uint64_t offset = (uint64_t)(instr->offset & ~3) + (more.value & ~3u);

   step->buffer = find_buffer(f, instr);
   step->words = more.count == 1 ? find_words(f, step, offset) : NULL;
   if (!step->words && resource_word(f, instr, 1).is_code)
      lf_rdna_refuse(f->ctx, instr,
                     "loads by the program counter, from no fixed place in the code");
   if (!step->words && instr->offset < 0)
      lf_rdna_refuse(f->ctx, instr, "loads from before its buffer");

   for (uint32_t i = 0; i < instr->op->count; i++) {
      struct lf_known word = {0};
      if (step->words)
         word = lf_known_number(lf_read_u32(step->words + i * sizeof(uint32_t)));
      else if (more.count == 1)
         word = (struct lf_known){find_place(f, step->buffer, offset + i * sizeof(uint32_t)),
                                  .is_loaded = true};
      lf_known_set(f, &instr->result, i, word);
   }
   if (step->words)
      step->buffer = LF_NONE;
}

/* The scalar offset counts the bytes of all lanes. */
static uint32_t
scratch_address(const struct lf_follower *f, const struct lf_rdna_instr *instr)
{
   const struct lf_known frame = lf_known_operand(f, &instr->sources[LF_FROM_OFFSET], 0);
   return frame.count == 1 && !instr->has_offset
             ? frame.value / f->program->options->wave_size + instr->offset
             : LF_NONE;
}

static void
follow_scratch(struct lf_follower *f, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const uint32_t address = step->scratch_address = scratch_address(f, instr);
   struct lf_rdna_program *p = f->program;

   if (instr->has_index || instr->op->kind == LF_BUFFER_ATOMIC || instr->op->flags & LF_HAS_FORMAT)
      lf_rdna_refuse(f->ctx, instr,
                     "adds the lane to its index, and is no plain access to scratch memory");
   if (address != LF_NONE && address > LF_RDNA_MAX_SCRATCH_SIZE)
      lf_rdna_refuse(f->ctx, instr, "is over 1 MiB into scratch memory");

   step->buffer = LF_SCRATCH;
   p->indexes_scratch |= address == LF_NONE;
   if (address != LF_NONE)
      p->scratch_size = LF_MAX(p->scratch_size, (address / 4 + instr->op->count) * 4);
}

void
lf_follow_memory(struct lf_follower *f, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   if (instr->op->kind == LF_S_LOAD) {
      follow_scalar_load(f, step);
      return;
   }

   const struct lf_known second = resource_word(f, instr, 1), last = resource_word(f, instr, 3);
   if (last.count == 1 && lf_field_of(last.value, LF_ADDS_LANE)) {
      follow_scratch(f, step);
      return;
   }

   step->buffer = find_buffer(f, instr);
   step->last_word = last.value;
   if (second.is_code)
      lf_rdna_refuse(f->ctx, instr, "has the code for its buffer");
   if (second.count == 1 && lf_field_of(second.value, LF_SWIZZLES))
      lf_rdna_refuse(f->ctx, instr, "has a swizzled buffer, which is not translated");
   if (last.count != 1 && instr->op->flags & LF_HAS_FORMAT && instr->op->encoding == LF_MUBUF)
      lf_rdna_refuse(
         f->ctx, instr,
         "takes its format from a descriptor that is not known: give the memory that holds it");
}
