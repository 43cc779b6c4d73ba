/* SPDX-License-Identifier: MIT */

/* The contract of a structurizer: it is given a function's control-flow graph,
 * and emits a plan that arranges the blocks in ifs, switches and loops.
 *
 * A plugin is a shared object that defines `lf_plugin`. It needs this header
 * and nothing else. docs/plugins.md has an example.
 */

#ifndef LEAPFROG_PLUGIN_H
#define LEAPFROG_PLUGIN_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* This number changes only if existing plugins would break. Under the same number,
 * Leapfrog may add flags, kinds of op, and fields at the end of the structs that it
 * passes to a plugin.
 */
#define LF_PLUGIN_ABI 1

/* Stands for no block, or for any other index or number that is absent. */
#define LF_NONE UINT32_MAX

enum lf_block_flags {
   /* The block has a wave or quad operation, a derivative or a barrier. Two
    * lanes must run it together exactly when they are in the same iteration of
    * every loop that contains the block.
    */
   LF_BLOCK_CONVERGENT = 1 << 0,

   /* Hints for the loop whose header is this block. */
   LF_BLOCK_UNROLL = 1 << 1,
   LF_BLOCK_DONT_UNROLL = 1 << 2,

   /* Hints for the branch that ends the block. */
   LF_BLOCK_FLATTEN = 1 << 3,
   LF_BLOCK_DONT_FLATTEN = 1 << 4,
};

/* A function's control flow. Block 0 is the entry, and every block is reachable
 * from it. An edge may lead back to block 0.
 *
 * The successors of block b are successors[first_edge[b]] up to, but not
 * including, successors[first_edge[b + 1]]. No successor is listed twice. A block
 * without successors leaves the function.
 */
struct lf_graph {
   uint32_t num_blocks;
   const uint32_t *first_edge;
   const uint32_t *successors;
   const uint32_t *flags; /* for each block: enum lf_block_flags */
   const uint32_t *sizes; /* for each block: its number of instructions */
};

/* A plan is a tree, written out in order as a list of ops with operands a and
 * b. Operands that an op does not use are 0.
 *
 * Every block appears once. Running a block picks one of its successors, and
 * the ops that follow must lead to that successor.
 *
 * Selectors are 32-bit variables, numbered from 0, in which a plan records where
 * to go next. A selector does not keep its value while a block runs. On the way
 * from one block to the next, the plan must set each selector that it tests.
 */
enum lf_op_kind {
   /* Runs block a. */
   LF_OP_BLOCK = 0,
   /* Returns or ends the invocation, as block a does. Block a must be the last that ran. */
   LF_OP_LEAVE = 1,
   /* Sets selector a to b. */
   LF_OP_SET = 2,

   /* Each of these starts an if, and is followed by: ops... [ELSE ops...] END */
   LF_OP_IF = 3,       /* block a, which ran last, picked its successor number b */
   LF_OP_IF_EQUAL = 4, /* selector a == b */
   LF_OP_IF_BELOW = 5, /* selector a < b */
   LF_OP_ELSE = 6,

   /* Each of these starts a switch, and is followed by: CASE ops... CASE ops... END
    * The cases are in ascending order of their operand a, and do not fall through.
    */
   LF_OP_SWITCH = 7, /* a case for each of block a's three or more successors */
   LF_OP_SELECT = 8, /* on selector a; the last case takes every other value too */
   LF_OP_CASE = 9,

   /* Starts a loop, and is followed by: ops... END
    * The loop repeats until it is left. It takes the hints of block a, unless a is LF_NONE.
    */
   LF_OP_LOOP = 10,
   /* These act on the innermost loop, also from within a case. */
   LF_OP_BREAK = 11,
   LF_OP_CONTINUE = 12,

   LF_OP_END = 13,

   /* Starts an if: block a, which ran last, picked a successor from number `b & 0xffff` to number
    * `b >> 16`. Those must be several of its successors, and not all.
    */
   LF_OP_IF_AMONG = 14,
};

struct lf_plan_writer {
   /* Appends an op to the plan. */
   void (*emit)(struct lf_plan_writer *writer, uint32_t kind, uint32_t a, uint32_t b);

   /* Reports that the plugin cannot handle the graph. This copies the message and returns. */
   void (*fail)(struct lf_plan_writer *writer, const char *message);
};

enum lf_plugin_flags {
   /* The verifier does not enforce LF_BLOCK_CONVERGENT, so the plugin's plans may
    * change the results of wave operations and derivatives.
    */
   LF_PLUGIN_IGNORES_CONVERGENCE = 1 << 0,

   /* The plugin always gets a switch as one block with all its successors. Without
    * this flag, the driver presents a switch as a chain of two-way branches, so that
    * no block has more than two successors.
    */
   LF_PLUGIN_TAKES_SWITCHES = 1 << 1,
};

struct lf_plugin {
   uint32_t abi;   /* LF_PLUGIN_ABI */
   uint32_t flags; /* enum lf_plugin_flags */

   /* May be called from several threads at once. */
   void (*structurize)(const struct lf_graph *graph, struct lf_plan_writer *writer);
};

#ifdef _WIN32
extern const struct lf_plugin lf_plugin;
#else
extern __attribute__((visibility("default"))) const struct lf_plugin lf_plugin;
#endif

#ifdef __cplusplus
}
#endif

#endif
