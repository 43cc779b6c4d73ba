/* SPDX-License-Identifier: MIT */

/* Tells which resources each instruction may be of, by its pointer or descriptor. That is either
 * known, or is loaded from another buffer:
 *
 *    s_lshl_b32 s8, s8, 6
 *    s_load_dwordx8 s[12:19], s[0:1], s8    ; s[0:1] is user data: the buffer at that address
 *    image_load v0, v0, s[12:19]            ; an array of images, one every 64 bytes of it
 */

#include <string.h>

#include "base/table.h"
#include "rdna/analyze/trace/trace.h"
#include "rdna/decode/descriptor.h"

#define MAX_RESOURCES 16384
#define MAX_DEPTH     32 /* of descriptors that are loaded through one another */

/* The words of a descriptor that tell its resource, and the bits of each that do. */
struct role {
   uint32_t num_words;
   uint32_t bits[LF_MAX_DESCRIPTOR_WORDS];
};

/* A buffer's other fields are read from the registers. Compilers turn off an image's compression
 * and a sampler's truncation to suit an instruction, and so does the host's.
 */
static const struct role of_buffer = {2, {~0u, 0xffff}},
                         of_sampler = {4, {~(1u << 27), ~0u, ~0u, ~0u}},
                         of_image = {8, {~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~(3u << 20), ~0u}};

struct finder {
   struct lf_follower *f;
   struct lf_rdna_program *p;
   struct lf_table resources; /* by place */
   bool *is_done;             /* by sighting */
   uint32_t depth;
};

static void resolve(struct finder *finder, const struct lf_sighting *s);

static uint32_t
add_resource(struct finder *finder, struct lf_rdna_choice *choice, struct lf_rdna_place place,
             struct lf_bytes table)
{
   struct lf_rdna_program *p = finder->p;
   uint32_t key[5 + LF_MAX_DESCRIPTOR_WORDS] = {place.parent, place.stride, place.address,
                                                place.address >> 32, table.size};

   memcpy(key + 5, place.words, sizeof(place.words));
   uint32_t *known = lf_table_at(finder->f->ctx, &finder->resources, key, 5 + place.num_words);
   if (*known == LF_NONE) {
      if (p->resources.count == MAX_RESOURCES)
         lf_fail(p->ctx, LF_ERROR_LIMIT, "the program has over %u resources", MAX_RESOURCES);
      *known = p->resources.count;
      lf_push(p->ctx, &p->resources, (struct lf_rdna_resource){place, table});
   }

   for (uint32_t i = 0; i < choice->resources.count; i++) {
      if (choice->resources.data[i] == *known)
         return *known;
   }
   lf_push(p->ctx, &choice->resources, *known);
   choice->is_dynamic |= choice->resources.count > 1 || place.stride;
   return *known;
}

// NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it.
static struct lf_rdna_place
place_of_loaded(struct finder *finder, const struct lf_sighting *user, uint32_t loaded)
{
   const struct lf_sighting *load = &finder->f->sightings.data[loaded / LF_MAX_LOADED];

   resolve(finder, load);
   const struct lf_rdna_choice *table = &load->use->resource;
   if (table->is_dynamic || finder->p->resources.data[table->resources.data[0]].table.size)
      lf_rdna_refuse(
         finder->p->ctx, user->instr,
         "has a descriptor from a table that is in the code, or is itself chosen at run time");

   const struct lf_known offset = load->second[0], low = lf_low_bits(finder->f, offset);
   uint32_t stride = lf_is_one_number(offset) ? 0 : LF_MAX(1u << low.count, 4);
   uint32_t start = (load->instr->offset & ~3) + ((stride ? low : offset).value & ~3u);

   if (load->use->is_moved) {
      const struct lf_known pointer = lf_low_bits(finder->f, load->resource[0]);
      const bool is_known = load->resource[0].base_kind == LF_NUMBER;
      stride = LF_MAX(LF_MIN(stride ? stride : UINT32_MAX, is_known ? 1u << pointer.count : 0), 4);
      start += (pointer.value - load->resource[0].base) & ~3u;
   }
   finder->p->resources.data[table->resources.data[0]].has_descriptors = true;
   return (struct lf_rdna_place){table->resources.data[0], stride,
                                 (stride ? start % stride : start) +
                                    4ull * (loaded % LF_MAX_LOADED)};
}

static bool
may_be_at(struct finder *finder, const struct lf_sighting *s, struct lf_known word,
          struct lf_rdna_place first, uint64_t index)
{
   for (uint32_t i = 0; i < word.count; i++) {
      const struct lf_rdna_place at =
         place_of_loaded(finder, s, lf_known_choice(finder->f, word, i));
      if (at.parent == first.parent && at.stride == first.stride &&
          at.address == first.address + 4 * index)
         return true;
   }
   return false;
}

