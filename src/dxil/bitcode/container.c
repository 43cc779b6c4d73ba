/* SPDX-License-Identifier: MIT */

/* The DXBC container: a header, a table of offsets, and parts, each of which has
 * a four-letter name and a size. The DXIL part has two headers of its own.
 */

#include "dxil/bitcode/container.h"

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

struct lf_bytes
lf_slice(struct lf_context *ctx, struct lf_bytes whole, const char *name, uint64_t offset,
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
      lf_slice(ctx, part, "the DXIL part", PROGRAM_HEADER_SIZE, BITCODE_HEADER_SIZE);
   const struct lf_bytes bitcode = lf_slice(
      ctx, part, "the DXIL part", (uint64_t)PROGRAM_HEADER_SIZE + lf_read_u32(header.data + 8),
      lf_read_u32(header.data + 12));

   if (!starts_with(header, "DXIL") || !is_bitcode(bitcode))
      lf_malformed(ctx, "the DXIL part holds no LLVM bitcode");
   return bitcode;
}

struct lf_bytes
lf_dxil_find_part(struct lf_context *ctx, struct lf_bytes bytes, const char *name)
{
   if (!starts_with(bytes, "DXBC"))
      return (struct lf_bytes){0};
   if (bytes.size < CONTAINER_HEADER_SIZE)
      lf_malformed(ctx, "the file ends at byte %zu, in the middle of the container's header",
                   bytes.size);

   const uint32_t num_parts = lf_read_u32(bytes.data + 28);
   bytes = lf_slice(ctx, bytes, "the file", 0, lf_read_u32(bytes.data + 24));
   const struct lf_bytes table =
      lf_slice(ctx, bytes, "the container", CONTAINER_HEADER_SIZE, 4ull * num_parts);

   for (size_t i = 0; i < num_parts; i++) {
      const uint64_t offset = lf_read_u32(table.data + 4 * i);
      const struct lf_bytes header =
         lf_slice(ctx, bytes, "the container", offset, PART_HEADER_SIZE);
      const struct lf_bytes part = lf_slice(ctx, bytes, "the container", offset + PART_HEADER_SIZE,
                                            lf_read_u32(header.data + 4));

      if (starts_with(header, name))
         return part;
   }
   return (struct lf_bytes){0};
}

struct lf_bytes
lf_dxil_find_bitcode(struct lf_context *ctx, struct lf_bytes bytes)
{
   if (is_bitcode(bytes))
      return bytes;

   if (!lf_is_dxil(bytes))
      lf_malformed(ctx, "the file is not DXIL");

   /* ILDB is the same program with its debug information. */
   struct lf_bytes part = lf_dxil_find_part(ctx, bytes, "DXIL");
   if (!part.data)
      part = lf_dxil_find_part(ctx, bytes, "ILDB");
   if (part.data)
      return bitcode_of_part(ctx, part);

   if (lf_dxil_find_part(ctx, bytes, "SHEX").data || lf_dxil_find_part(ctx, bytes, "SHDR").data)
      lf_unsupported(
         ctx,
         "this is shader model 4 or 5 bytecode, not DXIL: compile it with DXC for shader model 6");
   if (lf_dxil_find_part(ctx, bytes, "RTS0").data)
      lf_unsupported(
         ctx, "this is a root signature without a shader: give it as the root signature of one");
   lf_malformed(ctx, "the container has no DXIL part");
}
