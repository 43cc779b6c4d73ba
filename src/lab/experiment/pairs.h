/* SPDX-License-Identifier: MIT */

/* Walks over what two sides have made of the same items. */

#ifndef LF_LAB_EXPERIMENT_PAIRS_H
#define LF_LAB_EXPERIMENT_PAIRS_H

#include "lab/experiment/experiment.h"

/* All zeros lets everything through. */
struct filter {
   path_vec groups; /* patterns, of which an item's group must contain one */
   uint32_t stages;
};

static inline bool
is_narrow(const struct filter *filter)
{
   return filter->groups.count || filter->stages;
}

/* Two executables, or two whole items. */
struct pair {
   const struct item *item;
   const struct outcome *outcomes[2]; /* before and after */
   const struct row *rows[2];         /* both NULL for the items; one, if a side has no such one */
   struct values values[2];           /* a measure that a side lacks is missing from both */
   bool is_affected;                  /* the two executables' code differs */
};

static inline bool
is_whole_item(const struct pair *pair)
{
   return !pair->rows[0] && !pair->rows[1];
}

static inline bool
is_paired(const struct pair *pair)
{
   return pair->rows[0] && pair->rows[1];
}

/* As a fraction of what the measure was. NaN if the pair lacks it. */
static inline double
growth(const struct pair *pair, uint32_t measure)
{
   const double before = pair->values[0].of[measure], after = pair->values[1].of[measure];
   return before == after ? 0 : (after - before) / fabs(before);
}

struct pairing {
   uint32_t sides[2]; /* they are one if there is nothing to compare with */
   struct filter filter;
};

/* For each item that has values on both sides, visits its executables and then the item. */
void visit_pairs(const struct experiment *e, const struct pairing *pairing,
                 void (*visit)(const struct pair *pair, void *data), void *data);

/* As in report-fossil.py, code differs if only its hash does. */
bool is_same_code(const struct row *a, const struct row *b);

/* Whether both sides have had the measure, so that it can be compared. */
bool is_measured(const struct experiment *e, const struct pairing *pairing, uint32_t measure);

#endif
