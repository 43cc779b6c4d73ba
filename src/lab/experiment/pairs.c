/* SPDX-License-Identifier: MIT */

#include "lab/experiment/pairs.h"

#include <fnmatch.h>
#include <string.h>

struct walk {
   const struct experiment *e;
   const struct pairing *pairing;
   bool is_measured[MAX_MEASURES];
   bool has_two_builds;

   void (*visit)(const struct pair *pair, void *data);
   void *data;
   struct pair pair;
};

static bool
differ(const struct row *const *rows, const struct values *values)
{
   bool is_different = rows[0]->has_hash[HASH_OF_CODE] && rows[1]->has_hash[HASH_OF_CODE] &&
                       rows[0]->hashes[HASH_OF_CODE] != rows[1]->hashes[HASH_OF_CODE];

   for (uint32_t k = 0; k < MAX_MEASURES && !is_different; k++)
      is_different = islessgreater(values[0].of[k], values[1].of[k]);
   return is_different;
}

bool
is_same_code(const struct row *a, const struct row *b)
{
   struct values values[2];

   unpack_values(a->values, &values[0]);
   unpack_values(b->values, &values[1]);
   return !differ((const struct row *[]){a, b}, values);
}

bool
is_measured(const struct experiment *e, const struct pairing *pairing, uint32_t measure)
{
   const uint32_t kept = kept_measure(e->measures.data, measure);
   const bool is_of_plans = measure >= MEASURE_SELECTORS && measure <= MEASURE_STRUCTURIZE_TIME;
   bool has_it = true;

   for (uint32_t i = 0; i < 2; i++) {
      const struct side *side = &e->sides.data[pairing->sides[i]];
      has_it &= side->counts[kept] && (!is_of_plans || has_plans(side));
   }
   return has_it;
}

static void
visit_values(struct walk *w, const uint8_t *before, const uint8_t *after)
{
   struct values *values = w->pair.values;

   unpack_values(before, &values[0]);
   unpack_values(after, &values[1]);
   for (uint32_t k = 0; k < w->e->measures.count; k++) {
      if (!w->is_measured[k] || (before && isnan(values[0].of[k])) ||
          (after && isnan(values[1].of[k])))
         values[0].of[k] = values[1].of[k] = NAN;
   }
   w->pair.is_affected = is_paired(&w->pair) && differ(w->pair.rows, values);
   w->visit(&w->pair, w->data);
}

/* Returns whether the filter has let them through. */
static bool
visit_rows(struct walk *w, const struct row *before, const struct row *after)
{
   const uint32_t wanted = w->pairing->filter.stages;
   if (wanted && !(wanted & ((before ? before->stages : 0) | (after ? after->stages : 0))))
      return false;

   w->pair.rows[0] = before;
   w->pair.rows[1] = after;
   visit_values(w, before ? before->values : NULL, after ? after->values : NULL);
   return true;
}

static bool
are_alike(const struct row *a, const struct row *b, bool by_stages)
{
   return by_stages ? a->stages == b->stages : a->name == b->name;
}

/* The row of `other` that is like this one, and has as many such rows before it. Or NULL. */
static const struct row *
find_partner(const struct outcome *own, const struct row *row, const struct outcome *other,
             bool by_stages)
{
   uint32_t earlier = 0;
   for (const struct row *before = own->rows; before < row; before++)
      earlier += are_alike(before, row, by_stages);
   for (uint32_t i = 0; i < other->num_rows; i++) {
      if (are_alike(&other->rows[i], row, by_stages) && !earlier--)
         return &other->rows[i];
   }
   return NULL;
}

/* A driver may leave out an executable on one side, such as a pixel shader that does nothing.
 * Another driver, or another version, may have other names for all of them.
 */
static void
visit_item(struct walk *w)
{
   const struct outcome *a = w->pair.outcomes[0], *b = w->pair.outcomes[1];
   bool by_stages = w->has_two_builds, has_any = !w->pairing->filter.stages;

   for (uint32_t i = 0; i < a->num_rows && by_stages; i++)
      by_stages = !find_partner(a, &a->rows[i], b, false);

   for (uint32_t i = 0; i < a->num_rows; i++)
      has_any |= visit_rows(w, &a->rows[i], find_partner(a, &a->rows[i], b, by_stages));
   for (uint32_t i = 0; i < b->num_rows; i++) {
      if (!find_partner(b, &b->rows[i], a, by_stages))
         has_any |= visit_rows(w, NULL, &b->rows[i]);
   }

   w->pair.rows[0] = w->pair.rows[1] = NULL;
   if (has_any)
      visit_values(w, a->values, b->values);
}

static bool
is_in_groups(struct lf_context *scratch, const struct item *item, const path_vec *groups)
{
   const char *group = groups->count ? item_group(scratch, item) : NULL;
   bool is_in = !group;

   for (uint32_t i = 0; i < groups->count && group; i++)
      is_in |= strcasestr(group, groups->data[i]) ||
               !fnmatch(lf_format(scratch, "*%s*", groups->data[i]), group, FNM_CASEFOLD);
   lf_scratch_free(scratch);
   return is_in;
}

void
visit_pairs(const struct experiment *e, const struct pairing *pairing,
            void (*visit)(const struct pair *pair, void *data), void *data)
{
   const char *builds[] = {e->sides.data[pairing->sides[0]].facts[FACT_BUILD],
                           e->sides.data[pairing->sides[1]].facts[FACT_BUILD]};
   struct walk w = {e, pairing, .visit = visit, .data = data};
   struct lf_context *scratch = lf_scratch_create(e->ctx);

   w.has_two_builds = builds[0] && builds[1] && strcmp(builds[0], builds[1]) != 0;
   for (uint32_t k = 0; k < e->measures.count; k++)
      w.is_measured[k] = is_measured(e, pairing, k);

   for (uint32_t i = 0; i < e->items.count; i++) {
      w.pair.item = &e->items.data[i];
      w.pair.outcomes[0] = good_outcome(w.pair.item, pairing->sides[0]);
      w.pair.outcomes[1] = good_outcome(w.pair.item, pairing->sides[1]);
      if (w.pair.outcomes[0] && w.pair.outcomes[1] &&
          is_in_groups(scratch, w.pair.item, &pairing->filter.groups))
         visit_item(&w);
   }
}
