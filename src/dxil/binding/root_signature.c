/* SPDX-License-Identifier: MIT */

/* Reads a serialized root signature, the part RTS0, of version 1.0 to 1.2. */

#include "dxil/binding/root_signature.h"

#include "dxil/bitcode/container.h"

enum {
   PARAMETER_TABLE,
   PARAMETER_CONSTANTS,
   PARAMETER_CBV,
   PARAMETER_SRV,
   PARAMETER_UAV,
};

enum {
   VERSION_1_0 = 1,
   VERSION_1_1,
   VERSION_1_2,
};

#define FLAG_LOCAL       0x80
#define OFFSET_APPEND    UINT32_MAX
#define MAX_GLOBAL_WORDS 64
#define MAX_LOCAL_WORDS  1024
#define MAX_RANGES       65536
#define PARAMETER_SIZE   12ull

struct reader {
   struct lf_context *ctx;
   struct lf_bytes part;
   uint32_t version;
   struct lf_root_signature *out;
};

/* A word of the record that starts at byte `start`. */
static uint32_t
field(const struct reader *r, uint64_t start, uint64_t index)
{
   return lf_read_u32(lf_slice(r->ctx, r->part, "the root signature", start + 4 * index, 4).data);
}

static uint32_t
stages_of(const struct reader *r, uint32_t visibility)
{
   static const uint32_t stages[] = {
      UINT32_MAX,      LF_IN(VERTEX), LF_IN(HULL),          LF_IN(DOMAIN),
      LF_IN(GEOMETRY), LF_IN(PIXEL),  LF_IN(AMPLIFICATION), LF_IN(MESH),
   };
   if (visibility >= LF_ARRAY_SIZE(stages))
      lf_malformed(r->ctx, "the root signature has a visibility of %u", visibility);
   return stages[visibility];
}

static void
add_range(const struct reader *r, struct lf_root_range range)
{
   if (r->out->ranges.count == MAX_RANGES)
      lf_fail(r->ctx, LF_ERROR_LIMIT, "the root signature has more than %u ranges and samplers",
              MAX_RANGES);
   lf_push(r->ctx, &r->out->ranges, range);
}

static void
read_table(const struct reader *r, uint32_t table, struct lf_root_range range)
{
   const uint32_t length = r->version == VERSION_1_0 ? 5 : 6;

   for (uint32_t i = 0, next = 0; i < field(r, table, 0); i++) {
      const uint64_t start = field(r, table, 1) + 4ull * length * i;
      const uint32_t offset = field(r, start, length - 1);

      range.register_class = lf_dxil_register_class(r->ctx, field(r, start, 0));
      range.count = field(r, start, 1);
      range.first_register = field(r, start, 2);
      range.space = field(r, start, 3);
      range.offset = offset == OFFSET_APPEND ? next : offset;
      next = range.offset + range.count;
      add_range(r, range);
   }
}

/* Returns the offset of its argument. */
static uint32_t
read_parameter(const struct reader *r, uint64_t start)
{
   const uint32_t kind = field(r, start, 0), payload = field(r, start, 2);
   struct lf_root_signature *out = r->out;
   struct lf_root_range range = {
      .source = LF_SOURCE_ADDRESS,
      .register_class = kind == PARAMETER_SRV   ? LF_REGISTER_T
                        : kind == PARAMETER_UAV ? LF_REGISTER_U
                                                : LF_REGISTER_B,
      .first_register = field(r, payload, 0),
      .space = field(r, payload, 1),
      .count = 1,
      .stages = stages_of(r, field(r, start, 1)),
      .num_words = 2,
   };

   if (kind > PARAMETER_UAV)
      lf_malformed(r->ctx, "the root signature has a parameter of kind %u", kind);
   if (kind == PARAMETER_CONSTANTS) {
      range.source = LF_SOURCE_CONSTANTS;
      range.num_words = field(r, payload, 2);
   } else if (kind == PARAMETER_TABLE) {
      range.source = LF_SOURCE_TABLE;
      range.num_words = out->is_local ? 2 : 1;
   }

   const uint32_t limit = out->is_local ? MAX_LOCAL_WORDS : MAX_GLOBAL_WORDS;
   range.word =
      out->num_words + (out->is_local && kind != PARAMETER_CONSTANTS ? out->num_words % 2 : 0);
   if ((uint64_t)range.word + range.num_words > limit)
      lf_malformed(r->ctx, "the root signature has more than D3D's %u words of arguments", limit);
   out->num_words = range.word + range.num_words;

   if (kind == PARAMETER_TABLE)
      read_table(r, payload, range);
   else
      add_range(r, range);
   return range.word * sizeof(uint32_t);
}

