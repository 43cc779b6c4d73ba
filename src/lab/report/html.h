/* SPDX-License-Identifier: MIT */

/* The report as one page for a browser. */

#ifndef LF_LAB_REPORT_HTML_H
#define LF_LAB_REPORT_HTML_H

#include "lab/measure/listings.h"

void write_html(const struct experiment *e, const comparison_vec *comparisons,
                const listing_vec *listings, const char *path);

#endif
