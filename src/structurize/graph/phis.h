/* SPDX-License-Identifier: MIT */

/* Finds the phis that carry values to where a structured function needs them.
 *
 * A variable is written at the end of some nodes and read at the start of
 * others. Its values are the caller's numbers, from 1 up to LF_NEW_PHI. What is
 * written may also have bits above that one.
 */

#ifndef LF_STRUCTURIZE_GRAPH_PHIS_H
#define LF_STRUCTURIZE_GRAPH_PHIS_H

#include "structurize/graph/flow.h"

#define LF_UNDEFINED 0u
#define LF_NEW_PHI   0x40000000u /* with the phi's index */

enum lf_lifetime {
   /* A result of the input: written once, and needed where that dominated. */
   LF_LIFETIME_RESULT,
   /* A selector, or a phi of the input: needed only until the next block runs. */
   LF_LIFETIME_EDGE,
};

struct lf_variable {
   enum lf_lifetime lifetime;
   uint32_t reader; /* for a phi of the input, its block. Otherwise LF_NONE */
};

struct lf_accesses {
   lf_u32_vec variable, node, value;
   struct lf_buckets by_variable;
};

/* It has an operand for each of its node's predecessors. */
struct lf_phi {
   uint32_t node, first_operand;
};

struct lf_phis {
   struct lf_context *ctx;
   const struct lf_flow *flow;
   bool has_budget;

   LF_VEC(struct lf_variable) variables;
   struct lf_accesses writes, reads;

   /* Those of the variable that was solved last. */
   LF_VEC(struct lf_phi) placed;
   lf_u32_vec operands;

   struct lf_phi_walk *walk;
};

uint32_t lf_phis_variable(struct lf_phis *phis, enum lf_lifetime lifetime, uint32_t reader);

/* Each variable's writes must come in the order of their nodes. */
void lf_phis_write(struct lf_phis *phis, uint32_t variable, uint32_t node, uint32_t value);

/* Returns its index among the reads. */
uint32_t lf_phis_read(struct lf_phis *phis, uint32_t variable, uint32_t node);

/* Once all accesses are known: gives the variable's reads their values. Returns
 * false if there is a budget, and its phis would overrun that.
 */
bool lf_phis_solve(struct lf_phis *phis, uint32_t variable);

#define lf_foreach_access(index, accesses, variable)                     \
   for (uint32_t at_ = (accesses)->by_variable.first[variable], (index); \
        at_ < (accesses)->by_variable.first[(variable) + 1] &&           \
        ((index) = (accesses)->by_variable.items[at_], true);            \
        at_++)

#endif
