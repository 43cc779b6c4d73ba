/* SPDX-License-Identifier: MIT */

/* What the user wants to see in the text report. */

#ifndef LF_LAB_REPORT_VIEW_H
#define LF_LAB_REPORT_VIEW_H

#include "lab/experiment/compare.h"

enum rank_order {
   RANK_RELATIVE,
   RANK_ABSOLUTE,
   RANK_VALUE,
   NUM_RANK_ORDERS,
};

struct view {
   struct filter filter;
   path_vec statistics, rankings; /* names, as the user typed them */
   enum rank_order order;
   uint32_t top;
};

static inline bool
is_shown(const struct experiment *e, const struct view *view, uint32_t measure)
{
   for (uint32_t i = 0; i < view->statistics.count; i++) {
      if (find_measure(e, view->statistics.data[i]) == measure)
         return true;
   }
   return !view->statistics.count && !e->measures.data[measure].is_hidden;
}

#endif
