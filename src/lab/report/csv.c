/* SPDX-License-Identifier: MIT */

#include "lab/report/csv.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "lab/experiment/compare.h"
#include "lab/fossil/archive.h"
#include "lab/io/json.h"
#include "lab/io/output.h"

/* report-fossil.py stops at a name that it does not know, so a stage gets that of the
 * hardware stage which runs it.
 */
static const char *
known_name(const char *name)
{
   static const char *const names[][2] = {
      {"vertex", "Vertex Shader"},
      {"vertex + tessellation control", "Vertex + Tessellation Control Shaders"},
      {"tessellation control", "Tessellation Control Shader"},
      {"tessellation evaluation", "Tessellation Evaluation Shader"},
      {"tessellation evaluation + geometry", "Tessellation Evaluation + Geometry Shaders"},
      {"vertex + geometry", "Vertex + Geometry Shader"},
      {"geometry", "Geometry Shader"},
      {"geometry copy", "GS Copy Shader"},
      {"mesh", "Geometry Shader"},
      {"fragment", "Fragment Shader"},
   };
   for (size_t i = 0; i < LF_ARRAY_SIZE(names); i++) {
      if (!strcmp(names[i][0], name))
         return names[i][1];
   }
   return "Compute Shader";
}

/* A spreadsheet would take some paths for formulas, and report-fossil.py one for the heading. */
static void
print_text(struct lf_text *out, const char *text)
{
   const bool is_risky = (*text && strchr("=+-@ \t\r\n", *text)) || !strcmp(text, "Database");
   lf_print(out, "\"%s", is_risky ? "./" : "");
   for (; *text; text++)
      lf_print(out, *text == '"' ? "\"%c" : "%c", *text);
   lf_print(out, "\"");
}

static void
print_row(struct lf_text *out, const struct item *item, const struct outcome *outcome,
          uint32_t index)
{
   const struct radv_row *row = &outcome->rows[index];
   const char *name = known_name(row->name);
   const bool is_graphics =
      item->tag ? item->tag == LF_FOSSIL_GRAPHICS : strcmp(name, known_name("compute")) != 0;
   const uint64_t time = outcome->figures[FIGURE_COMPILE_TIME];

   /* The hash and the name are a row's key, so each namesake gets the next hash. */
   uint64_t hash = item->hash;
   for (uint32_t i = 0; i < index; i++)
      hash += !strcmp(known_name(outcome->rows[i].name), name);

   print_text(out, as_utf8(lf_format(out->ctx, "%s", item->path)));
   lf_print(out, ",%s,%016" PRIx64 ",%" PRIu64 ",%" PRIu64 ",0,%s,%u",
            is_graphics ? "GRAPHICS" : "COMPUTE", hash, time, time, name, row->subgroup_size);
   for (uint32_t k = 0; k < LF_NUM_STATISTICS; k++)
      lf_print(out, ",%" PRIu64, row->statistics.values[k]);
   for (uint32_t k = 0; k < FIGURE_COMPILE_TIME; k++)
      lf_print(out, ",%" PRIu64, index ? 0 : outcome->figures[k]);
   lf_print(out, ",");
   print_text(out, row->name);
   lf_print(out, "\n");
}

static struct lf_bytes
table_of(struct lf_context *ctx, const struct experiment *e, uint32_t side)
{
   struct lf_text out = {ctx};

   lf_print(&out, "Database,Pipeline type,Pipeline hash,PSO wall duration (ns),PSO duration (ns),"
                  "Stage duration (ns),Executable name,Subgroup size");
   for (uint32_t k = 0; k < LF_NUM_STATISTICS; k++)
      lf_print(&out, ",%s", lf_statistic_names[k][0]);
   for (uint32_t k = 0; k < FIGURE_COMPILE_TIME; k++)
      lf_print(&out, ",%s", measure_name(MEASURE(k)));
   lf_print(&out, ",RADV executable name\n");

   for (uint32_t i = 0; i < e->items.count; i++) {
      const struct outcome *outcome = good_outcome(&e->items.data[i], side);
      for (uint32_t k = 0; outcome && k < outcome->num_rows; k++)
         print_row(&out, &e->items.data[i], outcome, k);
   }
   return lf_text_bytes(&out);
}

static const char *
file_stem(const struct experiment *e, const struct side *side)
{
   const char *slash = strrchr(side->name, '/');
   bool has_chips = false;

   for (uint32_t i = 0; i < e->sides.count; i++)
      has_chips |= !e->sides.data[i].is_run && strcmp(e->sides.data[i].gpu, side->gpu) != 0;

   char *stem =
      lf_format(e->ctx, "%s%s%s%s", side->is_baseline ? "saved-" : "",
                slash ? slash + 1 : side->name, has_chips ? "-" : "", has_chips ? side->gpu : "");
   for (char *at = stem; *at; at++) {
      if (!isalnum((unsigned char)*at) && !strchr(".-", *at))
         *at = '_';
   }
   return stem;
}

void
write_csv(const struct experiment *e, const char *folder)
{
   for (uint32_t side = 0; side < e->sides.count; side++) {
      const char *stem = file_stem(e, &e->sides.data[side]);
      uint32_t number = 1;
      if (e->sides.data[side].is_run)
         continue;

      for (uint32_t i = 0; i < side; i++)
         number += !e->sides.data[i].is_run && !strcmp(file_stem(e, &e->sides.data[i]), stem);

      struct lf_context *scratch = lf_scratch_create(e->ctx);
      write_output(
         scratch,
         lf_format(scratch, number > 1 ? "%s/%s+%u.csv" : "%s/%s.csv", folder, stem, number),
         table_of(scratch, e, side));
      lf_scratch_free(scratch);
   }
}
