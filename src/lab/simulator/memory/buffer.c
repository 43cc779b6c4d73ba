/* SPDX-License-Identifier: MIT */

/* Memory behind a buffer's descriptor, and scalar loads. */

#include "lab/simulator/memory/memory.h"
#include "lab/simulator/memory/transfer.h"
#include "rdna/decode/descriptor.h"

#define MAX_SCALAR_WORDS 16
#define PLAIN_SELECTORS  0xfac /* x, y, z, w */

static uint32_t
field(const uint32_t *descriptor, struct lf_descriptor_field which)
{
   return lf_field_of(descriptor[which.word], which);
}

static uint64_t
base_of(const uint32_t *descriptor)
{
   return descriptor[0] | (uint64_t)field(descriptor, LF_BASE_HIGH) << 32;
}

/* The low two bits of an address are ignored. */
static void
load_scalars(struct sim_wave *wave, const struct sim_step *step)
{
   const struct lf_rdna_instr *instr = &step->instr;
   const uint32_t *resource = sim_descriptor(wave, LF_FROM_RESOURCE);
   const bool is_buffer = instr->sources[LF_FROM_RESOURCE].size == 4;
   const uint64_t offset = sim_get(wave, &instr->sources[LF_FROM_OFFSET]) + instr->offset;
   const uint64_t size =
      is_buffer ? (uint64_t)field(resource, LF_NUM_RECORDS) * LF_MAX(field(resource, LF_STRIDE), 1)
                : 0;
   uint32_t words[MAX_SCALAR_WORDS] = {0};

   for (uint64_t i = 0; i < instr->result.size; i++) {
      if (!is_buffer || (offset & ~3ull) + 4 * i < size)
         words[i] = lf_read_u32(sim_reach(wave, ((base_of(resource) + offset) & ~3ull) + 4 * i, 4));
   }
   memcpy(&wave->sgprs[instr->result.reg], words, instr->result.size * sizeof(*words));
}

bool
sim_bind_scalar_load(struct sim_step *step)
{
   step->run = load_scalars;
   step->kind = LF_SIM_SMEM;
   return step->instr.op->kind == LF_S_LOAD;
}

/* Only a check of bytes takes in the scalar offset. */
static bool
is_in_range(const uint32_t *descriptor, uint64_t index, uint64_t end, uint64_t scalar_offset)
{
   const uint32_t stride = field(descriptor, LF_STRIDE),
                  records = field(descriptor, LF_NUM_RECORDS);

   switch (field(descriptor, LF_BOUNDS_CHECK)) {
   case LF_CHECKS_INDEX:
      return index < records;
   case LF_CHECKS_EMPTY:
      return records;
   case LF_CHECKS_BYTES:
      if (!stride || !field(descriptor, LF_SWIZZLES))
         return scalar_offset + end <= records;
      return index < records && end <= stride;
   default:
      return index < records && end <= stride;
   }
}

/* A swizzled buffer interleaves the words of a number of records. */
static uint8_t *
locate(const struct sim_wave *wave, uint32_t lane, uint32_t start, uint32_t size)
{
   const struct lf_rdna_instr *instr = &wave->step->instr;
   const uint32_t *descriptor = sim_descriptor(wave, LF_FROM_RESOURCE);
   const uint64_t scalar_offset = sim_get(wave, &instr->sources[LF_FROM_OFFSET]);
   const uint64_t stride = field(descriptor, LF_STRIDE);
   const uint32_t index = (instr->has_index ? sim_source_word(wave, LF_FROM_ADDRESS, 0, lane) : 0) +
                          (field(descriptor, LF_ADDS_LANE) ? lane : 0);
   const uint32_t first =
      instr->offset +
      (instr->has_offset ? sim_source_word(wave, LF_FROM_ADDRESS, instr->has_index, lane) : 0);
   const uint64_t offset = (uint64_t)first + start,
                  together = 8 << field(descriptor, LF_INDEX_STRIDE);

   if (!is_in_range(descriptor, index, offset + size, scalar_offset))
      return NULL;

   const uint64_t place = field(descriptor, LF_SWIZZLES)
                             ? (index / together * stride + offset / 4 * 4) * together +
                                  index % together * 4 + offset % 4
                             : index * stride + offset;
   return sim_reach(wave, base_of(descriptor) + scalar_offset + place, size);
}

static void
access_bytes(struct sim_wave *wave, const struct sim_step *step)
{
   sim_transfer(wave, locate);
}

/* The detail is the number of channels. A null descriptor has no format, and nothing in range. */
static void
access_texels(struct sim_wave *wave, const struct sim_step *step)
{
   const struct lf_rdna_instr *instr = &step->instr;
   const uint32_t *descriptor = sim_descriptor(wave, LF_FROM_RESOURCE);
   const bool is_typed = instr->op->encoding == LF_MTBUF;
   const enum sim_packing packing = strstr(instr->op->name, "_d16_hi") ? SIM_IN_HIGH_HALF
                                    : strstr(instr->op->name, "_d16")  ? SIM_IN_HALVES
                                                                       : SIM_IN_WORDS;
   const uint32_t number = is_typed ? instr->format : field(descriptor, LF_FORMAT);
   const uint32_t selectors = is_typed ? PLAIN_SELECTORS : descriptor[3];
   const struct sim_format format = sim_find_format(number);

   if (number && !format.size && wave->active.count)
      sim_fault(wave, LF_ERROR_UNSUPPORTED, "has the format %u, which is not simulated", number);

   sim_foreach_lane(lane, &wave->active) {
      uint8_t *bytes = format.size ? locate(wave, lane, 0, format.size) : NULL;

      if (instr->result.size) {
         const struct sim_texel texel =
            bytes ? sim_read_texel(&format, bytes, 0) : (struct sim_texel){0};
         sim_put_channels(wave, lane, &format, sim_swizzle(&format, selectors, texel), step->detail,
                          packing);
      } else if (bytes) {
         const struct sim_texel texel =
            sim_get_channels(wave, lane, &format, step->detail, packing);
         if (!sim_write_texel(&format, bytes, sim_unswizzle(selectors, texel)))
            sim_fault(wave, LF_ERROR_UNSUPPORTED, "stores in the format %u, which is only read",
                      number);
      }
   }
}

bool
sim_bind_buffer(struct sim_step *step)
{
   const char *name = step->instr.op->name;

   step->kind = LF_SIM_VMEM;
   if (!strstr(name, "_format_")) {
      step->run = access_bytes;
      return sim_bind_transfer(step);
   }
   step->run = access_texels;
   step->detail = strlen(strrchr(name, '_') + 1);
   return true;
}