static void
read_static_samplers(const struct reader *r)
{
   const uint32_t length = r->version == VERSION_1_2 ? 14 : 13;

   for (uint32_t i = 0; i < field(r, 0, 3); i++) {
      const uint64_t start = field(r, 0, 4) + 4ull * length * i;
      add_range(r,
                (struct lf_root_range){LF_SOURCE_BINDING, LF_REGISTER_S, field(r, start, 11),
                                       field(r, start, 10), 1, stages_of(r, field(r, start, 12))});
   }
}

const struct lf_root_signature *
lf_read_root_signature(struct lf_context *ctx, struct lf_bytes bytes)
{
   struct reader r = {ctx, lf_is_dxil(bytes) ? lf_dxil_find_part(ctx, bytes, "RTS0") : bytes};
   if (r.part.size < 4 || field(&r, 0, 0) < VERSION_1_0 || field(&r, 0, 0) > VERSION_1_2)
      lf_malformed(ctx, "the file holds no compiled root signature of version 1.0 to 1.2");

   r.version = field(&r, 0, 0);
   r.out = lf_new(ctx, struct lf_root_signature, 1);
   r.out->is_local = field(&r, 0, 5) & FLAG_LOCAL;

   r.out->num_parameters = field(&r, 0, 1);
   if (r.out->num_parameters)
      lf_slice(ctx, r.part, "the root signature", field(&r, 0, 2),
               PARAMETER_SIZE * r.out->num_parameters);
   r.out->offsets = lf_new(ctx, uint32_t, r.out->num_parameters);

   for (uint32_t pass = 0; pass < 2; pass++) {
      for (uint32_t i = 0; i < r.out->num_parameters; i++) {
         const uint64_t start = field(&r, 0, 2) + PARAMETER_SIZE * i;
         const bool goes_first = r.out->is_local || field(&r, start, 0) >= PARAMETER_CBV;
         if (goes_first == (pass == 0))
            r.out->offsets[i] = read_parameter(&r, start);
      }
   }
   read_static_samplers(&r);
   return r.out;
}

struct lf_root_layout
lf_root_signature_layout(const struct lf_root_signature *signature)
{
   const uint32_t size = signature->num_words * sizeof(uint32_t);
   return (struct lf_root_layout){(size + LF_ROOT_STEP - 1) / LF_ROOT_STEP * LF_ROOT_STEP,
                                  signature->num_parameters, signature->offsets,
                                  signature->is_local};
}

const struct lf_root_range *
lf_find_root_range(struct lf_context *ctx, const struct lf_root_signature *signature,
                   enum lf_dxil_stage stage, const struct lf_dxil_resource *resource)
{
   lf_spend(ctx, signature ? signature->ranges.count : 0);
   for (uint32_t i = 0; signature && i < signature->ranges.count; i++) {
      const struct lf_root_range *range = &signature->ranges.data[i];
      if (range->register_class == resource->register_class && range->space == resource->space &&
          range->stages >> stage & 1 && resource->first_register >= range->first_register &&
          resource->first_register - range->first_register < range->count)
         return range;
   }
   return NULL;
}
