/* SPDX-License-Identifier: MIT */

/* A wave of 64 may have VGPRs after its own, of which both its halves see the same 32 words. ACO
 * moves values between the halves through those:
 *
 *    v_mov_b32 v8, v0 quad_perm:[0,1,2,3] row_mask:0xc     ; from the high half
 *    v_mov_b32 v1, v8 quad_perm:[0,1,2,3] row_mask:0x3     ; to the low half
 *
 * Only the wave's settings say that v8 is one of them.
 */

#include "rdna/analyze/program.h"

#define IN_PLACE  0xe4 /* DPP's control */
#define LOW_ROWS  0x3
#define HIGH_ROWS 0xc

#define OWN_UNIT    4
#define SHARED_UNIT 8

static uint8_t
rows_of_move(const struct lf_rdna_instr *instr)
{
   const bool is_move = instr->dpp.form == LF_DPP_16 && instr->dpp.control == IN_PLACE &&
                        instr->op->calculation == SpvOpCopyObject && lf_is_vgpr(instr->sources);
   const uint8_t rows = instr->dpp.row_mask;

   return is_move && (rows == LOW_ROWS || rows == HIGH_ROWS) ? rows : 0;
}

static void
refuse_exchanges(const struct lf_rdna_program *p)
{
   lf_foreach_block(block, p) {
      uint8_t written[LF_NUM_VGPRS] = {0};

      lf_foreach_step(step, block) {
         const struct lf_rdna_instr *instr = step->instr;
         const uint8_t rows = rows_of_move(instr);
         if (!rows)
            continue;

         if (written[instr->sources[0].reg - LF_VGPR] == (rows ^ (LOW_ROWS | HIGH_ROWS)))
            lf_rdna_refuse(p->ctx, instr,
                           p->stage == LF_RDNA_COMPUTE
                              ? "may read a shared VGPR: give the registers COMPUTE_PGM_RSRC1 and "
                                "COMPUTE_PGM_RSRC3, which say whether it does"
                              : "may read a shared VGPR, which is not translated in a draw");
         written[instr->result.reg - LF_VGPR] |= rows;
      }
   }
}

static bool
writes_shared(const struct lf_rdna_operand *operand, uint32_t first, uint32_t count)
{
   const uint32_t vgpr = operand->reg - LF_VGPR;
   return lf_is_vgpr(operand) && vgpr + operand->size > first && vgpr < first + count;
}

const char *
lf_rdna_find_shared_vgprs(struct lf_rdna_program *p)
{
   const struct lf_rdna_settings *settings = &p->options->settings;
   const uint32_t first = OWN_UNIT * (1 + lf_rdna_setting(settings, LF_COMPUTE_PGM_RSRC1, 0, 6)),
                  count = SHARED_UNIT * lf_rdna_setting(settings, LF_COMPUTE_PGM_RSRC3, 0, 4);
   const struct lf_rdna_instr *found = NULL;

   if (p->options->wave_size != 64)
      return NULL;
   if (p->stage != LF_RDNA_COMPUTE || !settings->is_given[LF_COMPUTE_PGM_RSRC1] ||
       !settings->is_given[LF_COMPUTE_PGM_RSRC3]) {
      refuse_exchanges(p);
      return NULL;
   }

   lf_foreach_block(block, p) {
      lf_foreach_step(step, block) {
         const struct lf_rdna_instr *instr = step->instr;
         const enum lf_rdna_kind kind = instr->op->kind;

         step->writes_shared_vgpr =
            writes_shared(&instr->result, first, count) ||
            (kind == LF_V_SWAP && writes_shared(instr->sources, first, count));
         if (!step->writes_shared_vgpr)
            continue;
         if ((kind != LF_V_ALU && kind != LF_DS_PERMUTE) || instr->result.size != 1 ||
             instr->carry.size)
            lf_rdna_refuse(p->ctx, instr, "writes a shared VGPR, which is not translated for it");
         p->uses_missing_lanes = found = instr;
      }
   }
   return found ? lf_rdna_remark(p->ctx, found, "writes a shared VGPR") : NULL;
}
