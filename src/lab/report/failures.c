/* SPDX-License-Identifier: MIT */

#include "lab/report/failures.h"

#include <string.h>

#include "lab/compiler/stages.h"
#include "lab/io/console.h"

static const char *
complaint_of(const struct experiment *e, const struct item *item, uint32_t side)
{
   const struct outcome *outcome = known_outcome(item, side);

   if (!outcome || e->sides.data[side].is_baseline || reason_to_leave_out(outcome->error))
      return NULL;
   return outcome->error ? outcome->error : outcome->dispute;
}

static bool
has_chips(const struct experiment *e)
{
   const char *gpu = NULL;

   for (uint32_t i = 0; i < e->sides.count; i++) {
      if (e->sides.data[i].is_baseline)
         continue;
      if (gpu && strcmp(e->sides.data[i].gpu, gpu) != 0)
         return true;
      gpu = e->sides.data[i].gpu;
   }
   return false;
}

/* One line for a cause that all sides share, or else one for each. */
static bool
report_item(struct lf_context *ctx, const struct experiment *e, const struct item *item)
{
   const char *first = item->own.error;
   bool are_alike = true;

   for (uint32_t side = 0; side < item->num_outcomes; side++) {
      const char *complaint = complaint_of(e, item, side);
      first = first ? first : complaint;
      if (item->outcomes[side].is_known && !e->sides.data[side].is_baseline)
         are_alike &= complaint && !strcmp(complaint, first) && !item->outcomes[side].form;
   }

   for (uint32_t i = 0; i <= item->copies.count && first && are_alike; i++)
      report_error(i ? item->copies.data[i - 1] : item_name(ctx, item), first);
   for (uint32_t i = 0; i < e->sides.count && first && !are_alike; i++) {
      const struct side *side = &e->sides.data[i];
      if (complaint_of(e, item, i))
         report_error(item->tag ? item_name(ctx, item) : form_of(item, i)->path,
                      lf_format(ctx, "with %s, %s",
                                has_chips(e) ? side_title(ctx, side) : side->label,
                                complaint_of(e, item, i)));
   }
   return first;
}

bool
report_failures(const struct experiment *e)
{
   struct lf_context *scratch = lf_scratch_create(e->ctx);
   bool has_any = false;

   for (uint32_t i = 0; i < e->items.count; i++) {
      has_any |= report_item(scratch, e, &e->items.data[i]);
      lf_scratch_free(scratch);
   }
   return has_any;
}

struct tally {
   const char *reason;
   const char *label; /* NULL if the reason is every side's */
   const struct item *first, *last;
   uint32_t count;
};

typedef LF_VEC(struct tally) tally_vec;

static const char *
reason_of(const struct experiment *e, const struct item *item, uint32_t side)
{
   const struct outcome *outcome = known_outcome(item, side);
   return outcome && !e->sides.data[side].is_baseline ? reason_to_leave_out(outcome->error) : NULL;
}

static void
count_reason(const struct experiment *e, const struct item *item, uint32_t side, tally_vec *tallies)
{
   const char *reason = reason_of(e, item, side), *label = NULL;
   uint32_t k = 0;

   for (uint32_t i = 0; i < e->sides.count; i++) {
      if (!e->sides.data[i].is_baseline && reason_of(e, item, i) != reason)
         label = e->sides.data[side].label;
   }

   for (; k < tallies->count; k++) {
      const char *known = tallies->data[k].label;
      if (tallies->data[k].reason == reason &&
          (known && label ? !strcmp(known, label) : known == label))
         break;
   }
   if (k == tallies->count)
      lf_push(e->ctx, tallies, (struct tally){reason, label, item});
   tallies->data[k].count += tallies->data[k].last != item;
   tallies->data[k].last = item;
}

bool
report_left_out(const struct experiment *e)
{
   struct lf_text line = {e->ctx};
   tally_vec tallies = {0};

   for (uint32_t i = 0; i < e->items.count; i++) {
      for (uint32_t side = 0; side < e->sides.count; side++) {
         if (reason_of(e, &e->items.data[i], side))
            count_reason(e, &e->items.data[i], side, &tallies);
      }
   }

   for (uint32_t k = 0; k < tallies.count; k++) {
      const struct tally *tally = &tallies.data[k];
      lf_print(&line, "%s%s", k ? "; " : "left out ", item_name(e->ctx, tally->first));
      if (tally->count > 1)
         lf_print(&line, " and %u more", tally->count - 1);
      if (tally->label)
         lf_print(&line, " with %s", tally->label);
      lf_print(&line, ", as %s", tally->reason);
   }
   if (tallies.count)
      report_error("leapfrog", line.chars.data);
   return tallies.count;
}

/* Why the first side that has no counts of the item has none, or NULL. */
static const struct outcome *
find_not_simulated(const struct experiment *e, const struct item *item, bool *has_counts)
{
   const struct outcome *found = NULL;

   for (uint32_t side = 0; side < e->sides.count; side++) {
      const struct outcome *outcome = good_outcome(item, side);
      if (!outcome || e->sides.data[side].is_baseline)
         continue;
      *has_counts |= outcome->output != NULL;
      found = !found && outcome->not_simulated ? outcome : found;
   }
   return found;
}

bool
report_not_simulated(const struct experiment *e)
{
   struct lf_context *scratch = lf_scratch_create(e->ctx);
   bool has_counts = false, lacks_counts = false;
   uint32_t num_others = 0, num_opencl = 0;

   for (uint32_t i = 0; i < e->items.count; i++) {
      const struct item *item = &e->items.data[i];
      const struct outcome *outcome = find_not_simulated(e, item, &has_counts);
      if (!outcome)
         continue;

      lacks_counts = true;
      if (outcome->num_rows && outcome->rows[0].stages == 1u << STAGE_KERNEL)
         num_opencl++;
      else if (item->tag || !outcome->num_rows || outcome->rows[0].stages != 1u << STAGE_COMPUTE)
         num_others++;
      else
         report_error(outcome->form ? outcome->form->path : item->own.path,
                      lf_format(scratch, "left out of the counts: %s", outcome->not_simulated));
      lf_scratch_free(scratch);
   }

   if (num_others)
      report_error("leapfrog",
                   lf_format(scratch,
                             "%u not simulated: only compute shaders are, and not from archives",
                             num_others));
   if (num_opencl)
      report_error(
         "leapfrog",
         lf_format(scratch, "%u not simulated: OpenCL is compiled only as far as NIR", num_opencl));
   if (lacks_counts && !has_counts)
      report_error("leapfrog", "no shader ran to its end in the simulator");
   return has_counts || !lacks_counts;
}
