/* SPDX-License-Identifier: MIT */

/* Choosing between two values at run time. A pointer can be chosen only by its index, so
 * both must lead to one variable. For handles, see interface/handles.c.
 */

#ifndef LF_DXIL_LOWER_CHOICE_H
#define LF_DXIL_LOWER_CHOICE_H

#include "dxil/values/lowering.h"

/* A value, and the block from which it comes to a join. */
struct lf_arrival {
   struct lf_lowered value;
   uint32_t label;
};

typedef LF_VEC(struct lf_arrival) lf_arrival_vec;

/* A phi or a select chooses each of a value's parts. */
uint32_t lf_num_parts(const struct lf_lowered *value);
/* Fails unless the value can be chosen in place of `model`. */
struct lf_scalar_value lf_get_part(struct lf_lowering *l, const struct lf_lowered *value,
                                   const struct lf_lowered *model, uint32_t part);
/* A value like `model`, all of whose parts must be set. `choice` is for a handle. */
struct lf_lowered lf_value_like(struct lf_lowering *l, const struct lf_lowered *model,
                                struct lf_choice *choice);
/* Adds a handle to the choice, which it makes if that is NULL. Other values need none. */
struct lf_choice *lf_offer(struct lf_lowering *l, struct lf_choice *choice,
                           const struct lf_lowered *value);
void lf_set_part(struct lf_lowering *l, struct lf_lowered *value, uint32_t part, uint32_t id);
void lf_lower_select(struct lf_lowering *l);
/* Starts the block, with phis for the values that arrive there. */
struct lf_lowered lf_join_values(struct lf_lowering *l, uint32_t label,
                                 const lf_arrival_vec *arrivals);

#endif
