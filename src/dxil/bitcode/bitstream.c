/* SPDX-License-Identifier: MIT */

/* Follows "LLVM Bitcode File Format". */

#include "dxil/bitcode/bitstream.h"

#include <string.h>

enum {
   END_BLOCK,
   ENTER_BLOCK,
   DEFINE_ABBREVIATION,
   PLAIN_RECORD,
   FIRST_ABBREVIATION,
};

#define BLOCK_INFO        0
#define BLOCK_INFO_SELECT 1

enum encoding {
   LITERAL,
   FIXED,
   VBR,
   ARRAY,
   CHAR6,
   BLOB,
};

/* A record that costs a few bits could otherwise be made to cost any time. */
#define MAX_ABBREVIATION_OPERANDS 64

struct lf_bc_operand {
   enum encoding encoding;
   uint64_t value; /* the literal, or the width */
};

void
lf_bc_corrupt(const struct lf_bc_block *block, const char *problem)
{
   lf_malformed(block->stream->ctx, "the bitcode is corrupt at its byte %llu: %s",
                (unsigned long long)block->position / 8, problem);
}

/* A load of 64 bits, less a shift of up to 7. */
#define WINDOW_BITS 57

/* The bits from that position on, of which at least WINDOW_BITS are of use. */
static inline uint64_t
peek(const struct lf_bc_block *block, uint64_t position, uint32_t width)
{
   assert(block->end <= 8 * (uint64_t)block->stream->bytes.size);
   if (position + width > block->end)
      lf_bc_corrupt(block, "a block ends too soon");

   const struct lf_bytes *bytes = &block->stream->bytes;
   const size_t at = position / 8;
   uint64_t window = 0;
   if (bytes->size - at >= sizeof(window))
      memcpy(&window, bytes->data + at, sizeof(window));
   else
      memcpy(&window, bytes->data + at, bytes->size - at);
   return window >> position % 8;
}

static uint32_t
read_fixed(struct lf_bc_block *block, uint32_t width)
{
   const uint64_t window = peek(block, block->position, width);

   block->position += width;
   return window & ((1ull << width) - 1);
}

static inline uint64_t
read_vbr(struct lf_bc_block *block, uint32_t width)
{
   const uint32_t more = 1u << (width - 1);
   uint64_t value = 0;
   for (uint32_t shift = 0; shift < 64; shift += width - 1) {
      const uint32_t chunk = read_fixed(block, width);
      value |= (uint64_t)(chunk & ~more) << shift;
      if (!(chunk & more))
         return value;
   }
   lf_bc_corrupt(block, "a number is too long");
}

static uint32_t
read_length(struct lf_bc_block *block)
{
   const uint64_t length = read_vbr(block, 6);
   if (length > block->end - block->position)
      lf_bc_corrupt(block, "a record is longer than its block");
   return length;
}

static void
align_to_word(struct lf_bc_block *block)
{
   read_fixed(block, -block->position % 32);
}

static struct lf_bc_operand
read_abbreviation_operand(struct lf_bc_block *block)
{
   if (read_fixed(block, 1))
      return (struct lf_bc_operand){LITERAL, read_vbr(block, 8)};

   const enum encoding encoding = read_fixed(block, 3);
   if (encoding == ARRAY || encoding == CHAR6 || encoding == BLOB)
      return (struct lf_bc_operand){encoding, 0};

   const uint64_t width = read_vbr(block, 5);
   if ((encoding != FIXED && encoding != VBR) || width > 32 || (encoding == VBR && width == 1))
      lf_bc_corrupt(block, "an abbreviation has no valid encoding");
   return (struct lf_bc_operand){width ? encoding : LITERAL, width};
}

