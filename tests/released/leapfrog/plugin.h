/* SPDX-License-Identifier: MIT */

/* The contract of a structurizer: a graph goes in, a plan comes out.
 *
 * A plugin is a shared object that defines `lf_plugin`. It needs this header
 * and nothing else. docs/plugins.md has a walk through one.
 */

#ifndef LEAPFROG_PLUGIN_H
#define LEAPFROG_PLUGIN_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Raised only by a change that would break a plugin. Without raising it, the
 * host may add flags, kinds of op, and fields at the end of its own structs.
 */
#define LF_PLUGIN_ABI 1

/* No block. */
#define LF_NONE UINT32_MAX

enum lf_block_flags {
   /* The block has a wave or quad operation, a derivative or a barrier. Two
    * lanes must run it together exactly when they are in the same iteration of
    * every loop that holds it.
    */
   LF_BLOCK_CONVERGENT = 1 << 0,

   /* Hints for the loop that the block heads. */
   LF_BLOCK_UNROLL = 1 << 1,
   LF_BLOCK_DONT_UNROLL = 1 << 2,

   /* Hints for the branch that ends the block. */
   LF_BLOCK_FLATTEN = 1 << 3,
   LF_BLOCK_DONT_FLATTEN = 1 << 4,
};

/* A function's control flow. Block 0 is the entry and reaches every block.
 *
 * The successors of block b are successors[first_edge[b]] up to, but without,
 * successors[first_edge[b + 1]], and are distinct. A block that has none leaves
 * the function.
 */
struct lf_graph {
   uint32_t num_blocks;
   const uint32_t *first_edge;
   const uint32_t *successors;
   const uint32_t *flags; /* enum lf_block_flags */
   const uint32_t *sizes; /* in instructions */
};

/* A plan is a tree, written out in order as a list of ops with operands a and
 * b. Operands that an op does not use are 0.
 *
 * Every block appears once. Running a block picks one of its successors, and
 * the ops from there must lead to that block. Selectors are 32-bit variables,
 * numbered from 0, that steer the way. They hold no value across a block: each
 * edge sets the ones that it will meet.
 */
enum lf_op_kind {
   /* Runs block a. */
   LF_OP_BLOCK = 0,
   /* Leaves the function the way that block a, which ran last, does. */
   LF_OP_LEAVE = 1,
   /* Sets selector a to b. */
   LF_OP_SET = 2,

   /* Each of these opens: ops... [ELSE ops...] END */
   LF_OP_IF = 3,       /* block a, which ran last, picked its successor number b */
   LF_OP_IF_EQUAL = 4, /* selector a == b */
   LF_OP_IF_BELOW = 5, /* selector a < b */
   LF_OP_ELSE = 6,

   /* Each of these opens: CASE ops... CASE ops... END
    * Cases rise by their operand a, and do not fall through.
    */
   LF_OP_SWITCH = 7, /* a case for each of block a's three or more successors */
   LF_OP_SELECT = 8, /* on selector a; the last case takes every other value too */
   LF_OP_CASE = 9,

   /* Opens: ops... END, which repeats. Block a, or LF_NONE, has the hints. */
   LF_OP_LOOP = 10,
   /* These act on the innermost loop, also from within a case. */
   LF_OP_BREAK = 11,
   LF_OP_CONTINUE = 12,

   LF_OP_END = 13,
};

struct lf_plan_writer {
   /* Appends an op to the plan. */
   void (*emit)(struct lf_plan_writer *writer, uint32_t kind, uint32_t a, uint32_t b);

   /* Refuses the graph. The message is copied, and the call returns. */
   void (*fail)(struct lf_plan_writer *writer, const char *message);
};

enum lf_plugin_flags {
   /* Plans are not held to LF_BLOCK_CONVERGENT, so they may change what wave
    * operations and derivatives give.
    */
   LF_PLUGIN_IGNORES_CONVERGENCE = 1 << 0,
};

struct lf_plugin {
   uint32_t abi;   /* LF_PLUGIN_ABI */
   uint32_t flags; /* enum lf_plugin_flags */

   /* May be called from several threads at once. */
   void (*structurize)(const struct lf_graph *graph, struct lf_plan_writer *writer);
};

extern __attribute__((visibility("default"))) const struct lf_plugin lf_plugin;

#ifdef __cplusplus
}
#endif

#endif
