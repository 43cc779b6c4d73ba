/* SPDX-License-Identifier: MIT */

/* The page has no script. Whatever is not our own text goes through escape(). */

#include <math.h>

#include "base/text.h"
#include "lab/io/json.h"
#include "lab/io/output.h"
#include "lab/program/reports.h"

#define PLOT_WIDTH  900
#define PLOT_HEIGHT 220
#define PLOT_MARGIN 70
#define MAX_POINTS  300
#define NUM_HUES    6

static const char head[] =
   "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
   "style-src 'unsafe-inline'\">\n"
   "<title>Leapfrog: a program's GPU time</title>\n<style>\n"
   ":root { color-scheme: light dark; }\n"
   "body { max-width: 1000px; margin: 16px auto; padding: 0 24px; "
   "font: 14px/1.4 system-ui, sans-serif; overflow-wrap: anywhere; }\n"
   "h1 { font-size: 18px; } h2 { margin-top: 28px; font-size: 15px; }\n"
   "table { border-collapse: collapse; font-variant-numeric: tabular-nums; }\n"
   "th, td { padding: 2px 8px; text-align: right; white-space: nowrap; vertical-align: top; }\n"
   "th { border-bottom: 1px solid #8886; }\n"
   "tr > :first-child, .words { min-width: 9em; text-align: left; white-space: normal; }\n"
   "pre { white-space: pre-wrap; } .note { opacity: .7; }\n"
   ".slower { color: #d9482f; } .faster { color: #16945a; }\n"
   ".bar { width: 120px; } .bar div { height: 1.1em; background: currentColor; }\n"
   "svg text { fill: currentColor; font-size: 11px; } svg line { stroke: #8884; }\n"
   "polyline { fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; }\n"
   ".side0 { color: #3b7dd8; } .side1 { color: #d98a1f; } .side2 { color: #9b59d0; }\n"
   ".side3 { color: #1fa3a3; } .side4 { color: #d94f93; } .side5 { color: #7d8f2a; }\n"
   "</style>\n<h1>Leapfrog: a program's GPU time</h1>\n";

static const char *
escape(struct lf_context *ctx, const char *text)
{
   struct lf_text out = {ctx};

   lf_print(&out, "%s", "");
   for (const char *at = as_utf8(lf_format(ctx, "%s", text)); *at; at++)
      lf_print(&out, strchr("<>&\"'", *at) ? "&#%d;" : "%c", *at);
   return out.chars.data;
}

static const char *
class_of(int side)
{
   return side > 0 ? "slower" : side < 0 ? "faster" : "note";
}

static void
print_sides(struct lf_text *out, const struct verdict *v)
{
   struct lf_context *ctx = out->ctx;

   lf_print(
      out,
      "<h2>Sides</h2>\n<table>\n<tr><th>Side<th>GPU time for each %s<th>Runs<th>Counted<th>Modules"
      "<th class=\"words\">Device, and what timing cost\n",
      v->unit);
   for (uint32_t i = 0; i < v->contest->sides.count; i++) {
      const struct contestant *side = &v->contest->sides.data[i];

      lf_print(out, "<tr><td class=\"side%u\">%s", i % NUM_HUES, escape(ctx, side->label));
      if (has_times(side))
         lf_print(out, "<td>%s<td>%u<td>%.0f<td>%u<td class=\"words note\">%s: %s\n",
                  format_mean_time(ctx, v->standings[i].time, false), side->rounds.count,
                  v->standings[i].num_units, side->rounds.data[0].frames.num_structurized,
                  escape(ctx, side->rounds.data[0].frames.device), describe_cost(v, i));
      else if (side->ending.failure)
         lf_print(out, "<td colspan=\"5\" class=\"words slower\">The program %s<pre>%s</pre>\n",
                  side->ending.failure, escape(ctx, side->ending.output));
      else
         lf_print(out, "<td colspan=\"5\" class=\"words\">The program was not run to its end\n");
   }
   lf_print(out, "</table>\n");
}

/* The mean of all runs over that share of their units. */
static double
time_at(const struct contestant *side, uint32_t point, uint32_t num_points)
{
   double sum = 0, count = 0;

   for (uint32_t i = 0; i < side->rounds.count; i++) {
      const struct run_times *times = &side->rounds.data[i].frames;
      const uint64_t first = (uint64_t)times->units.count * point / num_points,
                     end = (uint64_t)times->units.count * (point + 1) / num_points;

      for (uint64_t k = first; k < LF_MAX(end, first + 1); k++, count++)
         sum += times->units.data[k];
   }
   return sum / count;
}

