/* SPDX-License-Identifier: MIT */

#include "lab/experiment/side.h"

#include <string.h>

#include "base/text.h"

bool
has_plans(const struct side *side)
{
   return !side->is_structurized_first && strcmp(side->structurizer, "source") != 0 &&
          strcmp(side->structurizer, AUTO_STRUCTURIZER) != 0;
}

const char *
side_name(struct lf_context *ctx, const struct side *side)
{
   return side->is_baseline ? lf_format(ctx, "saved %s", side->label) : side->label;
}

const char *
side_title(struct lf_context *ctx, const struct side *side)
{
   return lf_format(ctx, "%s on %s", side_name(ctx, side), side->gpu);
}

static void
print_driver(struct lf_text *out, const struct side *side)
{
   const char *const *facts = side->facts;

   lf_print(out, "%s %s", facts[FACT_NAME], facts[FACT_VERSION] ? facts[FACT_VERSION] : "");
   if (facts[FACT_MANIFEST] || facts[FACT_TREE])
      lf_print(out, " from %s", facts[FACT_MANIFEST] ? facts[FACT_MANIFEST] : facts[FACT_TREE]);
   if (facts[FACT_ORIGIN])
      lf_print(out, " (%s)", facts[FACT_ORIGIN]);
   if (facts[FACT_BUILD])
      lf_print(out, ", build %s", facts[FACT_BUILD]);
   lf_print(out, "%s, %s assertions", side->is_mixed ? " and others" : "",
            side->has_assertions ? "with" : "without");
}

const char *
describe_side(struct lf_context *ctx, const struct side *side)
{
   struct lf_text out = {ctx};

   if (side->facts[FACT_NAME])
      print_driver(&out, side);
   else
      lf_print(&out, "the saved run does not say which driver");

   if (strcmp(side->label, side->structurizer) != 0)
      lf_print(&out, "; -s %s", side->structurizer);
   if (side->is_structurized_first)
      lf_print(&out, "; structurized to SPIR-V first");
   for (uint32_t i = 0; i < side->environment.count; i++)
      lf_print(&out, "%s%s", i ? " " : "; ", side->environment.data[i]);
   for (uint32_t i = 0; i < side->inputs.count; i++)
      lf_print(&out, "%s--input %s", i ? " " : "; ", side->inputs.data[i]);
   return out.chars.data;
}

bool
are_same_texts(const path_vec *a, const path_vec *b)
{
   bool is_same = a->count == b->count;
   for (uint32_t i = 0; i < a->count && is_same; i++)
      is_same = !strcmp(a->data[i], b->data[i]);
   return is_same;
}

const char *
find_difference(const struct side *a, const struct side *b)
{
   if (strcmp(a->structurizer, b->structurizer) != 0)
      return "structurizer";
   if (!a->facts[FACT_NAME] || !b->facts[FACT_NAME])
      return NULL;
   if (strcmp(a->facts[FACT_NAME], b->facts[FACT_NAME]) != 0 ||
       a->is_structurized_first != b->is_structurized_first)
      return "driver";
   return are_same_texts(&a->environment, &b->environment) ? NULL : "environment";
}
