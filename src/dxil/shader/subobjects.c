/* SPDX-License-Identifier: MIT */

/* A library's subobjects are in its RDAT part, whose layout is in DXC's DxilRuntimeReflection.h.
 * That part is itself a list of sections, each a kind, a size and so many bytes. A subobject is a
 * row of one section, and refers to others for its strings, lists and bytes.
 */

#include "dxil/shader/subobjects.h"

#include "dxil/bitcode/container.h"

#define VERSION 0x10
#define NAME    "the RDAT part"

enum section {
   STRINGS = 1,
   LISTS = 2,
   BYTES = 5,
   SUBOBJECTS = 6,
   NUM_SECTIONS,
};

struct reader {
   struct lf_context *ctx;
   struct lf_bytes container, sections[NUM_SECTIONS];
};

static uint32_t
word_at(const struct reader *r, struct lf_bytes bytes, uint64_t index)
{
   return lf_read_u32(lf_slice(r->ctx, bytes, NAME, 4 * index, 4).data);
}

static const char *
string_at(const struct reader *r, uint32_t offset)
{
   const struct lf_bytes strings = r->sections[STRINGS];
   const uint8_t *end =
      offset < strings.size ? memchr(strings.data + offset, 0, strings.size - offset) : NULL;
   if (!end)
      lf_malformed(r->ctx, NAME " names a string that it does not have");
   lf_spend(r->ctx, 16 + (end - strings.data - offset));
   return (const char *)strings.data + offset;
}

static void
read_names(const struct reader *r, struct lf_bytes row, struct lf_subobject *out)
{
   LF_VEC(const char *) names = {0};

   if (out->kind == LF_SUBOBJECT_HIT_GROUP) {
      for (uint32_t i = 3; i < 6; i++)
         lf_push(r->ctx, &names, string_at(r, word_at(r, row, i)));
   } else {
      /* A list starts with its length. An association without exports may have none. */
      const uint64_t list = word_at(r, row, 3);
      const uint32_t count = list == UINT32_MAX ? 0 : word_at(r, r->sections[LISTS], list);
      lf_push(r->ctx, &names, string_at(r, word_at(r, row, 2)));
      for (uint32_t i = 0; i < count; i++)
         lf_push(r->ctx, &names, string_at(r, word_at(r, r->sections[LISTS], list + 1 + i)));
   }
   out->names = names.data;
   out->num_names = names.count;
}

static struct lf_subobject
read_subobject(const struct reader *r, struct lf_bytes row)
{
   struct lf_subobject out = {.kind = word_at(r, row, 0)};
   out.name = string_at(r, word_at(r, row, 1));
   const uint32_t first = word_at(r, row, 2);

   switch (out.kind) {
   case LF_SUBOBJECT_GLOBAL_ROOT_SIGNATURE:
   case LF_SUBOBJECT_LOCAL_ROOT_SIGNATURE:
      out.size = word_at(r, row, 3);
      if (!out.size)
         lf_malformed(r->ctx, "the root signature %s is empty", out.name);
      out.offset =
         lf_slice(r->ctx, r->sections[BYTES], NAME, first, out.size).data - r->container.data;
      break;
   case LF_SUBOBJECT_ASSOCIATION:
      read_names(r, row, &out);
      break;
   case LF_SUBOBJECT_HIT_GROUP:
      read_names(r, row, &out);
      out.numbers[0] = first;
      break;
   case LF_SUBOBJECT_SHADER_CONFIG:
   case LF_SUBOBJECT_PIPELINE_CONFIG_1:
      out.numbers[0] = first;
      out.numbers[1] = word_at(r, row, 3);
      break;
   case LF_SUBOBJECT_CONFIG:
   case LF_SUBOBJECT_PIPELINE_CONFIG:
      out.numbers[0] = first;
      break;
   default:
      lf_unsupported(r->ctx, "the subobject %s is of kind %u, which is not known", out.name,
                     out.kind);
   }
   return out;
}

lf_subobject_vec
lf_dxil_read_subobjects(struct lf_context *ctx, struct lf_bytes container)
{
   const struct lf_bytes part = lf_dxil_find_part(ctx, container, "RDAT");
   struct reader r = {ctx, container};
   lf_subobject_vec all = {0};
   if (!part.data)
      return all;
   if (word_at(&r, part, 0) != VERSION)
      lf_unsupported(ctx, NAME " has version %u, which is not known", word_at(&r, part, 0));

   for (uint32_t i = 0; i < word_at(&r, part, 1); i++) {
      const uint64_t offset = word_at(&r, part, 2ull + i);
      const struct lf_bytes header = lf_slice(ctx, part, NAME, offset, 8);
      const uint32_t kind = word_at(&r, header, 0);
      if (kind < NUM_SECTIONS)
         r.sections[kind] = lf_slice(ctx, part, NAME, offset + 8, word_at(&r, header, 1));
   }

   /* The table starts with the number of rows and their size. */
   const struct lf_bytes table = r.sections[SUBOBJECTS];
   for (uint32_t i = 0; table.size && i < word_at(&r, table, 0); i++) {
      const uint64_t size = word_at(&r, table, 1);
      lf_push(ctx, &all, read_subobject(&r, lf_slice(ctx, table, NAME, 8 + i * size, size)));
   }
   return all;
}
