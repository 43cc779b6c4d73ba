/* SPDX-License-Identifier: MIT */

#include "lab/simulator/machine.h"

#include <inttypes.h>

#include "lab/simulator/code.h"
#include "lab/simulator/state/waits.h"

#define MAX_GROUP_SIZE 1024
#define HALF_WAVE      32
#define AT_BOUND       "is where the bound of"

/* In steps. It is long, so that the order of a shader's atomics seldom depends on its length. */
#define TURN (1 << 18)

struct run {
   struct sim_machine machine;
   struct sim_code code;
   struct sim_wave *waves;
   uint32_t num_lanes, num_waves; /* of a group */
   uint64_t max_steps, active_lanes;
   uint32_t *garbage; /* enough for LDS, and for the VGPRs from each wave's index on */
};

static size_t
size_of_vgprs(const struct lf_sim_dispatch *d)
{
   return (d->num_vgprs + d->num_shared_vgprs) * sizeof(sim_vector);
}

/* What TG_SIZE_EN gives: the number of waves, the wave's index twice, and whether it is the first.
 */
static uint32_t
group_info(const struct run *run, uint32_t index)
{
   return run->num_waves | index << 6 | index << 20 | (uint32_t)!index << 31;
}

static void
set_first_sgprs(const struct run *run, struct sim_wave *wave)
{
   const struct lf_sim_dispatch *d = run->machine.dispatch;
   uint32_t *next = mempcpy(wave->sgprs, d->user_sgprs, d->num_user_sgprs * sizeof(uint32_t));

   for (unsigned axis = 0; axis < 3; axis++) {
      if (d->has_group_id[axis])
         *next++ = run->machine.group[axis];
   }
   if (d->has_group_info)
      *next++ = group_info(run, wave->index);
   if (d->scratch_size)
      *next = wave->index * d->scratch_size;
}

static void
start_wave(struct run *run, uint32_t index)
{
   const struct lf_sim_dispatch *d = run->machine.dispatch;
   const uint32_t first = index * d->wave_size,
                  count = LF_MIN(run->num_lanes - first, d->wave_size);
   const uint64_t exec = UINT64_MAX >> (64 - count);
   struct sim_wave *wave = &run->waves[index];

   *wave = (struct sim_wave){&run->machine, index, d->wave_size, .vgprs = wave->vgprs,
                             .float_mode = d->float_mode};
   sim_fill_with_garbage(wave->sgprs, sizeof(wave->sgprs), ~index);
   sim_fill_with_garbage(wave->flat_scratch, sizeof(wave->flat_scratch), index);
   memcpy(wave->vgprs, run->garbage + index, size_of_vgprs(d));
   for (uint32_t i = d->num_vgprs; i < d->num_vgprs + d->num_shared_vgprs; i++)
      memcpy(wave->vgprs[i] + HALF_WAVE, wave->vgprs[i], sizeof(sim_vector) / 2);

   set_first_sgprs(run, wave);
   wave->sgprs[LF_SCC] &= 1;
   wave->sgprs[LF_EXEC] = exec;
   wave->sgprs[LF_EXEC + 1] = exec >> 32;
   for (uint32_t lane = 0; lane < count; lane++) {
      for (uint32_t axis = 0, rest = first + lane; axis < d->num_thread_ids;
           rest /= d->group_size[axis++])
         wave->vgprs[axis][lane] = rest % d->group_size[axis];
   }
}

/* In wave64, the two halves of a shared VGPR are the same storage. */
static void
run_on_shared_vgpr(struct sim_wave *wave, const struct sim_step *step)
{
   uint32_t *shared = *sim_vgprs(wave, &step->instr.result);
   sim_vector old;

   memcpy(old, shared, sizeof(old));
   step->run(wave, step);
   for (uint32_t lane = 0; lane < HALF_WAVE; lane++) {
      const uint32_t high = shared[lane + HALF_WAVE];
      shared[lane] = shared[lane + HALF_WAVE] = high != old[lane] ? high : shared[lane];
   }
}

static void
take_step(struct run *run, struct sim_wave *wave)
{
   struct sim_step *step = sim_step_at(&run->code, wave->pc);
   const enum lf_sim_kind kind = step->kind;

   wave->step = step;
   wave->pc += step->instr.length;
   step->count++;
   if (wave->num_pending)
      sim_check_waits(wave);

   if (kind == LF_SIM_VALU || kind == LF_SIM_VMEM || kind == LF_SIM_LDS) {
      if (wave->active.mask != sim_exec(wave))
         sim_list_lanes(&wave->active, sim_exec(wave));
      run->active_lanes += kind == LF_SIM_VALU ? wave->active.count : 0;
   }

   (step->writes_shared_vgpr ? run_on_shared_vgpr : step->run)(wave, step);

   if (kind == LF_SIM_LDS)
      sim_issue(wave, SIM_LDS_ACCESSES);
   else if ((kind == LF_SIM_VMEM || kind == LF_SIM_SMEM) && step->instr.result.size)
      sim_issue(wave, kind == LF_SIM_VMEM ? SIM_VECTOR_LOADS : SIM_SCALAR_LOADS);
   else if (kind == LF_SIM_BRANCH && wave->pc >= run->code.region.bytes.size)
      sim_fault(wave, LF_ERROR_WRONG_RESULT, "goes to 0x%" PRIx64 ", outside the code",
                (run->machine.dispatch->code + wave->pc) & LF_SIM_ADDRESS_MASK);
}