static bool
choose_loaded(struct finder *finder, const struct lf_sighting *s, const struct lf_known *words,
              const struct role *role, struct lf_rdna_choice *choice)
{
   for (uint32_t i = 0; i < role->num_words; i++) {
      if (words[i].kind != LF_LOADED || words[i].changed & role->bits[i])
         return false;
   }

   choice->is_loaded = true;
   for (uint32_t k = 0; k < words[0].count; k++) {
      const uint32_t loaded = lf_known_choice(finder->f, words[0], k);
      const struct lf_rdna_place place = place_of_loaded(finder, s, loaded);
      struct lf_rdna_use *load = finder->f->sightings.data[loaded / LF_MAX_LOADED].use;

      for (uint32_t i = 1; i < role->num_words; i++) {
         if (!may_be_at(finder, s, words[i], place, i))
            return false;
      }
      if (!load->loaded)
         load->loaded = lf_new_unset(finder->p->ctx, LF_MAX_LOADED);
      load->loaded[loaded % LF_MAX_LOADED] =
         add_resource(finder, choice, place, (struct lf_bytes){0});
   }
   return true;
}

/* Which choices of two words go together is not known. So only one word may have several, and the
 * high word of a buffer's address.
 */
static bool
choose_known(struct finder *finder, const struct lf_known *words, const struct role *role,
             struct lf_rdna_choice *choice)
{
   uint32_t count = 1, num_varying = 0;

   for (uint32_t i = 0; i < role->num_words; i++) {
      if (words[i].kind != LF_NUMBER || (words[i].count > 1 && num_varying++ && role != &of_buffer))
         return false;
      count *= words[i].count;
   }

   for (uint32_t k = 0; k < count; k++) {
      struct lf_rdna_place place = {LF_NONE, .num_words = role == &of_buffer ? 0 : role->num_words};
      uint32_t w[LF_MAX_DESCRIPTOR_WORDS] = {0};

      for (uint32_t i = 0, rest = k; i < role->num_words; rest /= words[i++].count)
         w[i] = lf_known_choice(finder->f, words[i], rest % words[i].count);
      memcpy(place.words, w, place.num_words * sizeof(*w));
      if (role == &of_buffer)
         place.address = (uint64_t)lf_field_of(w[1], LF_BASE_HIGH) << 32 | w[0];
      else if (role == &of_image)
         place.address = ((uint64_t)lf_field_of(w[1], LF_IMAGE_ADDRESS_HIGH) << 32 | w[0]) << 8;
      add_resource(finder, choice, place, (struct lf_bytes){0});
   }
   return true;
}

static void
choose(struct finder *finder, const struct lf_sighting *s, const struct lf_known *words,
       const struct role *role, struct lf_rdna_choice *choice)
{
   if (!choose_known(finder, words, role, choice) && !choose_loaded(finder, s, words, role, choice))
      lf_rdna_refuse(finder->p->ctx, s->instr,
                     role == &of_buffer  ? "has an address that does not follow from the user data"
                     : role == &of_image ? "has an image that does not follow from the user data"
                                         : "has a sampler that does not follow from the user data");
}

/* A pointer that the program has added to, or of which it loads only the low word. The high word is
 * a number, but for a carry.
 */
static bool
choose_base(struct finder *finder, const struct lf_sighting *s)
{
   const struct lf_known low = s->resource[0], high = s->resource[1];

   if (s->instr->sources[LF_FROM_RESOURCE].size != 2 || !low.base_kind || lf_is_one_number(low) ||
       high.kind != LF_NUMBER || high.count > 2)
      return false;

   const uint32_t a = lf_known_choice(finder->f, high, 0),
                  b = lf_known_choice(finder->f, high, high.count - 1);
   const uint32_t top = lf_field_of(LF_MIN(a, b), LF_BASE_HIGH);
   struct lf_rdna_place place = {LF_NONE, 0, (uint64_t)top << 32 | low.base};

   if (low.base_kind == LF_LOADED) {
      place = place_of_loaded(finder, s, low.base);
      place.words[1] = top;
      place.num_words = 2;
   }
   if (LF_MAX(a, b) - LF_MIN(a, b) > 1 || place.stride)
      return false;

   add_resource(finder, &s->use->resource, place, (struct lf_bytes){0});
   s->use->is_moved = low.kind != LF_LOADED;
   return true;
}

/* Only a check of bytes bounds all addresses. */
static bool
has_known_size(const struct lf_sighting *s)
{
   const struct lf_rdna_use *use = s->use;
   return s->instr->sources[LF_FROM_RESOURCE].size == 4 && use->known_words == 0xf &&
          lf_field_of(use->words[3], LF_BOUNDS_CHECK) == LF_CHECKS_BYTES &&
          !lf_field_of(use->words[1], LF_STRIDE) && !lf_field_of(use->words[1], LF_SWIZZLES);
}

