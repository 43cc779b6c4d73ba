/* SPDX-License-Identifier: MIT */

#include "lab/simulator/code.h"

#include <inttypes.h>

#include "lab/simulator/alu/alu.h"
#include "lab/simulator/memory/memory.h"

#define S_CODE_END 0xbf9f0000

/* An image instruction names the most: its descriptors, addresses, data and result. */
#define MAX_REGISTERS 64

struct sim_code
sim_open_code(struct lf_context *ctx, const struct lf_sim_dispatch *dispatch,
              const struct lf_sim_memory *memory)
{
   const uint64_t address = dispatch->code & LF_SIM_ADDRESS_MASK;
   struct lf_sim_mapping mapping;

   if (!memory->find(memory->data, address, &mapping))
      lf_fail(ctx, LF_ERROR_WRONG_RESULT, "the code is at 0x%" PRIx64 ", outside mapped memory",
              address);

   const uint64_t start = address - mapping.address;
   return (struct sim_code){ctx, dispatch, {0, {mapping.data + start, mapping.size - start}}};
}

static bool
bind(struct lf_context *ctx, struct sim_step *step)
{
   const struct lf_rdna_op *op = step->instr.op;

   if ((op->kind == LF_S_NOP || op->encoding < LF_SMEM) && sim_bind_control(step))
      return true;

   switch (op->encoding) {
   case LF_SMEM:
      return sim_bind_scalar_load(step);
   case LF_MUBUF:
   case LF_MTBUF:
      return sim_bind_buffer(step);
   case LF_GLOBAL:
   case LF_FLAT_SCRATCH:
      return sim_bind_flat(step);
   case LF_DS:
      return sim_bind_lds(step);
   case LF_MIMG:
      return sim_bind_image(step);
   case LF_EXP:
   case LF_VINTRP:
      return false;
   default:
      return op->encoding < LF_SMEM ? sim_bind_scalar(step)
                                    : sim_bind_lanes(step) || sim_bind_vector(ctx, step);
   }
}

static uint32_t
list_operand(const struct lf_rdna_operand *operand, uint16_t *registers, uint32_t count)
{
   for (uint32_t i = 0; i < operand->size && operand->reg != LF_CONSTANT; i++)
      registers[count++] = operand->reg + i;
   return count;
}

static void
list_registers(const struct sim_code *code, struct sim_step *step)
{
   const struct lf_rdna_instr *instr = &step->instr;
   const uint32_t num_own = code->dispatch->num_vgprs,
                  num_all = num_own + code->dispatch->num_shared_vgprs;
   uint16_t registers[MAX_REGISTERS];
   uint32_t count = lf_rdna_list_sources(instr, registers);

   step->num_read = count;
   count = list_operand(&instr->carry, registers, list_operand(&instr->result, registers, count));

   for (uint32_t i = 0; i < count; i++) {
      if (registers[i] >= LF_VGPR + num_all)
         lf_fail(code->ctx, LF_ERROR_WRONG_RESULT, "%s",
                 lf_rdna_remark(code->ctx, instr,
                                lf_format(code->ctx, "names v%u, but a wave is given %u VGPRs",
                                          registers[i] - LF_VGPR, num_all)));
      step->writes_shared_vgpr |= i >= step->num_read && registers[i] >= LF_VGPR + num_own;
   }
   step->registers = lf_copy(code->ctx, registers, count * sizeof(*registers));
   step->num_registers = count;
}

struct sim_step *
sim_add_step(struct sim_code *code, uint64_t offset)
{
   struct sim_step *step = lf_new(code->ctx, struct sim_step, 1);

   step->instr = lf_rdna_decode_any(code->ctx, &code->region, offset, code->dispatch->wave_size);
   if (!bind(code->ctx, step))
      lf_rdna_refuse(code->ctx, &step->instr, "is not simulated");
   list_registers(code, step);

   while (code->steps.count <= offset / 4)
      lf_push(code->ctx, &code->steps, NULL);
   code->steps.data[offset / 4] = step;
   return step;
}

void
sim_add_all_steps(struct sim_code *code)
{
   const struct lf_bytes bytes = code->region.bytes;

   for (uint64_t at = 0;
        at + sizeof(uint32_t) <= bytes.size && lf_read_u32(bytes.data + at) != S_CODE_END;)
      at += sim_step_at(code, at)->instr.length;
}
