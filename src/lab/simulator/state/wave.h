/* SPDX-License-Identifier: MIT */

/* The state of a wave, and the steps that change it. */

#ifndef LF_LAB_SIMULATOR_STATE_WAVE_H
#define LF_LAB_SIMULATOR_STATE_WAVE_H

#include "lab/simulator/state/dispatch.h"
#include "rdna/decode/isa.h"

#define SIM_MAX_LANES   64
#define SIM_MAX_PENDING 128

/* The whole of a VGPR. */
typedef uint32_t sim_vector[SIM_MAX_LANES];

/* A mask, and its lanes as a list. */
struct sim_lanes {
   uint64_t mask;
   uint32_t count;
   uint8_t list[SIM_MAX_LANES];
};

#define sim_foreach_lane(lane, lanes)                                                        \
   for (const uint8_t *at_ = (lanes)->list, *end_ = at_ + (lanes)->count; at_ < end_; at_++) \
      for (size_t lane = *at_, once_ = 1; once_; once_ = 0)

struct sim_wave;

/* An instruction, bound to what executes it. */
struct sim_step {
   void (*run)(struct sim_wave *wave, const struct sim_step *step);
   const void *row; /* these two mean what `run` likes */
   uint32_t detail;

   enum lf_sim_kind kind;
   bool writes_shared_vgpr;
   uint64_t count;

   /* All that it names: those that it reads, and then those that it writes. */
   const uint16_t *registers;
   uint32_t num_read, num_registers;

   struct lf_rdna_instr instr;
};

enum sim_queue_kind {
   SIM_VECTOR_LOADS,
   SIM_LDS_ACCESSES,
   SIM_SCALAR_LOADS,
   SIM_NUM_QUEUES,
};

/* Accesses that no s_waitcnt has covered yet, the oldest first. */
struct sim_queue {
   uint32_t first, count;
   struct sim_pending {
      const struct sim_step *step;
      uint64_t lanes;
   } ring[SIM_MAX_PENDING];
};

/* What all waves of a dispatch share. */
struct sim_machine {
   struct lf_context *ctx;
   const struct lf_sim_dispatch *dispatch;
   struct lf_sim_memory memory;
   struct lf_sim_mapping recent[2];

   uint32_t group[3];
   uint8_t *lds;
};

struct sim_wave {
   struct sim_machine *machine;
   uint32_t index, size;
   enum {
      SIM_RUNS,
      SIM_AT_BARRIER,
      SIM_HAS_ENDED
   } state;

   /* The program counter is an offset from the code's start, and is already past `step`. */
   uint64_t pc;
   const struct sim_step *step;

   uint32_t sgprs[LF_NUM_SCALARS];
   sim_vector *vgprs;
   struct sim_lanes active; /* EXEC, as it was before the current vector instruction */
   uint32_t float_mode;
   uint32_t flat_scratch[2];
   bool has_used_scratch;

   uint32_t num_pending;
   uint8_t awaited[LF_VGPR + LF_NUM_VGPRS]; /* by register: how many loads will write it */
   struct sim_queue queues[SIM_NUM_QUEUES];
};

/* Fails with the instruction's name and address, the cause, and the wave. */
_Noreturn void sim_fault(const struct sim_wave *wave, enum lf_status status, const char *format,
                         ...) LF_PRINTF(3, 4);

/* The host's pointer to that much memory. It is a fault if it is not mapped. */
uint8_t *sim_reach(const struct sim_wave *wave, uint64_t address, uint64_t size);

/* The same words for the same seed. */
void sim_fill_with_garbage(void *data, size_t size, uint32_t seed);

void sim_list_lanes(struct sim_lanes *lanes, uint64_t mask);

static inline uint64_t
sim_exec(const struct sim_wave *wave)
{
   return wave->sgprs[LF_EXEC] | (wave->size == 64 ? (uint64_t)wave->sgprs[LF_EXEC + 1] << 32 : 0);
}

/* A scalar operand or a constant, of up to 64 bits. One that is not there is 0. */
static inline uint64_t
sim_get(const struct sim_wave *wave, const struct lf_rdna_operand *operand)
{
   if (operand->reg == LF_CONSTANT || !operand->size)
      return operand->size == 1 ? (uint32_t)operand->value : operand->value;

   const uint32_t *words = &wave->sgprs[operand->reg];
   return operand->size == 1 ? words[0] : words[0] | (uint64_t)words[1] << 32;
}

/* Does nothing to `null`. */
static inline void
sim_set(struct sim_wave *wave, const struct lf_rdna_operand *operand, uint64_t value)
{
   if (!lf_is_scalar(operand))
      return;
   wave->sgprs[operand->reg] = value;
   if (operand->size == 2)
      wave->sgprs[operand->reg + 1] = value >> 32;
}

/* The operand's first register, which the others follow. */
static inline sim_vector *
sim_vgprs(const struct sim_wave *wave, const struct lf_rdna_operand *operand)
{
   return &wave->vgprs[operand->reg - LF_VGPR];
}

/* In a table whose rows start with a name. NULL if there is none. */
const void *sim_find_row(const void *table, size_t count, size_t row_size, const char *name);

#define SIM_FIND_ROW(table, name) sim_find_row(table, LF_ARRAY_SIZE(table), sizeof(*(table)), name)

#endif
