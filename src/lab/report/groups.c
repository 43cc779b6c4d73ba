/* SPDX-License-Identifier: MIT */

#include "lab/report/groups.h"

#include <stdlib.h>
#include <string.h>

#include "lab/report/figures.h"
#include "leapfrog/plugin.h"

#define LINE_WIDTH 100
#define GAP        2

struct group {
   const char *name;
   uint32_t num_rows, num_affected;
   struct total *totals; /* by measure */
};

struct table {
   struct lf_context *ctx, *scratch;
   const struct experiment *e;
   LF_VEC(struct group) groups;
   struct lf_table index;

   const struct item *item;
   uint32_t group; /* of that item */
};

static uint32_t
find_group(struct table *t, const struct item *item)
{
   const char *name = item_group(t->scratch, item);
   const uint64_t hash = hash_bytes(lf_string_bytes(name));
   uint32_t *slot = lf_table_at(t->ctx, &t->index, (uint32_t[]){hash, hash >> 32}, 2);

   if (*slot == LF_NONE) {
      *slot = t->groups.count;
      lf_push(t->ctx, &t->groups,
              (struct group){lf_format(t->ctx, "%s", name),
                             .totals = lf_new(t->ctx, struct total, t->e->measures.count)});
   }
   lf_scratch_free(t->scratch);
   return *slot;
}

static void
add_pair(const struct pair *pair, void *data)
{
   struct table *t = data;

   if (t->item != pair->item)
      t->group = find_group(t, t->item = pair->item);

   struct group *group = &t->groups.data[t->group];
   add_to_totals(t->e, pair, group->totals);
   group->num_rows += is_paired(pair);
   group->num_affected += pair->is_affected;
}

static int
compare_names(const void *a, const void *b)
{
   return strverscmp(((const struct group *)a)->name, ((const struct group *)b)->name);
}

/* Leaves out the folders that all of them are in. */
static void
shorten_names(struct table *t)
{
   const char *first = t->groups.data[0].name;
   size_t shared = strlen(first);

   for (uint32_t i = 0; i < t->groups.count; i++) {
      while (shared &&
             (first[shared - 1] != '/' || strncmp(first, t->groups.data[i].name, shared) != 0 ||
              !t->groups.data[i].name[shared]))
         shared--;
   }
   for (uint32_t i = 0; i < t->groups.count; i++)
      t->groups.data[i].name += shared;
}

static const char *
cell(const struct table *t, const struct comparison *c, const struct group *group, uint32_t measure)
{
   const struct total *total = &group->totals[measure];

   if (is_alone(c) && total->count)
      return format_amount(t->scratch, &t->e->measures.data[measure], total->after);
   return total->before == total->after ? "."
                                        : format_change(t->scratch, total->before, total->after);
}

static int
column_width(const struct table *t, const struct comparison *c, uint32_t measure)
{
   size_t width = strlen(t->e->measures.data[measure].name);

   for (uint32_t i = 0; i < t->groups.count; i++) {
      width = LF_MAX(width, strlen(cell(t, c, &t->groups.data[i], measure)));
      lf_scratch_free(t->scratch);
   }
   return (int)width + GAP;
}

static void
print_cells(const struct table *t, const struct comparison *c, const struct group *group,
            const uint32_t *columns, const int *widths, uint32_t count)
{
   for (uint32_t k = 0; k < count; k++) {
      const struct total *total = &group->totals[columns[k]];
      set_colour(stdout,
                 colour_of_change(&t->e->measures.data[columns[k]], total->before, total->after));
      printf("%*s", widths[k], cell(t, c, group, columns[k]));
      set_colour(stdout, PLAIN);
   }
   putchar('\n');
   lf_scratch_free(t->scratch);
}

/* Columns that do not fit go in another block below. */
static void
print_blocks(const struct table *t, const struct comparison *c, const lf_u32_vec *columns)
{
   int *widths = lf_new(t->ctx, int, columns->count), name_width = 0;

   for (uint32_t k = 0; k < columns->count; k++)
      widths[k] = column_width(t, c, columns->data[k]);
   for (uint32_t i = 0; i < t->groups.count; i++)
      name_width = LF_MAX(name_width, (int)strlen(t->groups.data[i].name));

   for (uint32_t first = 0, end = 0; first < columns->count; first = end) {
      int used = printf("%s  %-*s%s", first ? "\n" : "", name_width, "",
                        first         ? ""
                        : is_alone(c) ? "  Shaders"
                                      : "  Shaders  Affected");
      for (; end < columns->count && (end == first || used + widths[end] <= LINE_WIDTH); end++)
         used += printf("%*s", widths[end], t->e->measures.data[columns->data[end]].name);
      putchar('\n');

      for (uint32_t i = 0; i < t->groups.count; i++) {
         const struct group *group = &t->groups.data[i];
         printf("  %-*s", name_width, group->name);
         if (!first)
            printf("%9u", group->num_rows);
         if (!first && !is_alone(c))
            printf("%10u", group->num_affected);
         print_cells(t, c, group, columns->data + first, widths + first, end - first);
      }
   }
}

/* Unless the user names them, they are the statistics that have changed. */
static lf_u32_vec
choose_columns(const struct table *t, const struct comparison *c, const struct view *view)
{
   lf_u32_vec columns = {0};

   for (uint32_t k = 0; k < t->e->measures.count; k++) {
      const struct total *total = &c->totals[k];
      const bool is_telling = is_alone(c)
                                 ? k == leading_measure(t->e, c) || k == second_measure(t->e, c)
                                 : !t->e->measures.data[k].is_of_item && (total->down || total->up);
      if (total->count && is_shown(t->e, view, k) && (view->statistics.count || is_telling))
         lf_push(t->ctx, &columns, k);
   }
   return columns;
}

void
print_groups(struct lf_context *ctx, const struct experiment *e, const struct comparison *c,
             const struct view *view)
{
   struct table t = {ctx, lf_scratch_create(ctx), e};
   const lf_u32_vec columns = choose_columns(&t, c, view);

   if (columns.count)
      visit_pairs(e, &c->pairing, add_pair, &t);
   if (t.groups.count < 2)
      return;

   const uint32_t num_groups = t.groups.count;
   shorten_names(&t);
   t.groups.count = 0;
   for (uint32_t i = 0; i < num_groups; i++) {
      struct group group = t.groups.data[i];
      bool has_changed = is_alone(c) || group.num_affected;

      finish_totals(e, group.totals);
      for (uint32_t k = 0; k < columns.count; k++)
         has_changed |= group.totals[columns.data[k]].before != group.totals[columns.data[k]].after;
      if (has_changed)
         t.groups.data[t.groups.count++] = group;
   }
   if (!t.groups.count)
      return;

   qsort(t.groups.data, t.groups.count, sizeof(struct group), compare_names);
   fputs("\nBy application or folder", stdout);
   if (t.groups.count < num_groups)
      printf(", leaving out %u with no change", num_groups - t.groups.count);
   puts(":");
   print_blocks(&t, c, &columns);
}
