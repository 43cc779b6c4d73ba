/* SPDX-License-Identifier: MIT */

/* A store's key has the side and the shader. A result that depends on more carries its conditions,
 * and is measured again when they change.
 */

#include "lab/measure/results.h"

#include <inttypes.h>

#include "lab/driver/worker.h"
#include "lab/io/console.h"
#include "lab/measure/progress.h"
#include "lab/saved/outcome.h"
#include "lab/store/store.h"

/* The conditions of a failure that says nothing about the shader. No run meets them. */
#define ONLY_ONCE "once"

bool
awaits_result(const struct experiment *e, const struct item *item, uint32_t side)
{
   const struct outcome *outcome = known_outcome(item, side);
   return e->sides.data[side].recipe && item->is_live && !item->own.error &&
          !(outcome && outcome->is_fresh);
}

/* A pipeline that failed may have lacked what another archive has. */
static const char *
conditions_of(struct lf_context *ctx, const struct experiment *e, const struct item *item,
              const char *error, const char *context)
{
   struct lf_text text = {ctx};

   lf_print(&text, "%s", context ? context : "");
   if (error && item->tag)
      lf_print(&text, " archives %016" PRIx64, e->archives_hash);
   if (error && tells_of_exhaustion(error))
      lf_print(&text, " --timeout %u --memory %u", e->seconds, e->mebibytes);
   return text.chars.data + (*text.chars.data == ' ');
}

json_object *
find_valid_result(struct lf_context *ctx, const struct experiment *e, const struct item *item,
                  uint32_t side, const char *context)
{
   json_object *result = e->store ? find_result(ctx, e, item, side) : NULL;
   if (!result)
      return NULL;

   const char *kept = json_string(result, "conditions");
   const char *now = conditions_of(ctx, e, item, json_string(result, "error"), context);
   return strcmp(kept ? kept : "", now) ? NULL : result;
}

static void
set_outcome(struct experiment *e, struct item *item, uint32_t side, struct outcome outcome)
{
   struct outcome *known = outcome_of(e, item, side);

   outcome.form = known->form;
   outcome.is_known = outcome.is_fresh = true;
   *known = outcome;
   if (e->store && !outcome.error)
      confirm_run(e);
}

void
reuse_result(struct lf_context *ctx, struct experiment *e, struct item *item, uint32_t side,
             json_object *result)
{
   set_outcome(e, item, side,
               load_outcome(&(struct place){ctx, "a result in the store"}, e, side, result, NULL));
   e->num_reused++;
}

void
add_result(struct experiment *e, struct item *item, uint32_t side, struct outcome outcome,
           const char *context)
{
   if (!outcome.conditions) {
      const char *conditions = conditions_of(e->scratch, e, item, outcome.error, context);
      outcome.conditions = *conditions ? keep_text(e, conditions) : NULL;
      lf_scratch_free(e->scratch);
   }
   outcome.sitting = e->sitting;
   set_outcome(e, item, side, outcome);
   e->num_measured++;
   if (e->store)
      keep_result(e, item, side);
}

/* A limit on time or memory fails the run, but does not cost it a saved result. */
void
add_failure(struct experiment *e, struct item *item, uint32_t side, const struct lf_error *error,
            const char *context)
{
   if (is_interrupted)
      return;

   if (good_outcome(item, side) && tells_of_exhaustion(error->message)) {
      end_progress();
      report_error(item_name(e->ctx, item),
                   lf_format(e->ctx, "with %s, %s, so the saved result is kept",
                             e->sides.data[side].label, error->message));
      e->has_stale_result = true;
      return;
   }

   const bool is_chance = error->status == LF_ERROR_IO || tells_of_killing(error->message);
   add_result(
      e, item, side,
      (struct outcome){keep_text(e, error->message), .conditions = is_chance ? ONLY_ONCE : NULL},
      context);
}
