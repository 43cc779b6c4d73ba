/* SPDX-License-Identifier: MIT */

/* The state that the interface keeps for each thread. */

#ifndef LF_DXIL_SPV_THREAD_H
#define LF_DXIL_SPV_THREAD_H

#include "base/context.h"
#include "dxil_spv/real.h"

/* Gives one line to the thread's log callback. */
void lf_tell(dxil_spv_log_level level, const char *format, ...) LF_PRINTF(2, 3);

/* Loads the real library, and gives it this thread's log callback and allocator context. `why` is
 * for the message if that fails.
 */
bool lf_enter_real(struct lf_real *real, const char *why, struct lf_error *error);

#endif