/* Returns how many steps the group has left. */
static uint64_t
take_turn(struct run *run, struct sim_wave *wave, uint64_t left)
{
   for (const uint64_t end = left - LF_MIN(left, TURN); wave->state == SIM_RUNS && left > end;
        left--)
      take_step(run, wave);

   if (!left && wave->state == SIM_RUNS) {
      wave->step = sim_step_at(&run->code, wave->pc);
      sim_fault(wave, LF_ERROR_LIMIT, AT_BOUND " %" PRIu64 " steps is met", run->max_steps);
   }
   return left;
}

/* A barrier does not wait for the waves that have ended. */
static void
run_group(struct run *run)
{
   uint64_t left = run->max_steps;

   memcpy(run->machine.lds, run->garbage, run->machine.dispatch->lds_size);
   for (uint32_t i = 0; i < run->num_waves; i++)
      start_wave(run, i);

   for (uint32_t num_ended = 0; num_ended < run->num_waves;) {
      uint32_t num_running = 0;
      num_ended = 0;
      for (struct sim_wave *wave = run->waves; wave < run->waves + run->num_waves; wave++) {
         left = take_turn(run, wave, left);
         num_running += wave->state == SIM_RUNS;
         num_ended += wave->state == SIM_HAS_ENDED;
      }
      for (uint32_t i = 0; i < run->num_waves && !num_running; i++) {
         if (run->waves[i].state == SIM_AT_BARRIER)
            run->waves[i].state = SIM_RUNS;
      }
   }
}

static struct lf_sim_profile
sum_up(struct lf_context *ctx, const struct run *run)
{
   struct lf_sim_counts counts = {.active_lanes = run->active_lanes,
                                  .wave_size = run->machine.dispatch->wave_size};
   uint64_t *executions = lf_new(ctx, uint64_t, run->code.steps.count);

   for (uint32_t word = 0; word < run->code.steps.count; word++) {
      const struct sim_step *step = run->code.steps.data[word];
      if (step) {
         executions[word] = step->count;
         counts.executed[step->kind] += step->count;
         counts.num_instructions++;
         counts.num_reached += step->count != 0;
      }
   }
   return (struct lf_sim_profile){counts, executions, run->code.steps.count};
}

struct lf_sim_profile
lf_sim_execute(struct lf_context *parent, const struct lf_sim_dispatch *d,
               const struct lf_sim_memory *memory, struct lf_sim_options options)
{
   struct lf_context *ctx = lf_scratch_create(parent);
   const uint64_t num_lanes = (uint64_t)d->group_size[0] * d->group_size[1] * d->group_size[2];

   assert(d->num_user_sgprs <= LF_SIM_MAX_USER_SGPRS &&
          d->num_thread_ids <= LF_MIN(d->num_vgprs, 3));
   if (!num_lanes || num_lanes > MAX_GROUP_SIZE)
      lf_fail(ctx, LF_ERROR_WRONG_RESULT, "a group has %" PRIu64 " threads", num_lanes);

   struct run run = {
      {ctx, d, *memory, .lds = lf_new(ctx, uint8_t, d->lds_size)},
      sim_open_code(ctx, d, memory),
      .num_lanes = num_lanes,
      .num_waves = (num_lanes + d->wave_size - 1) / d->wave_size,
      .max_steps = options.max_steps,
   };
   run.waves = lf_new(ctx, struct sim_wave, run.num_waves);
   for (uint32_t i = 0; i < run.num_waves; i++)
      run.waves[i].vgprs = lf_alloc(ctx, 1, size_of_vgprs(d));

   const size_t garbage_size =
      LF_MAX(size_of_vgprs(d) + run.num_waves * sizeof(uint32_t), d->lds_size);
   run.garbage = lf_alloc(ctx, 1, garbage_size);
   sim_fill_with_garbage(run.garbage, garbage_size, 1 << 16);
   if (options.has_end_marker)
      sim_add_all_steps(&run.code);

   uint32_t *group = run.machine.group;
   for (group[2] = 0; group[2] < d->groups[2]; group[2]++) {
      for (group[1] = 0; group[1] < d->groups[1]; group[1]++) {
         for (group[0] = 0; group[0] < d->groups[0]; group[0]++)
            run_group(&run);
      }
   }

   const struct lf_sim_profile profile = sum_up(parent, &run);
   lf_scratch_free(ctx);
   return profile;
}

bool
lf_sim_tells_of_bound(const char *message)
{
   return strstr(message, AT_BOUND);
}

bool
lf_sim_tells_of_address(const char *message)
{
   return strstr(message, " accesses ") && strstr(message, ", outside ");
}
