/* SPDX-License-Identifier: MIT */

/* Decodes what can be reached and nothing else, since data may trail the code. */

#include <inttypes.h>

#include "rdna/analyze/trace/trace.h"

#define MAX_CODE_SIZE (16 << 20)

enum {
   IS_INSIDE = 1 << 0, /* an instruction, but is not its first word */
   STARTS_BLOCK = 1 << 1,
};

struct lf_rdna_code
lf_rdna_code_create(struct lf_context *ctx, struct lf_rdna_region region)
{
   const size_t count = region.bytes.size / sizeof(uint32_t) + 1;

   if (region.bytes.size > MAX_CODE_SIZE)
      lf_fail(ctx, LF_ERROR_LIMIT, "the code is over %u MiB", MAX_CODE_SIZE >> 20);
   if (region.address % sizeof(uint32_t) || region.address >> 48)
      lf_fail(ctx, LF_ERROR_USAGE,
              "code cannot be at 0x%" PRIx64 ": its address has 48 bits, and is a multiple of 4",
              region.address);
   return (struct lf_rdna_code){region, lf_new(ctx, uint8_t, count),
                                lf_new(ctx, struct lf_rdna_instr *, count),
                                lf_new(ctx, bool, count)};
}

bool
lf_rdna_starts_block(const struct lf_rdna_code *code, uint64_t address)
{
   return code->marks[lf_rdna_word(code, address)] & STARTS_BLOCK;
}

static _Noreturn void
refuse_overlap(struct lf_context *ctx, uint64_t address)
{
   lf_malformed(ctx,
                "a jump leads to 0x%" PRIx64 ", which is a literal or the middle of an instruction",
                address);
}

static void
start_block(struct lf_context *ctx, struct lf_rdna_code *code, uint64_t address,
            const struct lf_rdna_instr *from, lf_u32_vec *work)
{
   const uint64_t offset = address - code->region.address;
   const uint32_t word = lf_rdna_word(code, address);
   const bool is_next = !from || address == from->address + from->length;

   if (offset >= code->region.bytes.size + is_next)
      lf_rdna_refuse(
         ctx, from,
         lf_format(ctx, "leads to 0x%" PRIx64 ", which is off the end of the code", address));
   if (offset % sizeof(uint32_t) || code->marks[word] & IS_INSIDE)
      refuse_overlap(ctx, address);

   code->is_stale |= code->instrs[word] && !(code->marks[word] & STARTS_BLOCK);
   code->marks[word] |= STARTS_BLOCK;
   lf_push(ctx, work, word);
}

static enum lf_rdna_stage
stage_of(const struct lf_rdna_instr *instr)
{
   if (instr->op->kind == LF_EXPORT)
      return instr->target < LF_TARGET_NULL ||
                   (instr->target == LF_TARGET_NULL && instr->has_valid_mask)
                ? LF_RDNA_PIXEL
                : LF_RDNA_VERTEX;
   return instr->op->kind == LF_V_INTERPOLATE ? LF_RDNA_PIXEL : LF_RDNA_COMPUTE;
}

static const struct lf_rdna_instr *
decode_at(struct lf_rdna_program *program, struct lf_rdna_code *code, uint32_t word)
{
   struct lf_rdna_instr *instr = lf_new(program->ctx, struct lf_rdna_instr, 1);
   *instr = lf_rdna_decode(program->ctx, &code->region, word * sizeof(uint32_t),
                           program->options->wave_size);

   for (uint32_t i = 1; i < instr->length / sizeof(uint32_t); i++) {
      if (code->marks[word + i] & STARTS_BLOCK)
         refuse_overlap(program->ctx, instr->address + i * sizeof(uint32_t));
      code->marks[word + i] |= IS_INSIDE;
   }
   program->stage = LF_MAX(program->stage, stage_of(instr));
   return code->instrs[word] = instr;
}

void
lf_rdna_explore(struct lf_rdna_program *program, struct lf_rdna_code *code, uint64_t address,
                const struct lf_rdna_instr *from)
{
   struct lf_context *ctx = program->ctx;
   lf_u32_vec work = {0};

   start_block(ctx, code, address, from, &work);
   while (work.count) {
      const uint32_t word = lf_pop(&work);
      if (code->instrs[word])
         continue;

      const struct lf_rdna_instr *instr = decode_at(program, code, word);
      if (!lf_rdna_ends_block(instr))
         lf_push(ctx, &work, word + instr->length / sizeof(uint32_t));
      if (instr->op->kind == LF_S_BRANCH)
         start_block(ctx, code, lf_rdna_target(instr), instr, &work);
      if (instr->op->kind == LF_S_BRANCH && instr->sources[0].size)
         start_block(ctx, code, instr->address + instr->length, instr, &work);
   }
}