static void
read_abbreviation(struct lf_bc_block *block, lf_bc_abbreviations *list)
{
   const uint64_t count = read_vbr(block, 5);
   if (count == 0 || count > MAX_ABBREVIATION_OPERANDS)
      lf_bc_corrupt(block, "an abbreviation has no valid length");

   struct lf_bc_operand *operands = lf_new(block->stream->ctx, struct lf_bc_operand, count);
   for (uint32_t i = 0; i < count; i++) {
      operands[i] = read_abbreviation_operand(block);
      if (operands[i].encoding == ARRAY && i + 2 != count)
         lf_bc_corrupt(block, "an abbreviation has an array out of place");
   }
   lf_push(block->stream->ctx, list, (struct lf_bc_abbreviation){operands, count});
}

static void
read_scalars(struct lf_bc_block *block, struct lf_bc_operand operand, uint32_t count)
{
   static const char char6[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
   struct lf_bc_stream *stream = block->stream;

   lf_spend(stream->ctx, (uint64_t)count * 2);
   for (uint32_t i = 0; i < count; i++) {
      uint64_t value = operand.value;
      if (operand.encoding == FIXED)
         value = read_fixed(block, operand.value);
      else if (operand.encoding == VBR)
         value = read_vbr(block, operand.value);
      else if (operand.encoding == CHAR6)
         value = (uint8_t)char6[read_fixed(block, 6)];
      lf_push(stream->ctx, &stream->operands, value);
   }
}

static void
read_abbreviated(struct lf_bc_block *block, uint32_t index)
{
   if (index >= block->num_shared + block->own.count)
      lf_bc_corrupt(block, "a record uses an abbreviation that is not defined");

   const struct lf_bc_abbreviation *abbreviation =
      index < block->num_shared ? &block->stream->shared[block->kind].data[index]
                                : &block->own.data[index - block->num_shared];

   for (uint32_t i = 0; i < abbreviation->count; i++) {
      const struct lf_bc_operand operand = abbreviation->operands[i];
      if (operand.encoding == ARRAY) {
         const struct lf_bc_operand element = abbreviation->operands[++i];
         if (element.encoding == LITERAL || element.encoding == BLOB)
            lf_bc_corrupt(block, "an array has no valid encoding");
         read_scalars(block, element, read_length(block));
      } else if (operand.encoding == BLOB) {
         const uint32_t length = read_length(block);
         align_to_word(block);
         read_scalars(block, (struct lf_bc_operand){FIXED, 8}, length);
         align_to_word(block);
      } else {
         read_scalars(block, operand, 1);
      }
   }
}

/* Most of a shader is these numbers, in chunks of six bits. Where one ends cannot be predicted, so
 * no branch depends on it.
 */
static void
read_plain_operands(struct lf_bc_block *block, uint32_t count)
{
   struct lf_bc_stream *stream = block->stream;
   uint64_t position = block->position, value = 0, shift = 0;

   lf_spend(stream->ctx, ((uint64_t)count + 1) * 2); /* with the record's code */
   lf_reserve(stream->ctx, &stream->operands, LF_MIN(count, (block->end - position) / 6));

   uint64_t *out = stream->operands.data + stream->operands.count;
   for (uint32_t i = 0; i < count;) {
      const uint64_t last = LF_MIN(position + WINDOW_BITS, block->end) - 6;

      for (uint64_t window = peek(block, position, 6); i < count && position <= last;
           position += 6, window >>= 6) {
         const uint64_t goes_on = -(window >> 5 & 1);

         if (shift >= 64)
            lf_bc_corrupt(block, "a number is too long");
         out[i] = value |= (window & 31) << shift;
         value &= goes_on;
         shift = (shift + 5) & goes_on;
         i += !goes_on;
      }
   }
   stream->operands.count += count;
   block->position = position;
}

static void
read_record(struct lf_bc_block *block, uint32_t id, struct lf_bc_entry *record)
{
   struct lf_bc_stream *stream = block->stream;
   stream->operands.count = 0;

   if (id == PLAIN_RECORD) {
      lf_push(stream->ctx, &stream->operands, read_vbr(block, 6));
      read_plain_operands(block, read_length(block));
   } else {
      read_abbreviated(block, id - FIRST_ABBREVIATION);
   }

   if (!stream->operands.count)
      lf_bc_corrupt(block, "a record has no code");
   record->is_block = false;
   record->code = stream->operands.data[0];
   record->count = stream->operands.count - 1;
   record->operands = stream->operands.data + 1;
}

static struct lf_bc_block
enter_block(struct lf_bc_block *parent)
{
   struct lf_bc_block block = {.stream = parent->stream};
   block.kind = read_vbr(parent, 8);
   block.id_width = read_vbr(parent, 4);
   if (block.id_width < 2 || block.id_width > 32)
      lf_bc_corrupt(parent, "a block has no valid header");

   align_to_word(parent);
   const uint64_t length = 32ull * read_fixed(parent, 32);
   block.position = parent->position;
   block.end = block.position + length;
   if (block.end > parent->end) {
      lf_malformed(block.stream->ctx,
                   "the bitcode ends at byte %llu, but a block in it promises %llu",
                   (unsigned long long)parent->end / 8, (unsigned long long)block.end / 8);
   }

   parent->position = block.end;
   if (block.kind < LF_BC_NUM_BLOCK_KINDS)
      block.num_shared = block.stream->shared[block.kind].count;
   return block;
}

/* The block that defines abbreviations for all blocks of a kind. */
static void
read_block_info(struct lf_bc_block *block)
{
   lf_bc_abbreviations unused = {0}, *list = &unused;

   for (uint32_t id; (id = read_fixed(block, block->id_width)) != END_BLOCK;) {
      struct lf_bc_entry record;
      if (id == ENTER_BLOCK) {
         enter_block(block);
      } else if (id == DEFINE_ABBREVIATION) {
         read_abbreviation(block, list);
      } else {
         read_record(block, id, &record);
         if (record.code != BLOCK_INFO_SELECT)
            continue;
         const uint64_t kind = lf_bc_operand(block, &record, 0);
         list = kind < LF_BC_NUM_BLOCK_KINDS ? &block->stream->shared[kind] : &unused;
      }
   }
}

bool
lf_bc_next(struct lf_bc_block *block, struct lf_bc_entry *entry)
{
   for (uint32_t id; (id = read_fixed(block, block->id_width)) != END_BLOCK;) {
      if (id == DEFINE_ABBREVIATION) {
         read_abbreviation(block, &block->own);
      } else if (id != ENTER_BLOCK) {
         read_record(block, id, entry);
         return true;
      } else {
         *entry = (struct lf_bc_entry){.is_block = true, .block = enter_block(block)};
         if (entry->block.kind != BLOCK_INFO)
            return true;
         read_block_info(&entry->block);
      }
   }
   return false;
}

bool
lf_bc_next_record(struct lf_bc_block *block, struct lf_bc_entry *record)
{
   while (lf_bc_next(block, record)) {
      if (!record->is_block)
         return true;
   }
   return false;
}

struct lf_bc_block
lf_bc_open(struct lf_context *ctx, struct lf_bytes bytes, uint32_t kind)
{
   struct lf_bc_stream *stream = lf_new(ctx, struct lf_bc_stream, 1);
   stream->ctx = ctx;
   stream->bytes = bytes;

   struct lf_bc_block top = {
      .stream = stream, .id_width = 2, .position = 32, .end = 8 * bytes.size};
   struct lf_bc_entry entry;
   while (lf_bc_next(&top, &entry)) {
      if (entry.is_block && entry.block.kind == kind)
         return entry.block;
   }
   lf_bc_corrupt(&top, "it has no module");
}

const char *
lf_bc_string(const struct lf_bc_block *block, const struct lf_bc_entry *record, uint32_t first)
{
   char *text = lf_new(block->stream->ctx, char, (size_t)record->count + 1);
   for (uint32_t i = first; i < record->count; i++)
      text[i - first] = (char)record->operands[i];
   return text;
}
