/* SPDX-License-Identifier: MIT */

/* The names and numbers are those of Mesa's sid.h and gfx103.json. */

#include "lab/simulator/packets.h"

#include <inttypes.h>

#include "base/bytes.h"

enum {
   NOP = 0x10,
   CLEAR_STATE = 0x12,
   DISPATCH_DIRECT = 0x15,
   CONTEXT_CONTROL = 0x28,
   WRITE_DATA = 0x37,
   WAIT_REG_MEM = 0x3c,
   INDIRECT_BUFFER = 0x3f,
   PFP_SYNC_ME = 0x42,
   EVENT_WRITE = 0x46,
   RELEASE_MEM = 0x49,
   DMA_DATA = 0x50,
   ACQUIRE_MEM = 0x58,
   SET_CONTEXT_REG = 0x69,
   SET_SH_REG = 0x76,
   SET_UCONFIG_REG = 0x79,
   SET_UCONFIG_REG_INDEX = 0x7a,
   SET_SH_REG_INDEX = 0x9b,
};

/* The shaders' registers, by their addresses. */
enum {
   FIRST_SH_REG = 0xb000,
   COMPUTE_NUM_THREAD_X = 0xb81c,
   COMPUTE_PGM_LO = 0xb830,
   COMPUTE_PGM_HI = 0xb834,
   COMPUTE_PGM_RSRC1 = 0xb848,
   COMPUTE_PGM_RSRC2 = 0xb84c,
   COMPUTE_TMPRING_SIZE = 0xb860,
   COMPUTE_PGM_RSRC3 = 0xb8a0,
   COMPUTE_USER_DATA_0 = 0xb900,
   NUM_SH_REGS = 1024,
};

enum {
   /* Of a dispatch's initiator. */
   PARTIAL_TG_EN = 1 << 1,
   FORCE_START_AT_000 = 1 << 2,
   USE_THREAD_DIMENSIONS = 1 << 5,
   CS_W32_EN = 1 << 15,

   /* Of RSRC1. */
   DX10_CLAMP = 1 << 21,
   IEEE_MODE = 1 << 23,
   FP16_OVFL = 1 << 26,
};

#define PADDING          0xffff1000 /* a NOP that is only a header */
#define WRITE_TO_MEMORY  5
#define DMA_TO_NOWHERE   2
#define LDS_UNIT         512
#define SCRATCH_UNIT     1024
#define SHARED_VGPR_UNIT 8

/* What a user SGPR holds if the driver has not set it, as it need not for one that is not read. */
#define UNSET_USER_DATA 0xbaadf00d

struct processor {
   struct lf_context *ctx;
   const struct lf_sim_memory *memory;
   uint32_t registers[NUM_SH_REGS];
   bool is_set[NUM_SH_REGS];

   struct lf_sim_dispatch dispatch;
   uint32_t num_dispatches;
};

static uint32_t
bits(uint32_t word, unsigned first, unsigned count)
{
   return word >> first & ((1u << count) - 1);
}

static uint32_t
get(const struct processor *p, uint32_t address)
{
   const uint32_t index = (address - FIRST_SH_REG) / 4;

   if (p->is_set[index])
      return p->registers[index];
   if (address < COMPUTE_USER_DATA_0)
      lf_fail(p->ctx, LF_ERROR_DRIVER, "the driver dispatches without setting the register 0x%x",
              address);
   return UNSET_USER_DATA;
}

static void
set(struct processor *p, const uint32_t *body, uint32_t length)
{
   for (uint32_t i = 1, index = bits(body[0], 0, 16); i < length && index < NUM_SH_REGS;
        i++, index++) {
      p->registers[index] = body[i];
      p->is_set[index] = true;
   }
}

