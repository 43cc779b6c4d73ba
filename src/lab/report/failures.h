/* SPDX-License-Identifier: MIT */

/* Says on standard error which shaders have failed, and counts those that a side cannot take. */

#ifndef LF_LAB_REPORT_FAILURES_H
#define LF_LAB_REPORT_FAILURES_H

#include "lab/experiment/experiment.h"

/* Returns whether there were any. */
bool report_failures(const struct experiment *e);

/* The same for those that are left out by design, which are no failures. */
bool report_left_out(const struct experiment *e);

/* Says which compute shaders have no counts, and why. Returns false if shaders were to be
 * simulated, and none was.
 */
bool report_not_simulated(const struct experiment *e);

#endif
