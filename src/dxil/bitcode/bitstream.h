/* SPDX-License-Identifier: MIT */

/* LLVM's bitstream: nested blocks of records, each a code and a list of numbers. */

#ifndef LF_DXIL_BITCODE_BITSTREAM_H
#define LF_DXIL_BITCODE_BITSTREAM_H

#include "base/bytes.h"

#define LF_BC_NUM_BLOCK_KINDS 32

struct lf_bc_abbreviation {
   const struct lf_bc_operand *operands;
   uint32_t count;
};

typedef LF_VEC(struct lf_bc_abbreviation) lf_bc_abbreviations;

struct lf_bc_stream {
   struct lf_context *ctx;
   struct lf_bytes bytes;
   lf_bc_abbreviations shared[LF_BC_NUM_BLOCK_KINDS];
   LF_VEC(uint64_t) operands; /* of the latest record */
};

/* A place in one block. Entering a block moves its parent past it. */
struct lf_bc_block {
   struct lf_bc_stream *stream;
   uint32_t kind;
   uint32_t id_width;
   uint64_t position, end; /* in bits */
   uint32_t num_shared;
   lf_bc_abbreviations own;
};

/* A record, which is good until the next is read, or a block. */
struct lf_bc_entry {
   bool is_block;
   struct lf_bc_block block;

   uint32_t code;
   uint32_t count;
   const uint64_t *operands;
};

/* The stream's first block of that kind. The stream starts with four bytes of magic. */
struct lf_bc_block lf_bc_open(struct lf_context *ctx, struct lf_bytes bytes, uint32_t kind);

/* Returns false at the block's end. */
bool lf_bc_next(struct lf_bc_block *block, struct lf_bc_entry *entry);

/* The same, skipping blocks. */
bool lf_bc_next_record(struct lf_bc_block *block, struct lf_bc_entry *record);

_Noreturn void lf_bc_corrupt(const struct lf_bc_block *block, const char *problem);

/* Fails if the record is too short. */
static inline uint64_t
lf_bc_operand(const struct lf_bc_block *block, const struct lf_bc_entry *record, uint32_t index)
{
   if (index >= record->count)
      lf_bc_corrupt(block, "a record is too short");
   return record->operands[index];
}

/* The operands from `first` on, as characters. */
const char *lf_bc_string(const struct lf_bc_block *block, const struct lf_bc_entry *record,
                         uint32_t first);

#endif
