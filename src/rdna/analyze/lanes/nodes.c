/* SPDX-License-Identifier: MIT */

#include <string.h>

#include "rdna/analyze/lanes/lanes.h"

#define MAX_SLOTS 256
#define MAX_CELLS (1u << 24) /* of all nodes together */

static bool
is_harmless(const struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;

   if (instr->op->kind == LF_V_READ_LANE)
      return step->spill != LF_NONE;
   return instr->op->kind < LF_V_ALU || lf_uses_scratch(step) || lf_is_vector_copy(instr);
}

/* An export's valid mask kills the pixels that are inactive. */
static bool
needs_all(const struct lf_rdna_instr *instr)
{
   return instr->op->kind == LF_S_BARRIER || instr->has_valid_mask;
}

static void
cut_block(struct lf_prover *prover, const struct lf_rdna_block *block)
{
   lf_foreach_step(step, block) {
      const bool is_first = step == block->steps.data;

      if (is_first || needs_all(step->instr) || lf_writes_exec(step[-1].instr)) {
         if (!is_first)
            lf_push(prover->ctx, &lf_top(&prover->nodes).successors, prover->nodes.count);
         lf_push(prover->ctx, &prover->nodes,
                 (struct lf_node){step, 0, prover->instrs.count, .is_harmless = true,
                                  .needs_all = needs_all(step->instr)});
      }
      lf_top(&prover->nodes).num_steps++;
      lf_top(&prover->nodes).is_harmless &= is_harmless(step);
      lf_push(prover->ctx, &prover->instrs, step->instr);
   }
}

/* The registers that a step reads come first. */
struct names {
   uint16_t registers[LF_MAX_READS + 24];
   uint32_t num_read, count;
};

static void
add_operand(struct names *names, const struct lf_rdna_operand *operand)
{
   for (uint32_t i = 0; i < operand->size && operand->reg != LF_CONSTANT; i++)
      names->registers[names->count++] = operand->reg + i;
}

static struct names
list_names(const struct lf_rdna_instr *instr)
{
   struct names names;

   names.count = lf_rdna_list_reads(instr, names.registers);
   if (instr->op->kind == LF_S_SELECT || instr->op->flags & LF_TAKES_CARRY)
      names.registers[names.count++] = LF_SCC;
   names.num_read = names.count;

   add_operand(&names, &instr->result);
   add_operand(&names, &instr->carry);
   if (lf_writes_scc(instr->op))
      names.registers[names.count++] = LF_SCC;
   return names;
}

static uint32_t *
cell_of(struct lf_prover *prover, uint32_t reg)
{
   return reg < LF_VGPR ? &prover->cell_of_scalar[reg] : &prover->cell_of_vgpr[reg - LF_VGPR];
}

static void
give_cells(struct lf_prover *prover)
{
   const struct lf_rdna_program *p = prover->p;

   prover->cell_of_scalar = lf_new(prover->ctx, uint32_t, p->num_scalars);
   for (uint32_t i = 0; i < prover->instrs.count; i++) {
      const struct names names = list_names(prover->instrs.data[i]);
      for (uint32_t k = 0; k < names.count; k++)
         *cell_of(prover, names.registers[k]) = true;
   }

   for (uint32_t i = 0; i < p->num_scalars; i++)
      prover->cell_of_scalar[i] =
         prover->cell_of_scalar[i] || i >= LF_DISCARDED ? prover->num_scalars++ : LF_NONE;

   uint32_t count = 2 * prover->num_scalars;
   for (uint32_t i = 0; i < LF_NUM_VGPRS; i++)
      prover->cell_of_vgpr[i] = prover->cell_of_vgpr[i] ? count++ : LF_NONE;

   prover->first_slot = count;
   prover->num_cells = count + LF_MIN(p->scratch_size / 4, MAX_SLOTS) + 1;
   prover->lane_size = sizeof(struct lf_lane) + prover->num_cells * (sizeof(uint32_t) + 1);
}

static void
take_back(struct lf_prover *prover, const struct lf_rdna_step *step, uint8_t *is_live)
{
   const struct names names = list_names(step->instr);

   for (uint32_t i = names.count; i--;)
      is_live[*cell_of(prover, names.registers[i])] = i < names.num_read;
   if (step->spill != LF_NONE)
      is_live[prover->cell_of_scalar[step->spill]] = step->instr->op->kind == LF_V_READ_LANE;
}

/* For a scalar this is exact. A VGPR counts as dead before a write, even though the write may be
 * for other lanes, so that is only a hint.
 */
static void
find_live_cells(struct lf_prover *prover)
{
   uint8_t *now = lf_new(prover->ctx, uint8_t, prover->first_slot);

   for (uint32_t i = 0; i < prover->nodes.count; i++)
      prover->nodes.data[i].is_live = lf_new(prover->ctx, uint8_t, prover->first_slot);

   for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (uint32_t index = prover->nodes.count; index--;) {
         struct lf_node *node = &prover->nodes.data[index];

         lf_spend(prover->ctx, prover->first_slot / 8 + 8 * node->num_steps);
         memset(now, 0, prover->first_slot);
         for (uint32_t k = 0; k < node->successors.count; k++) {
            const uint8_t *after = prover->nodes.data[node->successors.data[k]].is_live;
            for (uint32_t i = 0; i < prover->first_slot; i++)
               now[i] |= after[i];
         }
         for (uint32_t k = node->num_steps; k--;)
            take_back(prover, &node->steps[k], now);
         for (uint32_t k = 0; k < prover->mask_size; k++)
            now[prover->cell_of_scalar[LF_EXEC + k]] = true;

         memcpy(now + prover->num_scalars, now, prover->num_scalars);
         has_changed |= memcmp(node->is_live, now, prover->first_slot) != 0;
         memcpy(node->is_live, now, prover->first_slot);
      }
   }
}

bool
lf_make_nodes(struct lf_prover *prover)
{
   const struct lf_rdna_program *p = prover->p;
   uint32_t *starts = lf_new(prover->ctx, uint32_t, p->blocks.count + 1);

   for (uint32_t i = 0; i < p->blocks.count; i++) {
      cut_block(prover, &p->blocks.data[i]);
      starts[i + 1] = prover->nodes.count;
   }
   for (uint32_t i = 0; i < p->blocks.count; i++) {
      const lf_u32_vec *next = &p->blocks.data[i].successors;
      for (uint32_t k = 0; k < next->count; k++)
         lf_push(prover->ctx, &prover->nodes.data[starts[i + 1] - 1].successors,
                 starts[next->data[k]]);
   }

   give_cells(prover);
   if ((uint64_t)prover->nodes.count * prover->num_cells > MAX_CELLS)
      return false;
   find_live_cells(prover);
   return true;
}
