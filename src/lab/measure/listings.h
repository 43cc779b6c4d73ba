/* SPDX-License-Identifier: MIT */

/* Gets the code that the HTML report shows, from stores or from the drivers. */

#ifndef LF_LAB_MEASURE_LISTINGS_H
#define LF_LAB_MEASURE_LISTINGS_H

#include "lab/experiment/compare.h"

struct listing {
   uint32_t item, side;
   struct lf_bytes bytes; /* as ASK_DETAILS gives them */
};

typedef LF_VEC(struct listing) listing_vec;

/* Those of the most changed items first, until they take `budget` bytes. */
listing_vec fetch_listings(struct experiment *e, const comparison_vec *comparisons, size_t budget);

/* Gives the store those of all items that it lacks. */
void store_listings(struct experiment *e);

#endif