static void
print_plot(struct lf_text *out, const struct verdict *v)
{
   const struct contestant *sides = v->contest->sides.data;
   const uint32_t num_sides = v->contest->sides.count;
   double most = 0, num_units = 0;

   for (uint32_t i = 0; i < num_sides; i++)
      num_units = fmax(num_units, v->standings[i].num_units);
   const uint32_t num_points = (uint32_t)fmin(num_units, MAX_POINTS);
   if (num_points < 2)
      return;
   for (uint32_t i = 0; i < num_sides * num_points; i++)
      most = has_times(&sides[i / num_points])
                ? fmax(most, time_at(&sides[i / num_points], i % num_points, num_points))
                : most;

   lf_print(
      out,
      "<h2>From the first counted %s to the last</h2>\n<svg viewBox=\"0 -10 %u %u\" role=\"img\" "
      "aria-label=\"GPU time over the run\">\n",
      v->unit, PLOT_WIDTH, PLOT_HEIGHT + 20);
   for (uint32_t y = 0; y <= PLOT_HEIGHT; y += PLOT_HEIGHT / 4)
      lf_print(out,
               "<line x1=\"%u\" x2=\"%u\" y1=\"%u\" y2=\"%u\"/><text x=\"%u\" y=\"%u\" "
               "text-anchor=\"end\">%s</text>\n",
               PLOT_MARGIN, PLOT_WIDTH, y, y, PLOT_MARGIN - 6, y + 4,
               format_time(out->ctx, most * (PLOT_HEIGHT - y) / PLOT_HEIGHT, false));

   for (uint32_t i = 0; i < num_sides; i++) {
      if (!has_times(&sides[i]))
         continue;
      lf_print(out, "<polyline class=\"side%u\" points=\"", i % NUM_HUES);
      for (uint32_t k = 0; k < num_points; k++)
         lf_print(out, "%.1f,%.1f ",
                  PLOT_MARGIN + (double)(PLOT_WIDTH - PLOT_MARGIN) * k / (num_points - 1),
                  PLOT_HEIGHT * (1 - time_at(&sides[i], k, num_points) / most));
      lf_print(out, "\"><title>%s</title></polyline>\n", escape(out->ctx, sides[i].label));
   }
   lf_print(out, "</svg>\n");
}

static void
print_pipelines(struct lf_text *out, const struct verdict *v, const struct duel *duel)
{
   struct lf_context *ctx = out->ctx;
   const char *before = escape(ctx, duel->before->label), *after = escape(ctx, duel->after->label);
   const double most =
      fmax(fabs(duel->pipelines.data[0].change.value), fabs(lf_top(&duel->pipelines).change.value));

   lf_print(out,
            "<h2>Pipelines, from %s to %s, for each "
            "%s</h2>\n<table>\n<tr><th>Pipeline<th>Commands<th>%s<th>%s<th>Change<th>\n",
            before, after, v->unit, before, after);
   for (uint32_t i = 0; i < duel->pipelines.count; i++) {
      const struct pipeline_change *p = &duel->pipelines.data[i];
      const char *class = class_of(side_of_value(p->change, 0));

      lf_print(out,
               "<tr><td>%s <code>%s</code><td>%.4g<td>%s<td>%s<td class=\"%s\">%s<td class=\"bar "
               "%s\"><div style=\"width: %.0f%%\"></div>\n",
               escape(ctx, p->name ? p->name : ""), escape(ctx, p->shaders), p->count,
               format_time(ctx, p->before, false), format_time(ctx, p->after, false), class,
               format_mean_time(ctx, p->change, true), class,
               most ? 100 * fabs(p->change.value) / most : 0);
   }
   lf_print(out, "</table>\n");
}

void
write_verdict_page(const struct verdict *v, const char *path)
{
   struct lf_context *ctx = lf_scratch_create(v->contest->ctx);
   struct lf_text out = {ctx};

   lf_print(&out, "%s<p><code>", head);
   for (char *const *word = v->contest->command; *word; word++)
      lf_print(&out, "%s ", escape(ctx, *word));
   lf_print(&out, "</code>\n");

   for (uint32_t i = 0; i < v->duels.count; i++) {
      const struct duel *duel = &v->duels.data[i];
      lf_print(&out, "<p><b class=\"%s\">%s</b>, so %s\n", class_of(side_of_value(duel->ratio, 1)),
               format_mean_ratio(ctx, duel->ratio), escape(ctx, describe_duel(ctx, duel)));
   }
   for (uint32_t i = 0; i < v->warnings.count; i++)
      lf_print(&out, "<p class=\"slower\">Warning: %s\n", escape(ctx, v->warnings.data[i]));

   print_sides(&out, v);
   print_plot(&out, v);
   for (uint32_t i = 0; i < v->duels.count; i++) {
      if (v->duels.data[i].pipelines.count)
         print_pipelines(&out, v, &v->duels.data[i]);
   }
   lf_print(&out, "<p class=\"note\">The ranges are 95%% confidence intervals over the runs. A "
                  "change in grey may be noise.\n");
   write_output(ctx, path, lf_text_bytes(&out));
   lf_scratch_free(ctx);
}