/* The table is the rest of the code from its address, or all of the code if that is not known. */
static void
choose_code(struct finder *finder, const struct lf_sighting *s)
{
   const struct lf_rdna_region *code = s->code;
   const bool is_fixed = lf_is_one_number(s->resource[0]) && s->instr->offset >= 0;
   const uint32_t start = is_fixed ? (s->resource[0].value & ~3u) - (uint32_t)code->address : 0;

   if (s->instr->sources[LF_FROM_DATA].size)
      lf_rdna_refuse(finder->p->ctx, s->instr, "writes to the code");
   if ((uint64_t)start + sizeof(uint32_t) > code->bytes.size)
      lf_rdna_refuse(finder->p->ctx, s->instr,
                     "loads by the program counter, from outside the code");

   s->use->is_moved = true;
   const size_t size =
      is_fixed && has_known_size(s) ? s->use->words[2] + 2 * sizeof(uint32_t) : SIZE_MAX;
   add_resource(
      finder, &s->use->resource, (struct lf_rdna_place){LF_NONE, 0, code->address + start},
      (struct lf_bytes){code->bytes.data + start, LF_MIN(size, code->bytes.size - start)});
}

static void
note_scratch(struct lf_rdna_program *p, const struct lf_sighting *s)
{
   const struct lf_rdna_instr *instr = s->instr;
   const uint32_t address = s->use->scratch_address;

   if (instr->has_index || instr->op->kind == LF_BUFFER_ATOMIC || instr->op->flags & LF_HAS_FORMAT)
      lf_rdna_refuse(p->ctx, instr,
                     "adds the lane to its index, and is no plain access to scratch memory");
   if (address != LF_NONE && address > LF_RDNA_MAX_SCRATCH_SIZE)
      lf_rdna_refuse(p->ctx, instr, "is over 1 MiB into scratch memory");

   p->indexes_scratch |= address == LF_NONE;
   if (address != LF_NONE)
      p->scratch_size = LF_MAX(p->scratch_size, ((address + 3) / 4 + instr->op->count) * 4);
}

static void
note_extent(const struct lf_rdna_program *p, const struct lf_sighting *s)
{
   struct lf_rdna_use *use = s->use;
   const struct lf_rdna_resource *buffer = &p->resources.data[use->resource.resources.data[0]];

   if (buffer->table.size) {
      use->end = 0;
   } else if (has_known_size(s)) {
      use->start = buffer->place.address;
      use->end = use->start + lf_field_of(use->words[2], LF_NUM_RECORDS);
   }
}

static void
resolve_buffer(struct finder *finder, const struct lf_sighting *s)
{
   const struct lf_known low = s->resource[0], high = s->resource[1];

   if (!s->instr->sources[LF_FROM_RESOURCE].size)
      lf_rdna_refuse(finder->p->ctx, s->instr,
                     "has its whole address in VGPRs, which is not translated");

   if (low.is_code && high.is_code && high.kind == LF_NUMBER) {
      choose_code(finder, s);
   } else {
      if (!choose_base(finder, s))
         choose(finder, s, s->resource, &of_buffer, &s->use->resource);
      if (s->instr->offset < 0)
         lf_rdna_refuse(finder->p->ctx, s->instr, "may access memory before its buffer");
   }
   note_extent(finder->p, s);
}

static void
resolve(struct finder *finder, const struct lf_sighting *s)
{
   struct lf_rdna_use *use = s->use;

   if (finder->is_done[use->sighting] || use->found)
      return;
   if (++finder->depth > MAX_DEPTH)
      lf_rdna_refuse(finder->p->ctx, s->instr,
                     "follows a chain of pointers, which is not translated");

   use->end = UINT64_MAX;
   for (uint32_t i = 0; i < LF_ARRAY_SIZE(use->words); i++) {
      use->words[i] = s->resource[i].value;
      use->known_words |= lf_is_one_number(s->resource[i]) << i;
   }

   if (use->is_scratch)
      note_scratch(finder->p, s);
   else if (lf_is_image(s->instr->op->kind))
      choose(finder, s, s->resource, &of_image, &use->resource);
   else
      resolve_buffer(finder, s);
   if (s->instr->op->kind >= LF_IMAGE_SAMPLE)
      choose(finder, s, s->second, &of_sampler, &use->sampler);

   for (uint32_t i = 0; i < use->resource.resources.count; i++) {
      struct lf_rdna_resource *resource =
         &finder->p->resources.data[use->resource.resources.data[i]];
      resource->is_written |= s->instr->sources[LF_FROM_DATA].size != 0;
      resource->is_coherent |= s->instr->is_coherent;
   }
   finder->is_done[use->sighting] = true;
   finder->depth--;
}
// NOLINTEND(misc-no-recursion)

void
lf_find_resources(struct lf_follower *f)
{
   struct finder finder = {f, f->program, .is_done = lf_new(f->ctx, bool, f->sightings.count)};

   lf_foreach_block(block, f->program) {
      lf_foreach_step(step, block) {
         if (step->use)
            resolve(&finder, &f->sightings.data[step->use->sighting]);
      }
   }
}
