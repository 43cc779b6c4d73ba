/* SPDX-License-Identifier: MIT */

/* Finds with which barycentrics a pixel shader interpolates each input.
 *
 *    v_interp_p1_f32 v2, v0, attr0.x     ; v2 = P0 + i * (P1 - P0)
 *    v_interp_p2_f32 v2, v1, attr0.x     ; v2 += j * (P2 - P0)
 *
 * Vulkan gives only the sum. So i, j and the first result are no numbers here, and a program may
 * only copy them, choose between them, and interpolate with them.
 */

#include <string.h>

#include "rdna/analyze/program.h"

/* A set has a bit for the i of each lf_pixel_input, and eight bits higher for its j. This one
 * stands for the result of v_interp_p1_f32.
 */
#define IS_UNFINISHED (1 << LF_LINE_STIPPLE)
#define J_SHIFT       8

/* A write leaves the old value in lanes that another arm of a branch may go on with. So each VGPR
 * has what the last write may have put there, what an active lane may have, and what any lane may.
 */
struct holdings {
   uint16_t last[LF_NUM_VGPRS], active[LF_NUM_VGPRS], any[LF_NUM_VGPRS];
   uint8_t may_be_number[LF_NUM_VGPRS];
};

struct holding {
   uint16_t last, active;
   bool may_be_number;
};

static void
check_reads(const struct lf_rdna_program *p, const struct holdings *h,
            const struct lf_rdna_instr *instr)
{
   const bool knows_inputs = p->options->settings.is_given[LF_SPI_PS_INPUT_ADDR];
   uint16_t registers[LF_MAX_READS];

   for (uint32_t i = lf_rdna_list_sources(instr, registers); i--;) {
      const uint32_t vgpr = registers[i] - LF_VGPR;
      if (registers[i] < LF_VGPR || h->may_be_number[vgpr])
         continue;
      if (!knows_inputs)
         lf_rdna_refuse(p->ctx, instr,
                        lf_format(p->ctx,
                                  "reads v%u of a pixel shader: give the register "
                                  "SPI_PS_INPUT_ADDR, which says what is there",
                                  vgpr));
      if (h->last[vgpr])
         lf_rdna_refuse(p->ctx, instr, "calculates with barycentrics, which is not translated");
   }
}

static struct holding
get(const struct holdings *h, uint32_t vgpr)
{
   return (struct holding){h->last[vgpr], h->active[vgpr], h->may_be_number[vgpr]};
}

static void
put(struct holdings *h, uint32_t vgpr, struct holding value)
{
   h->last[vgpr] = value.last;
   h->active[vgpr] = value.active;
   h->any[vgpr] |= value.active;
   h->may_be_number[vgpr] = value.may_be_number;
}

static void
interpolate(struct holdings *h, struct lf_rdna_step *step, uint32_t result, uint32_t source)
{
   const uint16_t unfinished = (uint8_t)h->active[source] & ~IS_UNFINISHED ? IS_UNFINISHED : 0;

   if (step->instr->sources[1].size) {
      step->barycentrics = h->active[result] & IS_UNFINISHED ? h->active[source] >> J_SHIFT : 0;
      put(h, result, (struct holding){.may_be_number = true});
   } else {
      put(h, result, (struct holding){IS_UNFINISHED, unfinished});
   }
}

static void
visit_step(const struct lf_rdna_program *p, struct holdings *h, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const uint32_t result = instr->result.reg - LF_VGPR, source = instr->sources[0].reg - LF_VGPR,
                  other = instr->sources[1].reg - LF_VGPR;

   if (instr->op->kind == LF_V_INTERPOLATE && instr->sources[0].size) {
      interpolate(h, step, result, source);
   } else if (instr->op->kind == LF_V_SWAP || lf_is_vector_copy(instr)) {
      const struct holding old = get(h, result);
      put(h, result, get(h, source));
      if (instr->op->kind == LF_V_SWAP)
         put(h, source, old);
   } else if (instr->op->kind == LF_V_SELECT && lf_is_vgpr(&instr->sources[0]) &&
              lf_is_vgpr(&instr->sources[1]) && h->last[source] && h->last[other]) {
      const struct holding a = get(h, source), b = get(h, other);
      put(h, result,
          (struct holding){a.last | b.last, a.active | b.active,
                           a.may_be_number && b.may_be_number});
   } else {
      check_reads(p, h, instr);
      for (uint32_t i = 0; i < instr->result.size && lf_is_vgpr(&instr->result); i++)
         put(h, result + i, (struct holding){.may_be_number = true});
   }
   if (lf_writes_exec(instr))
      memcpy(h->active, h->any, sizeof(h->active));
}

static void
visit(void *data, uint8_t *flags, struct lf_rdna_block *block)
{
   lf_foreach_step(step, block)
      visit_step(data, (struct holdings *)flags, step);
}

void
lf_rdna_find_barycentrics(struct lf_rdna_program *p)
{
   const struct lf_rdna_settings *settings = &p->options->settings;
   struct holdings h = {0};

   for (enum lf_pixel_input input = 0; input < LF_NUM_PIXEL_INPUTS; input++) {
      const uint32_t first = lf_pixel_input_start(settings, input);

      for (uint32_t i = first; i < lf_pixel_input_start(settings, input + 1); i++) {
         const uint16_t set = input < LF_LINE_STIPPLE ? 1 << (input + J_SHIFT * (i > first)) : 0;
         put(&h, i, (struct holding){set, set, !set});
      }
   }
   lf_rdna_flow(p, (const uint8_t *)&h, sizeof(h), visit, p);
}
