/* SPDX-License-Identifier: MIT */

#include "lab/report/figures.h"

#include <math.h>

const char *
format_amount(struct lf_context *ctx, const struct measure *measure, double amount)
{
   if (measure->is_time)
      return amount >= 1e9   ? lf_format(ctx, "%.2f s", amount / 1e9)
             : amount >= 1e6 ? lf_format(ctx, "%.2f ms", amount / 1e6)
                             : lf_format(ctx, "%.2f us", amount / 1e3);
   if (measure->ratio_of[1])
      return lf_format(ctx, "%.1f%%", amount);
   return lf_format(ctx, "%.*f", amount == floor(amount) ? 0 : 2, amount);
}

const char *
format_change(struct lf_context *ctx, double before, double after)
{
   if (!before && after)
      return after > 0 ? "+inf%" : "-inf%";
   return lf_format(ctx, "%+.2f%%", percent(after - before, fabs(before)));
}

enum colour
colour_of_change(const struct measure *measure, double before, double after)
{
   return before == after ? PLAIN : (after > before) == measure->is_more_better ? GREEN : RED;
}

void
print_change(struct lf_context *ctx, const struct measure *measure, double before, double after)
{
   printf("%s -> %s (", format_amount(ctx, measure, before), format_amount(ctx, measure, after));
   set_colour(stdout, colour_of_change(measure, before, after));
   fputs(format_change(ctx, before, after), stdout);
   set_colour(stdout, PLAIN);
   putchar(')');
}
