/* SPDX-License-Identifier: MIT */

/* Branches, waits, barriers and modes. */

#include "lab/simulator/alu/alu.h"
#include "lab/simulator/state/waits.h"

/* For s_setreg. */
enum {
   REGISTER_MODE = 1,
   REGISTER_FLAT_SCRATCH_LOW = 20,
   REGISTER_FLAT_SCRATCH_HIGH = 21,
};

#define FLOAT_MODE_BITS 8

static void
do_nothing(struct sim_wave *wave, const struct sim_step *step)
{
}

static void
branch(struct sim_wave *wave, const struct sim_step *step)
{
   wave->pc += 4 * (int64_t)(int16_t)step->instr.immediate;
}

static bool
is_set(const struct sim_wave *wave, uint32_t reg)
{
   return wave->sgprs[reg] || (reg != LF_SCC && wave->size == 64 && wave->sgprs[reg + 1]);
}

static void
branch_if_set(struct sim_wave *wave, const struct sim_step *step)
{
   if (is_set(wave, step->detail))
      branch(wave, step);
}

static void
branch_if_clear(struct sim_wave *wave, const struct sim_step *step)
{
   if (!is_set(wave, step->detail))
      branch(wave, step);
}

static void
get_pc(struct sim_wave *wave, const struct sim_step *step)
{
   sim_set(wave, &step->instr.result, wave->machine->dispatch->code + wave->pc);
}

static void
call(struct sim_wave *wave, const struct sim_step *step)
{
   get_pc(wave, step);
   branch(wave, step);
}

static void
swap_pc(struct sim_wave *wave, const struct sim_step *step)
{
   const uint64_t target = sim_get(wave, &step->instr.sources[0]);
   get_pc(wave, step);
   wave->pc = (target - wave->machine->dispatch->code) & LF_SIM_ADDRESS_MASK & ~3ull;
}

static void
stop(struct sim_wave *wave, const struct sim_step *step)
{
   wave->state = step->detail;
}

static void
run_off_the_end(struct sim_wave *wave, const struct sim_step *step)
{
   sim_fault(wave, LF_ERROR_WRONG_RESULT, "is reached, which lies past the code's end");
}

static void
wait(struct sim_wave *wave, const struct sim_step *step)
{
   const uint32_t counts = step->instr.immediate, lgkm = counts >> 8 & 0x3f;

   sim_wait(wave, SIM_VECTOR_LOADS, (counts & 0xf) | counts >> 14 << 4);
   sim_wait(wave, SIM_LDS_ACCESSES, lgkm);
   if (!lgkm)
      sim_wait(wave, SIM_SCALAR_LOADS, 0);
}

static void
insert_bits(uint32_t *word, uint32_t value, uint32_t first, uint32_t count)
{
   const uint32_t mask = ((1ull << count) - 1) << first;
   *word = (*word & ~mask) | (value << first & mask);
}

static void
set_mode(struct sim_wave *wave, const struct sim_step *step)
{
   insert_bits(&wave->float_mode, step->instr.immediate, step->detail, 4);
}

static void
set_register(struct sim_wave *wave, const struct sim_step *step)
{
   const uint32_t place = step->instr.immediate, id = place & 0x3f;
   const uint32_t first = place >> 6 & 0x1f, count = (place >> 11) + 1;
   const uint32_t value = sim_get(wave, &step->instr.sources[0]);

   if (id == REGISTER_FLAT_SCRATCH_LOW || id == REGISTER_FLAT_SCRATCH_HIGH)
      insert_bits(&wave->flat_scratch[id - REGISTER_FLAT_SCRATCH_LOW], value, first, count);
   else if (id == REGISTER_MODE && first + count <= FLOAT_MODE_BITS)
      insert_bits(&wave->float_mode, value, first, count);
   else
      sim_fault(wave, LF_ERROR_UNSUPPORTED,
                "sets bits %u to %u of the hardware register %u, which are not simulated", first,
                first + count - 1, id);
}

static const struct row {
   const char *name;
   void (*run)(struct sim_wave *wave, const struct sim_step *step);
   enum lf_sim_kind kind;
   uint32_t detail;
} rows[] = {
   {"s_branch", branch, LF_SIM_BRANCH},
   {"s_cbranch_scc0", branch_if_clear, LF_SIM_BRANCH, LF_SCC},
   {"s_cbranch_scc1", branch_if_set, LF_SIM_BRANCH, LF_SCC},
   {"s_cbranch_vccz", branch_if_clear, LF_SIM_BRANCH, LF_VCC},
   {"s_cbranch_vccnz", branch_if_set, LF_SIM_BRANCH, LF_VCC},
   {"s_cbranch_execz", branch_if_clear, LF_SIM_BRANCH, LF_EXEC},
   {"s_cbranch_execnz", branch_if_set, LF_SIM_BRANCH, LF_EXEC},
   {"s_call_b64", call, LF_SIM_BRANCH},
   {"s_setpc_b64", swap_pc, LF_SIM_BRANCH},
   {"s_swappc_b64", swap_pc, LF_SIM_BRANCH},
   {"s_getpc_b64", get_pc, LF_SIM_SALU},
   {"s_endpgm", stop, LF_SIM_OTHER, SIM_HAS_ENDED},
   {"s_barrier", stop, LF_SIM_OTHER, SIM_AT_BARRIER},
   {"s_code_end", run_off_the_end, LF_SIM_OTHER},
   {"s_waitcnt", wait, LF_SIM_OTHER},
   {"s_round_mode", set_mode, LF_SIM_OTHER, 0},
   {"s_denorm_mode", set_mode, LF_SIM_OTHER, 4},
   {"s_setreg_b32", set_register, LF_SIM_OTHER},
   {"s_setreg_imm32_b32", set_register, LF_SIM_OTHER},

   /* There are no caches and no clock, and a store takes effect at once. */
   {"s_nop", do_nothing, LF_SIM_OTHER},
   {"s_waitcnt_vscnt", do_nothing, LF_SIM_OTHER},
   {"s_waitcnt_depctr", do_nothing, LF_SIM_OTHER},
   {"s_inst_prefetch", do_nothing, LF_SIM_OTHER},
   {"s_clause", do_nothing, LF_SIM_OTHER},
   {"s_sleep", do_nothing, LF_SIM_OTHER},
   {"s_setprio", do_nothing, LF_SIM_OTHER},
   {"s_version", do_nothing, LF_SIM_OTHER},
   {"s_dcache_inv", do_nothing, LF_SIM_OTHER},
   {"s_gl1_inv", do_nothing, LF_SIM_OTHER},
   {"buffer_gl0_inv", do_nothing, LF_SIM_OTHER},
   {"buffer_gl1_inv", do_nothing, LF_SIM_OTHER},
   {"v_nop", do_nothing, LF_SIM_OTHER},
};

bool
sim_bind_control(struct sim_step *step)
{
   const struct row *row = SIM_FIND_ROW(rows, step->instr.op->name);
   if (row) {
      step->run = row->run;
      step->kind = row->kind;
      step->detail = row->detail;
   }
   return row;
}
