/* SPDX-License-Identifier: MIT */

#ifndef LF_NIR_BRIDGE_BRIDGE_H
#define LF_NIR_BRIDGE_BRIDGE_H

#include "nir_builder.h"

#include "structurize/graph/phis.h"
#include "structurize/plan/plan.h"

struct lf_nir_function {
   nir_function_impl *impl;
   struct lf_graph graph;
   uint32_t *flags; /* the graph's */
   struct lf_source source;
   nir_block **blocks;

   LF_VEC(nir_deref_instr *) locals; /* each deref of a whole local variable */
   bool has_demote;
};

/* Where a value is kept until its variable is solved. */
struct lf_nir_write {
   uint32_t variable;
   nir_def **value;
};

/* It is of one source, or stands for every use of a load. */
struct lf_nir_read {
   nir_src *source;
   nir_def *load;
};

struct lf_nir_variable {
   uint8_t num_components, bit_size;

   /* Its last write so far. */
   uint32_t node;
   nir_def **value;
};

/* The variables of phis.h, and the structured function's blocks as its nodes. */
struct lf_nir_values {
   struct lf_context *ctx;
   nir_function_impl *impl;
   nir_builder b;
   struct lf_flow flow;
   LF_VEC(nir_block *) nodes;

   struct lf_phis phis;
   LF_VEC(struct lf_nir_variable) variables;
   LF_VEC(nir_def **) written; /* by value, less one */
   LF_VEC(struct lf_nir_read) reads;

   /* The reads whose own node has written their variable, with what it wrote. */
   LF_VEC(struct lf_nir_read) near_reads;
   LF_VEC(nir_def **) near_values;

   LF_VEC(nir_instr *) dead;
};

/* The input's phis, each with the variable of the same number. */
struct lf_nir_phis {
   LF_VEC(nir_def *) loads;
   LF_VEC(struct lf_nir_write) writes;
   struct lf_buckets loads_by_block, writes_by_block;
   uint32_t *repeats; /* as in struct lf_source */
};

static inline const nir_jump_instr *
lf_nir_jump(nir_block *block)
{
   return nir_instr_as_jump(nir_block_last_instr(block));
}

/* Successor 0 of a conditional block is the one taken when its condition holds. */
struct lf_nir_function lf_nir_read_graph(struct lf_context *ctx, nir_function_impl *impl);

/* The comparison of a switch's 32-bit value with a case's only constant, or NULL. */
nir_alu_instr *lf_nir_case_test(nir_def *condition);

/* Adds the controls and declared loops that the jumps hold. */
void lf_nir_read_hints(struct lf_context *ctx, struct lf_nir_function *function);

/* This makes the first of the variables. */
struct lf_nir_phis lf_nir_read_phis(struct lf_nir_values *values,
                                    const struct lf_nir_function *function);

/* Moves the function's instructions into the ifs and loops of the plan. Returns
 * whether the flow has ways that the graph has not.
 */
bool lf_nir_rebuild(struct lf_nir_values *values, const struct lf_nir_function *function,
                    const struct lf_nir_phis *phis, const struct lf_plan *plan);

/* Makes a variable of each result that no longer dominates its uses. */
void lf_nir_repair(struct lf_nir_values *values);

/* Once the variables are solved. */
void lf_nir_share_phis(const struct lf_nir_values *values);

/* nodes.c */

void lf_nir_begin_flow(struct lf_nir_values *values);
nir_if *lf_nir_push_if(struct lf_nir_values *values, nir_def *condition);
void lf_nir_push_else(struct lf_nir_values *values);
void lf_nir_pop_if(struct lf_nir_values *values);
nir_loop *lf_nir_push_loop(struct lf_nir_values *values, const struct lf_op *first);
void lf_nir_pop_loop(struct lf_nir_values *values);
void lf_nir_end_flow(struct lf_nir_values *values);

static inline uint32_t
lf_nir_node(const struct lf_nir_values *values)
{
   return values->nodes.count - 1;
}

/* values.c */

uint32_t lf_nir_variable(struct lf_nir_values *values, enum lf_lifetime lifetime, uint32_t reader,
                         unsigned num_components, unsigned bit_size);

/* A variable's accesses must come in the order of the code. */
void lf_nir_write(struct lf_nir_values *values, uint32_t variable, uint32_t node, nir_def **value);
void lf_nir_read(struct lf_nir_values *values, uint32_t variable, uint32_t node,
                 struct lf_nir_read read);

/* Gives every read its value. */
void lf_nir_solve(struct lf_nir_values *values);

/* The two halves of a pass. A plan is made between them, for function.graph and function.source. */
struct lf_nir_pass {
   struct lf_nir_function function;
   struct lf_nir_values values;
   struct lf_nir_phis phis;
};

/* Changes nothing but the numbers of blocks and variables. The pass must not move afterwards. */
void lf_nir_read_function(struct lf_context *ctx, struct lf_nir_pass *pass,
                          nir_function_impl *impl);

void lf_nir_apply_plan(struct lf_nir_pass *pass, const struct lf_plan *plan);

#endif
