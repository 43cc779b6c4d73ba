/* SPDX-License-Identifier: MIT */

#include "lab/report/report.h"

#include <string.h>

#include "lab/io/console.h"
#include "lab/io/output.h"
#include "lab/report/csv.h"
#include "lab/report/failures.h"
#include "lab/report/html.h"
#include "lab/report/text.h"
#include "lab/saved/saved.h"

/* A shard is saved whatever it holds, or its merge would take an older one for it. */
static bool
is_worth_saving(const struct experiment *e)
{
   bool has_figures = false;
   for (uint32_t i = 0; i < e->items.count; i++) {
      for (uint32_t side = 0; side < e->sides.count; side++)
         has_figures |= !e->sides.data[side].is_baseline && good_outcome(&e->items.data[i], side);
   }
   return has_figures || e->num_shards > 1;
}

static void
put_json(void *out, const char *text)
{
   put_text(out, text);
}

/* A file has all of the run, whatever the filter. */
static void
write_files(struct experiment *e, const comparison_vec *shown, const struct report_options *options)
{
   const struct outputs *outputs = &options->outputs;
   const comparison_vec all = is_narrow(&options->view.filter) && (outputs->json || outputs->html)
                                 ? compare_sides(e, (struct filter){0})
                                 : *shown;

   if (outputs->json) {
      struct output_file *out = open_output(e->ctx, outputs->json);
      save_run(e, &all, FOR_FILE, put_json, out);
      finish_output(out);
   }
   if (outputs->csv)
      write_csv(e, outputs->csv);
   if (outputs->html) {
      const listing_vec listings = fetch_listings(e, &all, options->details << 20);
      write_html(e, &all, &listings, outputs->html);
   }
}

static bool
has_statistics(const struct experiment *e, const char *option, const path_vec *names)
{
   bool has_all = true;

   for (uint32_t i = 0; i < names->count; i++) {
      const uint32_t k = find_measure(e, names->data[i]);
      bool is_reported = false;

      for (uint32_t side = 0; side < e->sides.count && k != UINT32_MAX; side++)
         is_reported |= e->sides.data[side].counts[kept_measure(e->measures.data, k)] != 0;
      if (!is_reported)
         fprintf(stderr, "leapfrog: %s names %s, which no side reports\n", option, names->data[i]);
      has_all &= is_reported;
   }
   return has_all;
}

/* An empty report must not pass for one with no change. */
static bool
shows_something(const struct experiment *e, const comparison_vec *shown, const struct view *view,
                bool has_left_out)
{
   for (uint32_t i = 0; i < shown->count; i++) {
      if (shown->data[i].num_items) {
         const bool has_all = has_statistics(e, "--stats", &view->statistics);
         return has_statistics(e, "--rank", &view->rankings) && has_all;
      }
   }

   if (is_narrow(&view->filter))
      report_error("leapfrog", "no shader that compiled matches --apps and --stages");
   else if (has_left_out)
      report_error("leapfrog", "nothing is left to compare");
   return !is_narrow(&view->filter) && !has_left_out;
}

bool
report_experiment(struct experiment *e, struct report_options options)
{
   const comparison_vec shown = compare_sides(e, options.view.filter);
   const bool has_spared =
      !is_worth_saving(e) && spare_old_outputs(e->ctx, &options.outputs, "this run has no results");

   if ((!options.outputs.json || strcmp(options.outputs.json, "-") != 0) &&
       (!options.outputs.html || strcmp(options.outputs.html, "-") != 0))
      print_report(e, &shown, &options.view);
   write_files(e, &shown, &options);

   const bool has_failures = report_failures(e);
   const bool has_left_out = report_left_out(e) && e->num_shards == 1;
   const bool lacks_counts = !report_not_simulated(e) && e->num_shards == 1;
   const bool is_empty = !shows_something(e, &shown, &options.view, has_left_out);
   if (e->was_interrupted)
      report_error("leapfrog",
                   "the run was interrupted, and only what was done by then is reported");
   return passes_checks(e, &shown, &options.thresholds, options.has_baseline) && !has_failures &&
          !is_empty && !lacks_counts && !has_spared && !e->was_interrupted && !e->lacks_input &&
          !e->has_stale_result;
}
