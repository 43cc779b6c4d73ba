/* SPDX-License-Identifier: MIT */

/* Tests a structurizer on a graph, for `fuzz` and `reduce`. */

#ifndef LF_LAB_FUZZ_CHECKER_H
#define LF_LAB_FUZZ_CHECKER_H

#include "lab/driver/driver.h"
#include "lab/driver/worker.h"

// clang-format off
#define CHECKER_OPTIONS                               \
   {"structurizer", required_argument, NULL, 's'},    \
   {"run", no_argument, NULL, 'R'},                   \
   {"cpu", no_argument, NULL, 'C'},                   \
   {"timeout", required_argument, NULL, 'T'}
// clang-format on

#define CHECKER_HELP                                                                       \
   "  -s NAME            mesa, levels (the default), dispatch or a plugin's path\n"        \
   "  --run              also run the structured SPIR-V on this machine's Vulkan device\n" \
   "  --cpu              also run on the patched lavapipe, both that SPIR-V and the\n"     \
   "                     unstructured one, which the driver structurizes\n"                \
   "  --timeout SECONDS  how long a plugin or a run may take for one graph (60)\n"

struct checker {
   const char *name;
   bool runs, on_lavapipe;
   unsigned seconds;

   struct choice choice;
   struct worker *worker; /* NULL if nothing can crash */
};

/* Takes one of CHECKER_OPTIONS. */
void checker_option(struct checker *checker, const struct arguments *args, int option);

/* Fails if nothing can be checked, as when there is no device. */
void checker_start(struct lf_context *ctx, struct checker *checker, const struct arguments *args);

/* Returns false, with `error` set, if the graph fails. */
bool check_graph(struct checker *checker, const struct lf_graph *graph, struct lf_error *error);

#endif
