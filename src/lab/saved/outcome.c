/* SPDX-License-Identifier: MIT */

#include "lab/saved/outcome.h"

#include <string.h>

#include "lab/compiler/stages.h"

struct reader {
   const struct place *at;
   struct experiment *e;
   struct side *side;
};

static bool
is_statistic(const char *key)
{
   static const char *const others[] = {"name", "subgroup_size", "stages"};

   for (size_t i = 0; i < LF_ARRAY_SIZE(others); i++) {
      if (!strcmp(key, others[i]))
         return false;
   }
   return strcmp(key, hash_measures[HASH_OF_CODE].name) != 0 &&
          strcmp(key, hash_measures[HASH_OF_PIPELINE].name) != 0;
}

/* RADV's statistics are counts. Another driver's may be any number. */
static void
read_statistics(const struct reader *r, json_object *json, struct values *values)
{
   uint32_t k = 0;

   clear_values(values);
   json_object_object_foreach(json, key, value)
   {
      if (!is_statistic(key) || (!json_is_number(value) && find_measure(r->e, key) == UINT32_MAX))
         continue;

      k = add_measure(r->e, key, false, k);
      if (k < NUM_RADV_STATISTICS)
         as_number(r->at, value, key);
      if (!json_is_number(value) || !isfinite(json_object_get_double(value)))
         refuse_field(r->at, value, key, "a number");
      values->of[k] = json_object_get_double(value);
      r->side->counts[k]++;
   }
}

static void
read_row(const struct reader *r, json_object *json, const path_vec *required, struct row *row)
{
   row->name = keep_text(r->e, text_of(r->at, json, "name"));
   row->subgroup_size = number_of(r->at, json, "subgroup_size");
   row->stages = load_stages(json, row->name);
   r->side->num_rows++;

   for (uint32_t i = 0; required && i < required->count; i++) {
      if (!json_member(json, required->data[i]))
         refuse_field(r->at, NULL, required->data[i], NULL);
   }
   for (uint32_t k = 0; k < NUM_HASHES; k++) {
      row->has_hash[k] = json_member(json, hash_measures[k].name);
      row->hashes[k] = row->has_hash[k] ? hash_of(r->at, json, hash_measures[k].name) : 0;
   }
}

static const uint8_t *
keep_values(struct experiment *e, const struct values *values)
{
   uint8_t *packed = lf_new(e->ctx, uint8_t, pack_values(values, NULL));
   pack_values(values, packed);
   return packed;
}

static const uint8_t *
read_figures(const struct reader *r, const json_object *json)
{
   struct values values;

   clear_values(&values);
   for (uint32_t k = MEASURE_SELECTORS; k <= MEASURE_GPU_MARGIN; k++) {
      if (r->side->is_run == (k >= MEASURE_GPU_TIME)) {
         values.of[k] = (double)number_of(r->at, json, known_measures[k].name);
         r->side->counts[k]++;
      }
   }
   return keep_values(r->e, &values);
}

struct outcome
load_outcome(const struct place *at, struct experiment *e, uint32_t side, json_object *json,
             const path_vec *required)
{
   const struct reader r = {at, e, &e->sides.data[side]};
   struct outcome outcome = {
      .is_known = true,
      .error = keep_text(e, optional_text(at, json, "error")),
      .conditions = keep_text(e, optional_text(at, json, "conditions")),
   };
   if (outcome.error)
      return outcome;

   outcome.values = read_figures(&r, json);
   outcome.dispute = keep_text(e, optional_text(at, json, "dispute"));
   outcome.output = keep_text(e, optional_text(at, json, "output"));
   outcome.not_simulated = keep_text(e, optional_text(at, json, "not_simulated"));
   outcome.sitting = json_member(json, "run_began") ? number_of(at, json, "run_began") : 0;
   outcome.num_rows = length_of(at, json, "executables");

   struct row *rows = lf_new(e->ctx, struct row, outcome.num_rows);
   for (uint32_t i = 0; i < outcome.num_rows; i++) {
      json_object *executable = json_item(json, "executables", i);
      struct values values;

      read_row(&r, executable, required, &rows[i]);
      read_statistics(&r, executable, &values);
      rows[i].values = keep_values(e, &values);
   }
   outcome.rows = rows;
   return outcome;
}

static void
save_values(const struct experiment *e, const uint8_t *packed, json_object *out)
{
   struct values values;

   unpack_values(packed, &values);
   for (uint32_t k = 0; k < e->measures.count; k++) {
      if (!isnan(values.of[k]) && !e->measures.data[k].ratio_of[1])
         json_add_amount(out, e->measures.data[k].name, values.of[k]);
   }
}

static void
save_row(const struct experiment *e, const struct row *row, enum audience audience,
         json_object *out)
{
   json_add_string(out, "name", row->name);
   json_add_number(out, "subgroup_size", row->subgroup_size);
   if (audience == FOR_PAGE || row->stages != stages_of_name(row->name))
      save_stages(row->stages, out);

   save_values(e, row->values, out);
   for (uint32_t k = 0; k < NUM_HASHES; k++) {
      if (row->has_hash[k])
         add_hash(out, hash_measures[k].name, row->hashes[k]);
   }
}

void
save_outcome(const struct experiment *e, const struct outcome *outcome, enum audience audience,
             json_object *out)
{
   if (outcome->conditions && (audience == FOR_STORE || (audience == FOR_FILE && outcome->error)))
      json_add_string(out, "conditions", outcome->conditions);
   if (outcome->error) {
      json_add_string(out, "error", outcome->error);
      if (audience == FOR_PAGE && reason_to_leave_out(outcome->error))
         json_add_string(out, "skipped", reason_to_leave_out(outcome->error));
      return;
   }

   save_values(e, outcome->values, out);
   if (outcome->dispute)
      json_add_string(out, "dispute", outcome->dispute);
   if (outcome->output)
      json_add_string(out, "output", outcome->output);
   if (outcome->not_simulated)
      json_add_string(out, "not_simulated", outcome->not_simulated);
   if (outcome->sitting)
      json_add_number(out, "run_began", outcome->sitting);

   json_object *rows = json_add_array(out, "executables");
   for (uint32_t i = 0; i < outcome->num_rows; i++)
      save_row(e, &outcome->rows[i], audience, json_add_object(rows, NULL));
}
