/* SPDX-License-Identifier: MIT */

/* Finds what waterfall loops need. Such a loop serves a wave a few lanes at a time:
 *
 *    for (;;)
 *       if (WaveReadLaneFirst(key) == key)      picks the lanes of this round
 *          return WaveActiveSum(value);         is meant for those lanes alone
 *
 * Two things are found.
 *
 * A wave operation *steers* a loop if its result may decide when a lane leaves. Helper
 * lanes must take part in those, or a loop in which only helpers are left would not end.
 *
 * An exit is *ambiguous* if lanes are picked for it, and a wave operation follows. DXC marks
 * one that is before a `break` as part of the loop, but not one before a `return`. So the
 * loop above has the same DXIL as one that is followed by a sum over the whole wave. DXC often
 * peels the first round, so that the exit's code is also reached from before the loop:
 *
 *    peeled: pick ──▶ loop: pick ──┐
 *              │        ▲────┘     ▼
 *              └───────────────▶ exit: WaveActiveSum(value)
 */

#include "dxil/shader/waterfall.h"

#include "structurize/graph/loops.h"

struct analysis {
   struct lf_context *ctx;
   const struct lf_ir_module *m;
   const struct lf_ir_body *body;
   lf_call_classifier classify;
   void *data;

   /* The graph has only the reachable blocks, which it calls nodes. */
   const uint32_t *blocks; /* by node */
   struct lf_graph graph;
   struct lf_loops loops;
};

#define foreach_instruction(instruction, a, node)                          \
   for (const struct lf_ir_instruction *(instruction) = first_of(a, node); \
        (instruction) <= last_of(a, node); (instruction)++)

static const struct lf_ir_instruction *
first_of(const struct analysis *a, uint32_t node)
{
   return &a->body->instructions.data[a->body->blocks.data[a->blocks[node]].first_instruction];
}

static const struct lf_ir_instruction *
last_of(const struct analysis *a, uint32_t node)
{
   return first_of(a, node) + a->body->blocks.data[a->blocks[node]].num_instructions - 1;
}

/* The header of the innermost loop that holds the node, or LF_NONE. */
static uint32_t
loop_of(const struct analysis *a, uint32_t node)
{
   return a->loops.is_header[node] ? node : a->loops.outer[node];
}

static bool
holds(const struct analysis *a, uint32_t header, uint32_t node)
{
   for (node = loop_of(a, node); node != LF_NONE && node != header; node = a->loops.outer[node])
      lf_spend(a->ctx, 1);
   return node == header;
}

/* The place of an instruction's operand among the body's values, or LF_NONE. */
static uint32_t
local_operand(const struct analysis *a, const struct lf_ir_instruction *user, uint32_t i)
{
   const uint32_t place = user->operands[i] - a->m->values.count;
   const bool is_block = user->opcode == LF_IR_PHI && i % 2;
   return !is_block && place < a->body->num_values ? place : LF_NONE;
}

static enum lf_call_kind
kind_of(const struct analysis *a, const struct lf_ir_instruction *instruction)
{
   return instruction->opcode == LF_IR_CALL ? a->classify(a->data, instruction) : LF_CALL_PLAIN;
}

static void
build_graph(struct analysis *a, const lf_u32_vec *post_order)
{
   const uint32_t count = post_order->count;
   uint32_t *blocks = lf_new(a->ctx, uint32_t, count);
   uint32_t *nodes = lf_new(a->ctx, uint32_t, a->body->blocks.count);
   uint32_t *listed_by = lf_new_unset(a->ctx, count);
   struct lf_graph_builder builder = {.ctx = a->ctx};

   for (uint32_t node = 0; node < count; node++) {
      blocks[node] = post_order->data[count - 1 - node];
      nodes[blocks[node]] = node;
   }
   for (uint32_t node = 0; node < count; node++) {
      const struct lf_ir_block *block = &a->body->blocks.data[blocks[node]];
      lf_graph_add_block(&builder, 0, 0);
      for (uint32_t i = 0; i < block->num_targets; i++) {
         const uint32_t next = nodes[a->body->targets.data[block->first_target + i]];
         if (listed_by[next] != node)
            lf_graph_add_edge(&builder, next);
         listed_by[next] = node;
      }
   }
   a->blocks = blocks;
   a->graph = lf_graph_finish(&builder);
   a->loops = lf_find_loops(a->ctx, &a->graph);
}

