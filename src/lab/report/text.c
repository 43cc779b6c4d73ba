/* SPDX-License-Identifier: MIT */

#include "lab/report/text.h"

#include <string.h>

#include "lab/compiler/stages.h"
#include "lab/report/figures.h"
#include "lab/report/groups.h"
#include "lab/report/ranking.h"

struct printer {
   struct lf_context *ctx;
   const struct experiment *e;
   const struct comparison *c;
   const struct view *view;
   const char *heading; /* to print before the next total */
};

static void
print_time(const struct printer *p, uint32_t index)
{
   const struct measure *measure = &p->e->measures.data[index];
   const struct total *total = &p->c->totals[index];
   const struct estimate *estimate = &p->c->estimates[index];

   printf("%s -> %s", format_amount(p->ctx, measure, total->before),
          format_amount(p->ctx, measure, total->after));
   if (isnan(estimate->ratio))
      return;

   printf(" (%s%+.1f%%", index == MEASURE_GPU_TIME ? "geometric mean " : "",
          100 * (estimate->ratio - 1));
   if (!isnan(estimate->low))
      printf("; 95%% CI %+.1f%% to %+.1f%%", 100 * (estimate->low - 1), 100 * (estimate->high - 1));
   putchar(')');
   if (estimate->dominant)
      printf("\n  %s takes %.0f%% of that, so the %s says little about the others",
             item_name(p->ctx, estimate->dominant), 100 * estimate->share,
             isnan(estimate->low) ? "change" : "interval");
}

static void
print_total(struct printer *p, uint32_t index, const struct total *total)
{
   const struct measure *measure = &p->e->measures.data[index];
   const bool is_asked_for = p->view->statistics.count && total->count;

   if (!is_shown(p->e, p->view, index) || (!total->before && !total->after && !is_asked_for))
      return;

   printf("%s%s: ", p->heading, measure->name);
   p->heading = "";
   if (is_alone(p->c))
      fputs(format_amount(p->ctx, measure, total->after), stdout);
   else if (measure->is_time)
      print_time(p, index);
   else
      print_change(p->ctx, measure, total->before, total->after);

   /* The gain comes first. */
   const double parts[] = {percent(-total->down, total->before), percent(total->up, total->before)};
   if (total->down && total->up && !measure->is_time)
      printf("; split: %+.2f%%, %+.2f%%", parts[measure->is_more_better],
             parts[!measure->is_more_better]);
   putchar('\n');
}

enum section {
   OF_DRIVER,
   OF_SIMULATOR,
   OF_NIR,
   OF_ITEMS,
};

static enum section
section_of(const struct experiment *e, uint32_t measure)
{
   if (e->measures.data[measure].is_of_item)
      return OF_ITEMS;
   return is_simulated(measure) ? OF_SIMULATOR : is_of_nir(measure) ? OF_NIR : OF_DRIVER;
}

static void
print_totals(struct printer *p, const char *heading, enum section section)
{
   p->heading = heading;
   for (uint32_t k = 0; k < p->e->measures.count; k++) {
      if (section == section_of(p->e, k))
         print_total(p, k, &p->c->totals[k]);
   }
}

static void
print_uncompared(const struct printer *p, bool is_after)
{
   const struct side *own = side_of(p->e, p->c, is_after), *other = side_of(p->e, p->c, !is_after);
   struct lf_text names = {p->ctx};

   for (uint32_t k = 0; k < p->e->measures.count; k++) {
      if (own->counts[k] && !other->counts[k] && is_shown(p->e, p->view, k))
         lf_print(&names, "%s%s", names.chars.count ? ", " : "", p->e->measures.data[k].name);
   }
   if (names.chars.count)
      printf("Not compared, as only %s has them: %s\n", side_name(p->ctx, own), names.chars.data);
}

static void
print_compiled(struct printer *p)
{
   const struct comparison *c = p->c;

   print_totals(p, "\nTotals:\n", OF_DRIVER);
   print_uncompared(p, false);
   print_uncompared(p, true);
   print_totals(p,
                lf_format(p->ctx,
                          "\nTotals from %u simulated shaders, which are counts and not cycles:\n",
                          c->totals[MEASURE_EXECUTED].count),
                OF_SIMULATOR);
   print_totals(
      p,
      lf_format(p->ctx,
                "\nTotals from %u OpenCL kernels or library functions, in NIR for no chip:\n",
                c->totals[MEASURE_NIR_INSTRUCTIONS].count),
      OF_NIR);
   print_totals(p, "\nPlans and CPU times:\n", OF_ITEMS);

   if (!is_alone(c))
      printf("\nTotals from %u (%.2f%% of %u) affected shaders:\n", c->num_affected,
             percent(c->num_affected, c->num_rows), c->num_rows);
   p->heading = "";
   for (uint32_t k = 0; k < p->e->measures.count; k++) {
      if (c->affected_totals[k].down || c->affected_totals[k].up)
         print_total(p, k, &c->affected_totals[k]);
   }
   print_groups(p->ctx, p->e, c, p->view);
}