static void
dispatch(struct processor *p, const uint32_t body[4])
{
   const uint32_t initiator = body[3], first = get(p, COMPUTE_PGM_RSRC1),
                  second = get(p, COMPUTE_PGM_RSRC2);
   const bool is_narrow = initiator & CS_W32_EN;
   struct lf_sim_dispatch *d = &p->dispatch;

   *d = (struct lf_sim_dispatch){
      .code = (get(p, COMPUTE_PGM_LO) | (uint64_t)bits(get(p, COMPUTE_PGM_HI), 0, 8) << 32) << 8,
      .wave_size = is_narrow ? 32 : 64,
      .num_user_sgprs = bits(second, 1, 5),
      .has_group_info = bits(second, 10, 1),
      .num_thread_ids = bits(second, 11, 2) + 1,
      .num_vgprs = (bits(first, 0, 6) + 1) * (is_narrow ? 8 : 4),
      .num_shared_vgprs = is_narrow ? 0 : bits(get(p, COMPUTE_PGM_RSRC3), 0, 4) * SHARED_VGPR_UNIT,
      .float_mode = bits(first, 12, 8),
      .lds_size = bits(second, 15, 9) * LDS_UNIT,
      .scratch_size =
         bits(second, 0, 1) ? bits(get(p, COMPUTE_TMPRING_SIZE), 12, 13) * SCRATCH_UNIT : 0,
   };
   if ((initiator & (PARTIAL_TG_EN | FORCE_START_AT_000 | USE_THREAD_DIMENSIONS)) !=
          FORCE_START_AT_000 ||
       (first & (DX10_CLAMP | IEEE_MODE | FP16_OVFL)) != DX10_CLAMP ||
       d->num_user_sgprs > LF_SIM_MAX_USER_SGPRS || d->num_thread_ids > 3)
      lf_unsupported(
         p->ctx, "a dispatch with the initiator 0x%x, RSRC1 0x%x and RSRC2 0x%x is not simulated",
         initiator, first, second);

   for (uint32_t axis = 0; axis < 3; axis++) {
      d->groups[axis] = body[axis];
      d->group_size[axis] = bits(get(p, COMPUTE_NUM_THREAD_X + 4 * axis), 0, 16);
      d->has_group_id[axis] = bits(second, 7 + axis, 1);
   }
   for (uint32_t i = 0; i < d->num_user_sgprs; i++)
      d->user_sgprs[i] = get(p, COMPUTE_USER_DATA_0 + 4 * i);
   p->num_dispatches++;
}

/* These keep caches and time in order, or set up drawing. */
static bool
has_no_effect(uint32_t opcode, const uint32_t *body)
{
   static const uint8_t opcodes[] = {
      NOP,
      CLEAR_STATE,
      CONTEXT_CONTROL,
      WAIT_REG_MEM,
      PFP_SYNC_ME,
      EVENT_WRITE,
      RELEASE_MEM,
      ACQUIRE_MEM,
      SET_CONTEXT_REG,
      SET_UCONFIG_REG,
      SET_UCONFIG_REG_INDEX,
   };
   return memchr(opcodes, (int)opcode, sizeof(opcodes)) ||
          (opcode == DMA_DATA && bits(body[0], 20, 2) == DMA_TO_NOWHERE);
}

static uint32_t *
find_words(const struct processor *p, struct packet_buffer buffer)
{
   const uint64_t address = buffer.address & LF_SIM_ADDRESS_MASK;
   struct lf_sim_mapping mapping;

   if (!p->memory->find(p->memory->data, address, &mapping) ||
       buffer.size > mapping.address + mapping.size - address)
      lf_fail(p->ctx, LF_ERROR_DRIVER,
              "the driver's packets use 0x%" PRIx64 ", outside mapped memory", address);
   return (uint32_t *)(mapping.data + (address - mapping.address));
}

struct lf_sim_dispatch
read_packets(struct lf_context *ctx, const struct lf_sim_memory *memory,
             const struct packet_buffer *buffers, uint32_t count)
{
   struct processor *p = lf_new(ctx, struct processor, 1);
   LF_VEC(struct packet_buffer) ahead = {0}; /* the next is on top */

   p->ctx = ctx;
   p->memory = memory;
   while (count)
      lf_push(ctx, &ahead, buffers[--count]);

   while (ahead.count) {
      const struct packet_buffer rest = lf_pop(&ahead);
      if (rest.size < sizeof(uint32_t))
         continue;

      const uint32_t header = *find_words(p, rest), opcode = bits(header, 8, 8),
                     *body = find_words(p, rest) + 1;
      const uint32_t length = header == PADDING ? 0 : bits(header, 16, 14) + 1,
                     size = 4 * (1 + length);
      if (header >> 30 != 3 || size > rest.size)
         lf_fail(ctx, LF_ERROR_DRIVER, "the driver's packet 0x%08x is malformed", header);
      lf_push(ctx, &ahead, (struct packet_buffer){rest.address + size, rest.size - size});

      if (opcode == SET_SH_REG || opcode == SET_SH_REG_INDEX)
         set(p, body, length);
      else if (opcode == DISPATCH_DIRECT && length == 4)
         dispatch(p, body);
      else if (opcode == INDIRECT_BUFFER && length == 3)
         lf_push(
            ctx, &ahead,
            (struct packet_buffer){body[0] | (uint64_t)body[1] << 32, 4 * bits(body[2], 0, 20)});
      else if (opcode == WRITE_DATA && length > 3 && bits(body[0], 8, 9) == WRITE_TO_MEMORY)
         memcpy(find_words(
                   p, (struct packet_buffer){body[1] | (uint64_t)body[2] << 32, 4 * (length - 3)}),
                body + 3, (length - 3) * sizeof(*body));
      else if (!has_no_effect(opcode, body))
         lf_unsupported(ctx, "the driver's packet 0x%08x is not simulated", header);
   }

   if (p->num_dispatches != 1)
      lf_fail(ctx, LF_ERROR_DRIVER, "the driver submitted %u dispatches for one",
              p->num_dispatches);
   return p->dispatch;
}