/* Follows operands back from whatever in a loop may decide a branch: a branch itself, and
 * what goes into a variable or to another function.
 */
static bool *
find_steering(const struct analysis *a)
{
   const struct lf_ir_instruction **makers =
      lf_new(a->ctx, const struct lf_ir_instruction *, a->body->num_values);
   bool *steers = lf_new(a->ctx, bool, a->body->num_values);
   LF_VEC(const struct lf_ir_instruction *) pending = {0};

   for (uint32_t node = 0; node < a->graph.num_blocks; node++) {
      if (loop_of(a, node) == LF_NONE)
         continue;
      foreach_instruction(instruction, a, node)
      {
         if (instruction->result != LF_IR_NO_RESULT)
            makers[instruction->result - a->m->values.count] = instruction;
         if (instruction->opcode >= LF_IR_BRANCH || instruction->opcode == LF_IR_STORE ||
             kind_of(a, instruction) == LF_CALL_FUNCTION)
            lf_push(a->ctx, &pending, instruction);
      }
   }

   while (pending.count) {
      const struct lf_ir_instruction *user = lf_pop(&pending);
      for (uint32_t i = 0; i < user->num_operands; i++) {
         const uint32_t value = local_operand(a, user, i);
         if (value != LF_NONE && makers[value] && !steers[value]) {
            steers[value] = true;
            lf_push(a->ctx, &pending, makers[value]);
         }
      }
   }
   return steers;
}

/* For each node, whether its branch depends on lanes that were picked in the same round. */
static bool *
find_picking_branches(const struct analysis *a)
{
   uint32_t *picked_in = lf_new_unset(a->ctx, a->body->num_values); /* a level, by value */
   bool *picks = lf_new(a->ctx, bool, a->graph.num_blocks);

   for (uint32_t node = 0; node < a->graph.num_blocks; node++) {
      const uint32_t level = LF_MIN(loop_of(a, node), a->graph.num_blocks);
      foreach_instruction(instruction, a, node)
      {
         const enum lf_call_kind kind = kind_of(a, instruction);
         bool depends = kind == LF_CALL_PICKS_LANES;

         /* A vote is the same in all lanes, whatever it is made from. */
         for (uint32_t i = 0; i < instruction->num_operands && kind != LF_CALL_WAVE; i++) {
            const uint32_t value = local_operand(a, instruction, i);
            depends |= value != LF_NONE && picked_in[value] == level;
         }
         if (depends && instruction->result != LF_IR_NO_RESULT)
            picked_in[instruction->result - a->m->values.count] = level;
         picks[node] = depends;
      }
   }
   return picks;
}

/* The loop that one of a branch's two sides leads straight into, or LF_NONE. */
static uint32_t
loop_behind(const struct analysis *a, uint32_t branch)
{
   if (lf_num_successors(&a->graph, branch) != 2)
      return LF_NONE;

   lf_foreach_edge(edge, &a->graph, branch) {
      uint32_t node = a->graph.successors[edge];
      if (!a->loops.is_header[node] && lf_num_successors(&a->graph, node) == 1)
         node = a->graph.successors[a->graph.first_edge[node]];
      if (node > branch && a->loops.is_header[node] && !holds(a, node, branch))
         return node;
   }
   return LF_NONE;
}

/* What the edges into a node have shown so far. */
struct arrivals {
   uint32_t loop;     /* that the first one comes from */
   uint32_t exit;     /* the node that starts the code it comes from, or LF_NONE for the loop */
   uint32_t peeled;   /* the node of that loop's first round, if lanes may come from there */
   uint32_t count;    /* of those that come from the same loop */
   bool are_picked;   /* one has lanes that the loop picked */
   bool are_mixed;    /* they come by different exits */
   bool meets_peeled; /* one comes straight from the first round */
};

