/* SPDX-License-Identifier: MIT */

/* How the text report writes a number, and a change in it. */

#ifndef LF_LAB_REPORT_FIGURES_H
#define LF_LAB_REPORT_FIGURES_H

#include "lab/compiler/measures.h"
#include "lab/io/console.h"

const char *format_amount(struct lf_context *ctx, const struct measure *measure, double amount);
const char *format_change(struct lf_context *ctx, double before, double after);
enum colour colour_of_change(const struct measure *measure, double before, double after);

/* Such as "10 -> 12 (+20.00%)". */
void print_change(struct lf_context *ctx, const struct measure *measure, double before,
                  double after);

static inline double
percent(double part, double whole)
{
   return whole ? 100 * part / whole : 0;
}

#endif
