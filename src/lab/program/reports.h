/* SPDX-License-Identifier: MIT */

/* A contest's verdict as text, as JSON and as a page. Each is in the file of that name. */

#ifndef LF_LAB_PROGRAM_REPORTS_H
#define LF_LAB_PROGRAM_REPORTS_H

#include "lab/program/verdict.h"

/* `top` is how many pipelines it lists as having lost time, and as having gained. */
void print_verdict(const struct verdict *v, uint32_t top);

/* Says on standard error which sides have failed, and gives the warnings. */
void report_troubles(const struct verdict *v);

void save_verdict(const struct verdict *v, const char *path);
void write_verdict_page(const struct verdict *v, const char *path);

#endif
