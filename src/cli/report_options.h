/* SPDX-License-Identifier: MIT */

/* The options that say what `ab` prints, writes and checks. */

#ifndef LF_CLI_REPORT_OPTIONS_H
#define LF_CLI_REPORT_OPTIONS_H

#include "cli/arguments.h"
#include "lab/report/report.h"

enum {
   OPTION_APPS = 0x400,
   OPTION_STAGES,
   OPTION_STATS,
   OPTION_RANK,
   OPTION_RANK_BY,
   OPTION_TOP,
   OPTION_CSV,
   OPTION_JSON,
   OPTION_HTML,
   OPTION_DETAILS,
   OPTION_THRESHOLD,
};

/* clang-format off */
#define REPORT_OPTIONS                                      \
   {"apps", required_argument, NULL, OPTION_APPS},          \
   {"stages", required_argument, NULL, OPTION_STAGES},      \
   {"stats", required_argument, NULL, OPTION_STATS},        \
   {"rank", required_argument, NULL, OPTION_RANK},          \
   {"rank-by", required_argument, NULL, OPTION_RANK_BY},    \
   {"top", required_argument, NULL, OPTION_TOP},            \
   {"csv", required_argument, NULL, OPTION_CSV},            \
   {"json", required_argument, NULL, OPTION_JSON},          \
   {"html", required_argument, NULL, OPTION_HTML},          \
   {"details", required_argument, NULL, OPTION_DETAILS},    \
   {"threshold", required_argument, NULL, OPTION_THRESHOLD}

#define REPORT_HELP                                                                              \
   "  --apps A,B...          report only the applications or folders whose paths contain one\n"  \
   "  --stages A,B...        only these stages, such as vertex, compute or kernel\n"             \
   "  --stats A,B...         only these statistics\n"                                            \
   "  --rank A,B...          list the most helped and the most hurt by these (Instrs)\n"         \
   "  --rank-by ORDER        by relative or absolute change, or by value (relative)\n"           \
   "  --top N                how many to list (5)\n"                                             \
   "  --threshold [NAME=]P   fail if a total gets over P% worse (Instrs, or else GPUTime)\n"     \
   "  --csv DIR              a file for each side, for report-fossil.py\n"                       \
   "  --json FILE            save the run\n"                                                     \
   "  --html FILE            a page with a plot, a table, and each changed shader's code\n"      \
   "  --details MIB          how much of that code the page may hold (64)\n"
/* clang-format on */

#define DEFAULT_REPORT_OPTIONS ((struct report_options){.view.top = 5, .details = 64})

/* Takes `optarg`, and returns false if the option is none of those. */
bool take_report_option(struct lf_context *ctx, const struct arguments *args, int option,
                        struct report_options *options);

/* It is a usage error if they name a statistic that the experiment does not have. */
void check_statistics(const struct arguments *args, const struct experiment *e,
                      const struct report_options *options);

#endif
