/* SPDX-License-Identifier: MIT */

/* Before Mesa 23.3, lavapipe goes on calculating for a lane that has left a loop, and masks only
 * the results that a phi takes. A guard gives a phi to each value that is used after the loop, and
 * to each variable that is written in it. The driver cannot fold its condition.
 *
 *                              if ((undef | 1) != 0) {
 *    loop {                       loop {
 *       v = ...                      v = ...
 *       if (c) break    =>           if (c) break
 *    }                            }
 *                              }
 *    use v                     use phi(v, undef)
 *
 * The driver has other faults in loops that it does not unroll. One more exit would give the phis
 * too, but would prevent that unrolling. A guard only hides the loop's results from constant
 * folding, and so a loop gets none unless it needs one.
 */

#ifndef LF_SPIRV_APPLY_GUARDS_H
#define LF_SPIRV_APPLY_GUARDS_H

#include "spirv/module/function.h"
#include "structurize/plan/plan.h"

/* By op: whether it is a LOOP that needs a guard. */
const bool *lf_spv_choose_guards(struct lf_context *ctx, const struct lf_spv_function *function,
                                 const struct lf_plan *plan);

#endif
