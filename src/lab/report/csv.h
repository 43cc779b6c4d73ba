/* SPDX-License-Identifier: MIT */

/* One file for each side, as fossilize-replay --enable-pipeline-stats writes it. */

#ifndef LF_LAB_REPORT_CSV_H
#define LF_LAB_REPORT_CSV_H

#include "lab/experiment/experiment.h"

void write_csv(const struct experiment *e, const char *folder);

#endif
