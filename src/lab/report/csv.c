/* SPDX-License-Identifier: MIT */

#include "lab/report/csv.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "lab/compiler/stages.h"
#include "lab/fossil/archive.h"
#include "lab/io/json.h"
#include "lab/io/output.h"

struct table {
   struct lf_context *scratch;
   const struct experiment *e;
   const struct side *side;
   bool is_radv;

   /* Measures. Those that RADV does not have come last, to keep the others in their places. */
   lf_u32_vec columns, more_columns;
};

/* report-fossil.py stops at a name that it does not know, so a stage of RADV gets that of the
 * hardware stage which runs it. An older RADV has those names itself.
 */
static const char *
known_name(const struct table *t, const struct row *row)
{
   const char *name = row->name;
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
   if (t->is_radv && row->stages == 1u << STAGE_KERNEL)
      return "Compute Shader";
   if (!t->is_radv || strstr(name, " Shader"))
      return name;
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

/* A driver's own names may hold anything. */
static void
print_name(struct lf_text *out, const char *name)
{
   lf_print(out, ",");
   if (strpbrk(name, ",\"\r\n") || strchr("=+-@ \t", *name))
      print_text(out, name);
   else
      lf_print(out, "%s", name);
}

static void
print_values(struct lf_text *out, const struct values *values, const lf_u32_vec *columns)
{
   for (uint32_t i = 0; i < columns->count; i++) {
      const double value = values->of[columns->data[i]];
      lf_print(out, ",");
      if (!isnan(value))
         lf_print(out, "%.*g", value == floor(value) ? 20 : 15, value);
   }
}

static void
print_row(struct lf_text *out, const struct table *t, const struct item *item,
          const struct outcome *outcome, uint32_t index)
{
   const struct row *row = &outcome->rows[index];
   const char *name = known_name(t, row);
   const bool is_graphics = item->tag
                               ? item->tag == LF_FOSSIL_GRAPHICS
                               : !(row->stages & (1u << STAGE_COMPUTE | 1u << STAGE_TASK |
                                                  1u << STAGE_RAY_TRACING | 1u << STAGE_KERNEL));
   struct values values, figures;

   unpack_values(row->values, &values);
   unpack_values(outcome->values, &figures);

   /* The hash and the name are a row's key, so each namesake gets the next hash. */
   uint64_t hash = item->own.hash;
   for (uint32_t i = 0; i < index; i++)
      hash += !strcmp(known_name(t, &outcome->rows[i]), name);

   print_text(out, as_utf8(lf_format(out->ctx, "%s", item->own.path)));
   lf_print(out, ",%s,%016" PRIx64 ",%.0f,%.0f,0", is_graphics ? "GRAPHICS" : "COMPUTE", hash,
            figures.of[MEASURE_COMPILE_TIME], figures.of[MEASURE_COMPILE_TIME]);
   print_name(out, name);
   lf_print(out, ",%u", row->subgroup_size);
   print_values(out, &values, &t->columns);
   for (uint32_t k = 0; k < NUM_HASHES && t->is_radv; k++)
      lf_print(out, ",%" PRIu64, row->hashes[k]);
   for (uint32_t k = MEASURE_SELECTORS; k < MEASURE_COMPILE_TIME; k++)
      lf_print(out, ",%.0f", index ? 0 : figures.of[k]);
   lf_print(out, ",");
   print_text(out, row->name);
   print_values(out, &values, &t->more_columns);
   lf_print(out, "\n");
}

static void
print_headings(struct lf_text *out, const struct table *t, const lf_u32_vec *columns)
{
   const bool is_turnip = !t->is_radv && strcasestr(t->side->facts[FACT_NAME], "turnip");

   for (uint32_t i = 0; i < columns->count; i++) {
      const struct measure *measure = &t->e->measures.data[columns->data[i]];
      print_name(out,
                 is_turnip && measure->reported[1] ? measure->reported[1] : reported_name(measure));
   }
}

static void
print_header(struct lf_text *out, const struct table *t)
{
   lf_print(out, "Database,Pipeline type,Pipeline hash,PSO wall duration (ns),PSO duration (ns),"
                 "Stage duration (ns),Executable name,Subgroup size");
   print_headings(out, t, &t->columns);
   for (uint32_t k = 0; k < NUM_HASHES && t->is_radv; k++)
      print_name(out, reported_name(&hash_measures[k]));
   for (uint32_t k = MEASURE_SELECTORS; k < MEASURE_COMPILE_TIME; k++)
      print_name(out, known_measures[k].name);
   print_name(out, t->is_radv ? "RADV executable name" : "Driver's executable name");
   print_headings(out, t, &t->more_columns);
   lf_print(out, "\n");
}

static void
write_table(struct lf_context *ctx, const struct experiment *e, uint32_t side, const char *path)
{
   struct table t = {lf_scratch_create(ctx), e, &e->sides.data[side]};
   struct output_file *out = open_output(ctx, path);
   struct lf_text header = {ctx};

   t.is_radv = !t.side->facts[FACT_NAME] || !strcmp(t.side->facts[FACT_NAME], "radv");
   for (uint32_t k = 0; k < e->measures.count; k++) {
      const bool is_usual = t.is_radv && k < NUM_RADV_STATISTICS;
      const uint32_t count = t.side->counts[kept_measure(e->measures.data, k)];
      if (!e->measures.data[k].is_of_item && (count || (is_usual && !t.side->num_rows)))
         lf_push(ctx, is_usual || !t.is_radv ? &t.columns : &t.more_columns, k);
   }
   print_header(&header, &t);
   put_output(out, lf_text_bytes(&header));

   /* Paired files have the hash of their name, by which report-fossil.py then pairs them. */
   for (uint32_t i = 0; i < e->items.count; i++) {
      const struct item *item = &e->items.data[i];
      const struct outcome *outcome = good_outcome(item, side);

      for (uint32_t k = 0; outcome && k < outcome->num_rows; k++) {
         struct lf_text line = {t.scratch};
         print_row(&line, &t, item, outcome, k);
         put_output(out, lf_text_bytes(&line));
         lf_scratch_free(t.scratch);
      }
   }
   finish_output(out);
}

static const char *
file_stem(const struct experiment *e, const struct side *side)
{
   const char *slash = strcmp(side->label, side->structurizer) ? NULL : strrchr(side->label, '/');
   bool has_chips = false;

   for (uint32_t i = 0; i < e->sides.count; i++)
      has_chips |= !e->sides.data[i].is_run && strcmp(e->sides.data[i].gpu, side->gpu) != 0;

   char *stem =
      lf_format(e->ctx, "%s%s%s%s", side->is_baseline ? "saved-" : "",
                slash ? slash + 1 : side->label, has_chips ? "-" : "", has_chips ? side->gpu : "");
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
      write_table(
         scratch, e, side,
         lf_format(scratch, number > 1 ? "%s/%s+%u.csv" : "%s/%s.csv", folder, stem, number));
      lf_scratch_free(scratch);
   }
}
