/* SPDX-License-Identifier: MIT */

/* The DXBC container: a header, a table of offsets, and parts, each of which has
 * a four-letter name and a size. The DXIL part has two headers of its own.
 */

#include "dxil/container.h"

#include <string.h>

#define CONTAINER_HEADER_SIZE 32
#define PART_HEADER_SIZE      8
#define PROGRAM_HEADER_SIZE   8
#define BITCODE_HEADER_SIZE   16

static bool
starts_with(struct lf_bytes bytes, const char *magic)
{
   return bytes.size >= 4 && !memcmp(bytes.data, magic, 4);
}

static bool
is_bitcode(struct lf_bytes bytes)
{
   return starts_with(bytes, "BC\xc0\xde");
}

bool
lf_is_dxil(struct lf_bytes bytes)
{
   return starts_with(bytes, "DXBC") || is_bitcode(bytes);
}

static struct lf_bytes
slice(struct lf_context *ctx, struct lf_bytes whole, const char *name, uint64_t offset,
      uint64_t size)
{
   if (offset + size > whole.size) {
      lf_malformed(ctx, "%s ends at byte %zu, but its header promises %llu", name, whole.size,
                   (unsigned long long)offset + size);
   }
   return (struct lf_bytes){whole.data + offset, size};
}

static struct lf_bytes
bitcode_of_part(struct lf_context *ctx, struct lf_bytes part)
{
   const struct lf_bytes header =
      slice(ctx, part, "the DXIL part", PROGRAM_HEADER_SIZE, BITCODE_HEADER_SIZE);
   const struct lf_bytes bitcode = slice(
      ctx, part, "the DXIL part", (uint64_t)PROGRAM_HEADER_SIZE + lf_read_u32(header.data + 8),
      lf_read_u32(header.data + 12));

   if (!starts_with(header, "DXIL") || !is_bitcode(bitcode))
      lf_malformed(ctx, "the DXIL part holds no LLVM bitcode");
   return bitcode;
}

struct lf_bytes
lf_dxil_find_bitcode(struct lf_context *ctx, struct lf_bytes bytes)
{
   if (is_bitcode(bytes))
      return bytes;
   if (bytes.size < CONTAINER_HEADER_SIZE)
      lf_malformed(ctx, "the file ends at byte %zu, in the middle of the container's header",
                   bytes.size);

   const uint32_t num_parts = lf_read_u32(bytes.data + 28);
   bytes = slice(ctx, bytes, "the file", 0, lf_read_u32(bytes.data + 24));
   const struct lf_bytes table =
      slice(ctx, bytes, "the container", CONTAINER_HEADER_SIZE, 4ull * num_parts);

   bool has_old_bytecode = false;
   for (size_t i = 0; i < num_parts; i++) {
      const uint64_t offset = lf_read_u32(table.data + 4 * i);
      const struct lf_bytes header = slice(ctx, bytes, "the container", offset, PART_HEADER_SIZE);
      const struct lf_bytes part = slice(ctx, bytes, "the container", offset + PART_HEADER_SIZE,
                                         lf_read_u32(header.data + 4));

      if (starts_with(header, "DXIL"))
         return bitcode_of_part(ctx, part);
      has_old_bytecode |= starts_with(header, "SHEX") || starts_with(header, "SHDR");
   }

   if (has_old_bytecode)
      lf_unsupported(
         ctx,
         "this is shader model 4 or 5 bytecode, not DXIL: compile it with DXC for shader model 6");
   lf_malformed(ctx, "the container has no DXIL part");
}
