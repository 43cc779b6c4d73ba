/* SPDX-License-Identifier: MIT */

/* One result as JSON. Workers answer in this form, and saved runs and stores hold it. */

#ifndef LF_LAB_SAVED_OUTCOME_H
#define LF_LAB_SAVED_OUTCOME_H

#include "lab/experiment/experiment.h"
#include "lab/saved/fields.h"

enum audience {
   FOR_FILE,
   FOR_STORE,
   FOR_PAGE, /* it is also told what a reader of the others works out */
};

/* `required` names the statistics that each executable must have, and may be NULL. The outcome has
 * no form.
 */
struct outcome load_outcome(const struct place *at, struct experiment *e, uint32_t side,
                            json_object *json, const path_vec *required);

void save_outcome(const struct experiment *e, const struct outcome *outcome, enum audience audience,
                  json_object *out);

#endif
