/* SPDX-License-Identifier: MIT */

/* A driver rounds, and may fuse or rearrange. So the range of each sum and product is widened by
 * several times what rounding could do to its operands.
 */

#include "dxil/values/floats.h"

#include <math.h>

#define ERROR   0x1p-20f
#define LARGEST 0x1p60f /* so that no product overflows */

struct lf_range
lf_range_of(struct lf_lowering *l, uint32_t value)
{
   const struct lf_ir_value *source = lf_ir_value(l->ir, value);
   if (source->kind != LF_IR_NUMBER && source->kind != LF_IR_ZERO)
      return lf_facts_of(l, value)->range;

   const uint32_t bits = source->bits;
   float number;
   memcpy(&number, &bits, sizeof(number));
   return (struct lf_range){!isnan(number), number, number};
}

void
lf_set_range(struct lf_lowering *l, struct lf_range range)
{
   if (l->component == LF_WHOLE_VALUE)
      lf_facts_of(l, l->instruction->result)->range = range;
}

static float
size_of(struct lf_range a)
{
   return a.is_number ? LF_MAX(-a.least, a.most) : INFINITY;
}

struct lf_range
lf_range_sum(struct lf_range a, struct lf_range b)
{
   const float size = size_of(a) + size_of(b);
   return (struct lf_range){size < LARGEST, a.least + b.least - ERROR * size,
                            a.most + b.most + ERROR * size};
}

struct lf_range
lf_range_product(struct lf_range a, struct lf_range b)
{
   const float corners[] = {a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most};
   const float error = ERROR * size_of(a) * size_of(b);
   struct lf_range range = {size_of(a) + size_of(b) < LARGEST, INFINITY, -INFINITY};

   for (size_t i = 0; i < LF_ARRAY_SIZE(corners); i++) {
      range.least = LF_MIN(range.least, corners[i] - error);
      range.most = LF_MAX(range.most, corners[i] + error);
   }
   return range;
}

struct lf_range
lf_range_maximum(struct lf_range a, struct lf_range b)
{
   if (!a.is_number || !b.is_number)
      return (struct lf_range){a.is_number || b.is_number, a.is_number ? a.least : b.least,
                               INFINITY};
   return (struct lf_range){true, LF_MAX(a.least, b.least), LF_MAX(a.most, b.most)};
}

bool
lf_range_fits(struct lf_range range, uint32_t bits, bool is_signed)
{
   const float limit = (float)(1ull << (LF_MIN(bits, 32) - is_signed));
   return range.is_number && range.least > (is_signed ? -limit : -1) && range.most < limit;
}
