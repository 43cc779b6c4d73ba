/* SPDX-License-Identifier: MIT */

#include "lab/report/report.h"

#include <string.h>

#include "lab/experiment/saved.h"
#include "lab/io/console.h"
#include "lab/io/output.h"
#include "lab/measure/compile.h"
#include "lab/report/csv.h"
#include "lab/report/html.h"
#include "lab/report/text.h"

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

bool
report_experiment(struct experiment *e, struct report_options options)
{
   const comparison_vec comparisons = compare_sides(e);
   const bool has_spared =
      !is_worth_saving(e) && spare_old_outputs(e->ctx, &options.outputs, "this run has no results");

   if ((!options.outputs.json || strcmp(options.outputs.json, "-") != 0) &&
       (!options.outputs.html || strcmp(options.outputs.html, "-") != 0))
      print_report(e, &comparisons);
   if (options.outputs.json)
      write_output(e->ctx, options.outputs.json,
                   json_text(e->ctx, save_run(e, &comparisons), true));
   if (options.outputs.csv)
      write_csv(e, options.outputs.csv);
   if (options.outputs.html) {
      fetch_details(e, &comparisons, options.details << 20);
      write_html(e, &comparisons, options.outputs.html);
   }

   const bool has_failures = report_failures(e);
   if (e->was_interrupted)
      report_error("leapfrog",
                   "the run was interrupted, and only what was done by then is reported");
   return passes_checks(e, &comparisons, &options.thresholds, options.has_baseline) &&
          !has_failures && !has_spared && !e->was_interrupted && !e->lacks_input &&
          !e->has_stale_result;
}
