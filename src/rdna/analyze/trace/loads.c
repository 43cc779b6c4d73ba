/* SPDX-License-Identifier: MIT */

/* Follows scalar loads, and notes what each instruction on memory is given. */

#include "rdna/analyze/trace/trace.h"
#include "rdna/decode/descriptor.h"

static const uint8_t *
look_up(const struct lf_rdna_region *region, uint64_t address, size_t size)
{
   const uint64_t offset = address - region->address;
   return offset < region->bytes.size && size <= region->bytes.size - offset
             ? region->bytes.data + offset
             : NULL;
}

static const uint8_t *
find_words(const struct lf_follower *f, const struct lf_sighting *s, uint64_t offset)
{
   const lf_rdna_region_vec *memory = &f->program->options->memory;
   const uint64_t address = ((uint64_t)lf_field_of(s->resource[1].value, LF_BASE_HIGH) << 32 |
                             (s->resource[0].value & ~3u)) +
                            offset;
   const size_t size = s->instr->op->count * sizeof(uint32_t);

   if (!lf_is_one_number(s->resource[0]) || !lf_is_one_number(s->resource[1]))
      return NULL;

   const uint8_t *words = s->resource[0].is_code ? look_up(s->code, address, size) : NULL;
   for (uint32_t i = 0; i < memory->count && !words; i++)
      words = look_up(&memory->data[i], address, size);
   return words;
}

bool
lf_is_from_given_memory(const struct lf_follower *f, struct lf_known known)
{
   const struct lf_sighting *s =
      known.kind == LF_LOADED ? &f->sightings.data[lf_known_choice(f, known, 0) / LF_MAX_LOADED]
                              : NULL;
   return s && find_words(f, s, s->instr->offset & ~3);
}

bool
lf_is_from_code(const struct lf_follower *f, struct lf_known known)
{
   bool may = false;

   for (uint32_t i = 0; i < known.count && known.kind == LF_LOADED; i++)
      may |= f->sightings.data[lf_known_choice(f, known, i) / LF_MAX_LOADED].resource[0].is_code;
   return may;
}

/* A load in a loop may seem to have one address, until the loop has been followed round. */
static void
follow_scalar_load(struct lf_follower *f, const struct lf_sighting *s)
{
   const struct lf_rdna_instr *instr = s->instr;
   const uint64_t offset = (uint64_t)(instr->offset & ~3) + (s->second[0].value & ~3u);
   bool *is_indexed = &f->code->is_indexed[lf_rdna_word(f->code, instr->address)];
   const bool is_fixed = instr->op->argument == 2 && lf_is_one_number(s->second[0]) && !*is_indexed;
   const uint8_t *found = is_fixed ? find_words(f, s, offset) : NULL;

   if (s->use->found && s->use->found != found)
      f->code->is_stale = *is_indexed = true;
   s->use->found = found;

   for (uint32_t i = 0; i < instr->op->count; i++) {
      const uint32_t word = s->use->sighting * LF_MAX_LOADED + i;
      const struct lf_known loaded = {LF_LOADED, 1, .base_kind = LF_LOADED, .base = word,
                                      .value = word};
      lf_known_set(f, &instr->result, i,
                   found ? lf_known_number(lf_read_u32(found + i * sizeof(uint32_t))) : loaded);
   }
}

/* PAL has the descriptor of scratch memory in its global table: first for a draw, and second for a
 * dispatch. The program finds that table by a word of user data and the top of its own address.
 */
static bool
is_from_global_table(const struct lf_follower *f, struct lf_known last_word)
{
   if (last_word.kind != LF_LOADED || last_word.count != 1 || last_word.value % LF_MAX_LOADED != 3)
      return false;

   const struct lf_sighting *load = &f->sightings.data[last_word.value / LF_MAX_LOADED];
   return load->resource[0].base_kind == LF_NUMBER && load->resource[1].is_code &&
          lf_is_one_number(load->second[0]) &&
          load->instr->offset + load->second[0].value ==
             16 * (f->program->stage == LF_RDNA_COMPUTE);
}

/* Adding the lane to the index spreads the lanes over a buffer if it has a stride and no swizzle.
 * Code that has not been linked has a descriptor of scratch memory with neither.
 */
static bool
is_scratch(const struct lf_follower *f, const struct lf_sighting *s)
{
   const struct lf_known second = s->resource[1], last = s->resource[3];

   if (s->instr->op->encoding != LF_MUBUF && s->instr->op->encoding != LF_MTBUF)
      return s->instr->op->encoding == LF_FLAT_SCRATCH;

   /* The program adds its wave's offset to that one's address. */
   if (!s->resource[0].kind && is_from_global_table(f, last))
      return true;
   return lf_is_one_number(last) && lf_field_of(last.value, LF_ADDS_LANE) &&
          (!lf_is_one_number(second) || lf_field_of(second.value, LF_SWIZZLES) ||
           !lf_field_of(second.value, LF_STRIDE));
}

/* A buffer's scalar offset counts the bytes of all lanes. */
static uint32_t
scratch_address(const struct lf_follower *f, const struct lf_sighting *s)
{
   const bool is_flat = s->instr->op->encoding == LF_FLAT_SCRATCH;
   const struct lf_known frame = is_flat ? s->resource[0] : s->second[0];

   if (!lf_is_one_number(frame) || s->instr->sources[LF_FROM_ADDRESS].size)
      return LF_NONE;
   return frame.value / (is_flat ? 1 : f->program->options->wave_size) + s->instr->offset;
}

void
lf_follow_memory(struct lf_follower *f, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;

   if (!step->use) {
      step->use = lf_new(f->program->ctx, struct lf_rdna_use, 1);
      step->use->sighting = f->sightings.count;
      lf_push(f->ctx, &f->sightings, (struct lf_sighting){instr, step->use, &f->code->region});
   }

   struct lf_sighting *s = &f->sightings.data[step->use->sighting];
   for (uint32_t i = 0; i < LF_ARRAY_SIZE(s->resource); i++)
      s->resource[i] = lf_known_operand(f, &instr->sources[LF_FROM_RESOURCE], i);
   for (uint32_t i = 0; i < LF_ARRAY_SIZE(s->second); i++)
      s->second[i] = lf_known_operand(f, &instr->sources[LF_FROM_OFFSET], i);

   step->use->is_scratch = is_scratch(f, s);
   if (step->use->is_scratch)
      step->use->scratch_address = scratch_address(f, s);
   if (instr->op->kind == LF_S_LOAD)
      follow_scalar_load(f, s);
}