static void
arrive(struct arrivals *at, struct arrivals by)
{
   if (!at->count)
      *at = (struct arrivals){by.loop, by.exit, LF_NONE};
   if (by.loop != at->loop)
      return;

   at->count++;
   at->peeled = LF_MIN(at->peeled, by.peeled);
   at->are_picked |= by.are_picked;
   at->are_mixed |= by.exit != at->exit;
   at->meets_peeled |= by.meets_peeled;
}

/* Notes the node if it has a wave operation. Returns whether the exit's code may go on after it. */
static bool
add_exit(const struct analysis *a, uint32_t node, const struct arrivals *at,
         struct lf_waterfalls *out)
{
   const struct lf_ir_instruction *last_wave = NULL;
   bool goes_on = true;

   foreach_instruction(instruction, a, node)
   {
      const enum lf_call_kind kind = kind_of(a, instruction);
      goes_on &= kind != LF_CALL_BARRIER && kind != LF_CALL_FUNCTION;
      if (goes_on && (kind == LF_CALL_WAVE || kind == LF_CALL_PICKS_LANES))
         last_wave = instruction;
   }
   if (last_wave) {
      lf_push(a->ctx, &out->exits,
              (struct lf_ambiguous_exit){a->blocks[at->loop],
                                         at->peeled == LF_NONE ? LF_NONE : a->blocks[at->peeled],
                                         a->blocks[node], last_wave});
   }
   return goes_on;
}

/* An exit's code is taken to end at a barrier, a call or a loop, or where it joins code that lanes
 * reach without taking that exit.
 */
static void
find_ambiguous_exits(const struct analysis *a, struct lf_waterfalls *out)
{
   const bool *picks = find_picking_branches(a);
   struct arrivals *arrivals = lf_new(a->ctx, struct arrivals, a->graph.num_blocks);
   uint32_t *num_parents = lf_new(a->ctx, uint32_t, a->graph.num_blocks);

   for (uint32_t edge = 0; edge < lf_num_edges(&a->graph); edge++)
      num_parents[a->graph.successors[edge]]++;

   for (uint32_t node = 0; node < a->graph.num_blocks; node++) {
      const struct arrivals *own = &arrivals[node];
      const bool is_exit = own->are_picked && own->count == num_parents[node] &&
                           (!own->are_mixed || own->meets_peeled);
      const uint32_t exit = own->exit == LF_NONE || own->meets_peeled ? node : own->exit;
      const bool goes_on = is_exit && add_exit(a, node, own, out);
      const uint32_t loop = loop_of(a, node), behind = picks[node] ? loop_behind(a, node) : LF_NONE;

      lf_foreach_edge(edge, &a->graph, node) {
         const uint32_t next = a->graph.successors[edge];
         struct arrivals *at = &arrivals[next];

         if (loop != LF_NONE && !a->loops.is_irreducible[loop] && !holds(a, loop, next))
            arrive(at, (struct arrivals){loop, LF_NONE, LF_NONE, .are_picked = picks[node]});
         else if (behind != LF_NONE)
            arrive(at, (struct arrivals){behind, LF_NONE, node, .meets_peeled = true});
         else if (goes_on)
            arrive(at, (struct arrivals){own->loop, exit, own->peeled, .are_picked = true});
      }
   }
}

struct lf_waterfalls
lf_find_waterfalls(const struct lf_ir_module *m, const lf_u32_vec *post_order,
                   lf_call_classifier classify, void *data)
{
   struct analysis a = {m->ctx, m, m->body, classify, data};
   struct lf_waterfalls out = {0};

   assert(post_order->count && lf_top(post_order) == 0);
   build_graph(&a, post_order);
   out.is_in_loop = lf_new(m->ctx, bool, m->body->blocks.count);
   for (uint32_t node = 0; node < a.graph.num_blocks; node++)
      out.is_in_loop[a.blocks[node]] = loop_of(&a, node) != LF_NONE;
   out.steers = find_steering(&a);
   find_ambiguous_exits(&a, &out);
   return out;
}