static void
print_timed_item(const struct pair *pair, void *data)
{
   const struct printer *p = data;

   printf("  %s: ", pair->item->own.path);
   for (uint32_t k = is_alone(p->c); k < 2; k++) {
      const double time = pair->values[k].of[MEASURE_GPU_TIME],
                   margin = pair->values[k].of[MEASURE_GPU_MARGIN];
      fputs(format_amount(p->ctx, &known_measures[MEASURE_GPU_TIME], time), stdout);
      if (margin)
         printf(" +/- %.1f%%", percent(margin, time));
      fputs(k ? "" : " -> ", stdout);
   }
   puts(pair->outcomes[1]->dispute ? ", with another output" : "");
}

static const char *
noun_for_items(const struct experiment *e)
{
   uint32_t pipelines = 0;
   for (uint32_t i = 0; i < e->items.count; i++)
      pipelines += e->items.data[i].tag != 0;
   return !pipelines                    ? "shaders"
          : pipelines == e->items.count ? "pipelines"
                                        : "shaders and pipelines";
}

static void
print_filter(const struct filter *filter)
{
   for (uint32_t i = 0; i < filter->groups.count; i++)
      printf("%s%s", i ? "," : " --apps ", filter->groups.data[i]);
   for (uint32_t i = 0; i < NUM_STAGES; i++) {
      if (filter->stages >> i & 1)
         printf("%s%s", filter->stages & ((1u << i) - 1) ? "," : " --stages ", stage_names[i]);
   }
}

static void
print_headline(const struct printer *p)
{
   const struct experiment *e = p->e;
   const struct side *before = side_of(e, p->c, false), *after = side_of(e, p->c, true);
   uint32_t copies = 0;

   for (uint32_t i = 0; i < e->items.count; i++)
      copies += e->items.data[i].copies.count;

   if (!is_alone(p->c))
      printf("%s -> ", (strcmp(before->gpu, after->gpu) ? side_title : side_name)(p->ctx, before));
   printf("%s: %u of %u %s %s", side_title(p->ctx, after), p->c->num_items, e->items.count,
          noun_for_items(e), after->is_run ? "ran" : "compiled");
   if (is_narrow(&p->view->filter)) {
      fputs(" and match", stdout);
      print_filter(&p->view->filter);
   }
   printf(copies ? ", not counting %u %s\n" : "\n", copies, copies == 1 ? "copy" : "copies");
}

static void
print_sides(const struct printer *p)
{
   const struct side *before = side_of(p->e, p->c, false), *after = side_of(p->e, p->c, true);
   const char *lines[] = {describe_side(p->ctx, before), describe_side(p->ctx, after)};
   const bool are_alike = !strcmp(lines[0], lines[1]);

   if (!are_alike)
      printf("  %s: %s\n", side_name(p->ctx, before), lines[0]);
   printf("  %s: %s\n", are_alike && !is_alone(p->c) ? "both" : side_name(p->ctx, after), lines[1]);
}

void
print_report(const struct experiment *e, const comparison_vec *comparisons, const struct view *view)
{
   struct printer p = {lf_scratch_create(e->ctx), e, .view = view};

   for (uint32_t i = 0; i < comparisons->count; i++) {
      if (!comparisons->data[i].num_items)
         continue;

      fputs(p.c ? "\n" : "", stdout);
      p.c = &comparisons->data[i];
      print_headline(&p);
      print_sides(&p);

      if (side_of(e, p.c, true)->is_run) {
         putchar('\n');
         visit_pairs(e, &p.c->pairing, print_timed_item, &p);
         print_totals(&p, "", OF_ITEMS);
      } else {
         print_compiled(&p);
      }
      print_rankings(p.ctx, e, p.c, view);
      lf_scratch_free(p.ctx);
   }
   fflush(stdout);
}
