/* SPDX-License-Identifier: MIT */

/* The environment variables of docs/vkd3d-proton.md. */

#ifndef LF_DXIL_SPV_SETTINGS_H
#define LF_DXIL_SPV_SETTINGS_H

#include "leapfrog/layer.h"

#define LF_CHOICE_VARIABLE  "LEAPFROG_DXIL_SPV"
#define LF_REAL_VARIABLE    "LEAPFROG_DXIL_SPV_REAL"
#define LF_FORWARD_VARIABLE "LEAPFROG_DXIL_SPV_FORWARD"
#define LF_LOG_VARIABLE     "LEAPFROG_DXIL_SPV_LOG"

/* NULL if the variable is not set, or is empty. */
const char *lf_setting(const char *variable);

/* The structurizer's name, or "real". */
const char *lf_choice(void);

/* Whether the user has chosen the real dxil-spirv for everything. */
bool lf_forwards_all(void);

/* Whether the user has chosen it for that stage, or that name of a source. It fails on a word
 * that can be neither.
 */
bool lf_forwards_shader(enum lf_dxil_stage stage, const char *source, bool *forwards,
                        struct lf_error *error);

/* Writes a line to the user's log, if there is one. */
void lf_log_shader(const char *translator, const char *source, const char *entry, const char *why);

#endif
