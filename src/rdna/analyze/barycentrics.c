/* SPDX-License-Identifier: MIT */

/* Finds with which barycentrics a pixel shader interpolates each input.
 *
 *    v_interp_p1_f32 v2, v0, attr0.x     ; v2 = P0 + i * (P1 - P0)
 *    v_interp_p2_f32 v2, v1, attr0.x     ; v2 += j * (P2 - P0)
 *
 * Vulkan gives only the sum. So i, j and the first result are no numbers here, and a program may
 * only copy them, choose between them, and interpolate with them.
 */

#include "rdna/analyze/program.h"

/* In a set of lf_pixel_input, this stands for the result of v_interp_p1_f32. */
#define IS_UNFINISHED (1 << LF_LINE_STIPPLE)

/* A write may leave the old value in lanes that another arm of a branch goes on with. So each VGPR
 * has what the last write may have put there, and all that any write did.
 */
struct holdings {
   uint8_t last[LF_NUM_VGPRS], any[LF_NUM_VGPRS];
   uint8_t may_be_number[LF_NUM_VGPRS];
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

static void
put(struct holdings *h, uint32_t vgpr, uint8_t set, bool may_be_number)
{
   h->last[vgpr] = set;
   h->any[vgpr] |= set;
   h->may_be_number[vgpr] = may_be_number;
}

static void
visit_step(const struct lf_rdna_program *p, struct holdings *h, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const uint32_t result = instr->result.reg - LF_VGPR, source = instr->sources[0].reg - LF_VGPR;

   if (instr->op->kind == LF_V_INTERPOLATE && instr->sources[0].size) {
      const bool finishes = instr->sources[1].size;
      step->barycentrics =
         finishes && !(h->any[result] & IS_UNFINISHED) ? 0 : h->any[source] & ~IS_UNFINISHED;
      put(h, result, finishes ? 0 : IS_UNFINISHED, finishes);
   } else if (instr->op->kind == LF_V_SWAP || lf_is_vector_copy(instr)) {
      const uint8_t old = h->last[result], was_number = h->may_be_number[result];
      put(h, result, h->last[source], h->may_be_number[source]);
      h->any[result] |= h->any[source];
      if (instr->op->kind == LF_V_SWAP) {
         put(h, source, old, was_number);
         h->any[source] = h->any[result];
      }
   } else if (instr->op->kind == LF_V_SELECT && lf_is_vgpr(&instr->sources[0]) &&
              lf_is_vgpr(&instr->sources[1]) && h->last[source]) {
      const uint32_t other = instr->sources[1].reg - LF_VGPR;
      put(h, result, h->last[source] | h->last[other],
          h->may_be_number[source] || h->may_be_number[other]);
   } else {
      check_reads(p, h, instr);
      for (uint32_t i = 0; i < instr->result.size && lf_is_vgpr(&instr->result); i++)
         put(h, result + i, 0, true);
   }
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
      for (uint32_t i = lf_pixel_input_start(settings, input);
           i < lf_pixel_input_start(settings, input + 1); i++)
         put(&h, i, input < LF_LINE_STIPPLE ? 1 << input : 0, input >= LF_LINE_STIPPLE);
   }
   lf_rdna_flow(p, (const uint8_t *)&h, sizeof(h), visit, p);
}
