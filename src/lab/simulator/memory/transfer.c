/* SPDX-License-Identifier: MIT */

#include "lab/simulator/memory/transfer.h"

#include "lab/simulator/memory/atomics.h"

#define MAX_WORDS 5 /* with the status */

/* A step's detail. The lowest bits are the size of an element in bytes. */
enum {
   SIZE_MASK = 7,
   IS_SIGNED = 1 << 3,
   HAS_HALF = 1 << 4, /* D16: it takes or sets only half of a register */
   HAS_HIGH_HALF = 1 << 5,
};

bool
sim_bind_transfer(struct sim_step *step)
{
   static const struct {
      const char *word;
      uint32_t detail;
   } narrow[] = {
      {"_sbyte", 1 | IS_SIGNED},
      {"_i8", 1 | IS_SIGNED},
      {"_sshort", 2 | IS_SIGNED},
      {"_i16", 2 | IS_SIGNED},
      {"byte", 1},
      {"_u8", 1},
      {"_b8", 1},
      {"short", 2},
      {"_u16", 2},
      {"_b16", 2},
   };
   const struct lf_rdna_op *op = step->instr.op;

   if (op->kind == LF_BUFFER_ATOMIC || op->kind == LF_DS_ATOMIC || op->kind == LF_IMAGE_ATOMIC) {
      step->row = sim_find_atomic(op->name);
      return step->row;
   }

   step->detail = sizeof(uint32_t);
   for (size_t i = LF_ARRAY_SIZE(narrow); i--;) {
      if (strstr(op->name, narrow[i].word))
         step->detail = narrow[i].detail;
   }
   step->detail |=
      (strstr(op->name, "_d16") ? HAS_HALF : 0) | (strstr(op->name, "_d16_hi") ? HAS_HIGH_HALF : 0);
   return true;
}

/* The result may be in the address's registers, so it is written last. */
static void
load(struct sim_wave *wave, sim_locator locate, uint32_t lane)
{
   const struct lf_rdna_instr *instr = &wave->step->instr;
   const uint32_t detail = wave->step->detail, size = detail & SIZE_MASK;
   sim_vector *result = sim_vgprs(wave, &instr->result);
   uint32_t words[MAX_WORDS] = {0};

   for (uint32_t i = 0; i + instr->has_status < instr->result.size; i++) {
      const uint8_t *bytes = locate(wave, lane, i * size, size);
      if (bytes)
         words[i] = size == 4   ? lf_read_u32(bytes)
                    : size == 2 ? bytes[0] | (uint32_t)bytes[1] << 8
                                : *bytes;
   }

   if (detail & IS_SIGNED)
      words[0] = sim_signed(words[0], 8 * size);
   if (detail & HAS_HIGH_HALF)
      words[0] = words[0] << 16 | (result[0][lane] & 0xffff);
   else if (detail & HAS_HALF)
      words[0] = (words[0] & 0xffff) | (result[0][lane] & 0xffff0000);

   for (uint32_t i = 0; i < instr->result.size; i++)
      result[i][lane] = words[i];
}

/* LDS's second data follows the first. */
static uint32_t
count_data(const struct lf_rdna_instr *instr)
{
   return instr->sources[LF_FROM_DATA].size +
          (instr->op->encoding == LF_DS ? instr->sources[LF_FROM_SECOND_DATA].size : 0);
}

static uint32_t
data_word(const struct sim_wave *wave, uint32_t index, uint32_t lane)
{
   const uint32_t first = wave->step->instr.sources[LF_FROM_DATA].size;
   return index < first ? sim_source_word(wave, LF_FROM_DATA, index, lane)
                        : sim_source_word(wave, LF_FROM_SECOND_DATA, index - first, lane);
}

static void
store(struct sim_wave *wave, sim_locator locate, uint32_t lane)
{
   const uint32_t detail = wave->step->detail, size = detail & SIZE_MASK;

   for (uint32_t i = 0; i < count_data(&wave->step->instr); i++) {
      const uint32_t word = data_word(wave, i, lane) >> (detail & HAS_HIGH_HALF ? 16 : 0);
      uint8_t *bytes = locate(wave, lane, i * size, size);
      if (bytes && size == sizeof(word))
         memcpy(bytes, &word, sizeof(word));
      else if (bytes)
         memcpy(bytes, &word, size);
   }
}

static void
apply_atomic(struct sim_wave *wave, sim_locator locate, uint32_t lane)
{
   const struct lf_rdna_instr *instr = &wave->step->instr;
   const struct sim_atomic *atomic = wave->step->row;
   const uint32_t count = count_data(instr), words = count / atomic->num_values;
   uint64_t values[2] = {0}, old = 0;

   if ((words != 1 && words != 2) || instr->result.size > 2)
      sim_fault(wave, LF_ERROR_MALFORMED, "has %u registers of data", count);
   for (uint32_t i = 0; i < words * atomic->num_values; i++)
      values[i / words] |= (uint64_t)data_word(wave, i, lane) << i % words * 32;

   const uint32_t size = words * sizeof(uint32_t);
   uint8_t *bytes = locate(wave, lane, 0, size);
   if (bytes) {
      memcpy(&old, bytes, size);
      const uint64_t new = atomic->apply(old, values[0], values[1], 8 * size);
      memcpy(bytes, &new, size);
   }
   for (uint32_t i = 0; i < instr->result.size; i++)
      sim_vgprs(wave, &instr->result)[i][lane] = old >> 32 * i;
}

void
sim_transfer(struct sim_wave *wave, sim_locator locate)
{
   const struct sim_step *step = wave->step;

   sim_foreach_lane(lane, &wave->active)
      (step->row ? apply_atomic : step->instr.result.size ? load : store)(wave, locate, lane);
}

static uint32_t
start_of_half(enum sim_packing packing, uint32_t channel)
{
   return channel % 2 || packing == SIM_IN_HIGH_HALF ? 16 : 0;
}

/* All memory is resident, which a status of 0 says. */
void
sim_put_channels(struct sim_wave *wave, uint32_t lane, const struct sim_format *format,
                 struct sim_texel texel, uint32_t count, enum sim_packing packing)
{
   const struct lf_rdna_instr *instr = &wave->step->instr;
   sim_vector *result = sim_vgprs(wave, &instr->result);

   for (uint32_t i = 0; i < count; i++) {
      const uint32_t start = start_of_half(packing, i);
      if (packing == SIM_IN_WORDS)
         result[i][lane] = texel.channels[i];
      else
         result[i / 2][lane] = (result[i / 2][lane] & ~(0xffffu << start)) |
                               sim_narrow_channel(format, texel.channels[i]) << start;
   }
   if (instr->has_status)
      result[instr->result.size - 1][lane] = 0;
}

struct sim_texel
sim_get_channels(const struct sim_wave *wave, uint32_t lane, const struct sim_format *format,
                 uint32_t count, enum sim_packing packing)
{
   struct sim_texel texel = {0};

   for (uint32_t i = 0; i < count; i++) {
      const uint32_t word =
         sim_source_word(wave, LF_FROM_DATA, packing == SIM_IN_WORDS ? i : i / 2, lane);
      texel.channels[i] = packing == SIM_IN_WORDS
                             ? word
                             : sim_widen_channel(format, word >> start_of_half(packing, i));
   }
   return texel;
}
