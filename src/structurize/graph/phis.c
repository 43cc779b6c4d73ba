/* SPDX-License-Identifier: MIT */

/* Places phis on demand, walking backwards from each read (after Braun et al.,
 * "Simple and efficient construction of static single assignment form").
 *
 * The nodes between a merge and its dominator are consecutive, as are a loop's,
 * so one search of the writes tells whether a phi is needed or the walk can go
 * straight to the dominator. Where the input says that a value is dead the walk
 * stops with an undef, so no value is carried round a loop just because its
 * block moved.
 *
 * Phis can cost the square of the input: in a dispatch loop each value needs
 * one with an operand for each block. So a variable may have a budget in proportion
 * to its reads and writes.
 */

#include "structurize/graph/phis.h"

#include "structurize/graph/types.h"

#define STEPS_PER_ACCESS 128
#define MAX_OPERANDS     ((UINT16_MAX - 3) / 2) /* of an OpPhi */

/* A value of whichever variable was last there. */
struct known {
   uint32_t variable, value;
};

struct lf_phi_walk {
   uint32_t variable;
   int64_t budget;
   struct known *at_start, *at_end; /* by node */
   lf_u32_vec path;
};

uint32_t
lf_phis_variable(struct lf_phis *phis, enum lf_lifetime lifetime, uint32_t reader)
{
   lf_push(phis->ctx, &phis->variables, (struct lf_variable){lifetime, reader});
   return phis->variables.count - 1;
}

static void
add_access(struct lf_context *ctx, struct lf_accesses *list, uint32_t variable, uint32_t node,
           uint32_t value)
{
   lf_push(ctx, &list->variable, variable);
   lf_push(ctx, &list->node, node);
   lf_push(ctx, &list->value, value);
}

void
lf_phis_write(struct lf_phis *phis, uint32_t variable, uint32_t node, uint32_t value)
{
   add_access(phis->ctx, &phis->writes, variable, node, value);
}

uint32_t
lf_phis_read(struct lf_phis *phis, uint32_t variable, uint32_t node)
{
   add_access(phis->ctx, &phis->reads, variable, node, LF_UNDEFINED);
   return phis->reads.node.count - 1;
}

/* Whether any of the nodes from `first` to `last` writes the variable. */
static bool
is_written_in(const struct lf_phis *p, uint32_t first, uint32_t last)
{
   const struct lf_buckets *writes = &p->writes.by_variable;
   uint32_t low = writes->first[p->walk->variable], high = writes->first[p->walk->variable + 1];

   while (low < high) {
      const uint32_t middle = low + (high - low) / 2;
      const uint32_t node = p->writes.node.data[writes->items[middle]];
      if (node < first)
         low = middle + 1;
      else if (node > last)
         high = middle;
      else
         return true;
   }
   return false;
}

/* Returns LF_NONE if the value at the node's end is the one at its start. */
static uint32_t
value_made_in(const struct lf_phis *p, uint32_t n)
{
   const struct lf_flow_node *node = &p->flow->nodes.data[n];
   if (p->walk->at_end[n].variable == p->walk->variable)
      return p->walk->at_end[n].value;

   const bool is_on_an_edge = p->variables.data[p->walk->variable].lifetime == LF_LIFETIME_EDGE;
   return node->dominator == LF_NONE || (is_on_an_edge && node->has_block) ? LF_UNDEFINED : LF_NONE;
}

/* Returns LF_NONE if the value at the node's start is the one at its dominator's end. */
static uint32_t
value_merged_at(struct lf_phis *p, uint32_t n)
{
   const struct lf_flow_node *node = &p->flow->nodes.data[n];
   const uint32_t count = lf_flow_num_predecessors(p->flow, n);

   if (n == 0 || node->dominator == LF_NONE)
      return LF_UNDEFINED;
   if (count == 1)
      return LF_NONE;
   if (node->latch != LF_NONE ? !is_written_in(p, n, node->latch)
                              : !is_written_in(p, node->dominator + 1, n - 1))
      return LF_NONE;

   /* The loop's first block has run before anything else in the loop. So it needs
    * nothing that is made there, but for its own phis.
    */
   if (node->first_block != LF_NONE &&
       p->variables.data[p->walk->variable].reader != node->first_block)
      return LF_UNDEFINED;

   p->walk->budget -= count > MAX_OPERANDS ? INT32_MAX : count;
   lf_push(p->ctx, &p->placed, (struct lf_phi){n});
   return LF_NEW_PHI | (p->placed.count - 1);
}

static uint32_t
value_at_start(struct lf_phis *p, uint32_t node)
{
   struct lf_phi_walk *walk = p->walk;
   uint32_t value = LF_NONE;

   while (value == LF_NONE) {
      if (--walk->budget < 0) {
         value = LF_UNDEFINED;
      } else if (walk->at_start[node].variable == walk->variable) {
         value = walk->at_start[node].value;
      } else {
         lf_push(p->ctx, &walk->path, node);
         value = value_merged_at(p, node);
         node = p->flow->nodes.data[node].dominator;
         if (value == LF_NONE)
            value = value_made_in(p, node);
      }
   }

   while (walk->path.count)
      walk->at_start[lf_pop(&walk->path)] = (struct known){walk->variable, value};
   return value;
}

static void
fill_phi(struct lf_phis *p, uint32_t phi)
{
   const uint32_t node = p->placed.data[phi].node;

   p->placed.data[phi].first_operand = p->operands.count;
   for (uint32_t i = 0; i < lf_flow_num_predecessors(p->flow, node); i++) {
      const uint32_t from = lf_flow_predecessor(p->flow, node, i), value = value_made_in(p, from);
      lf_push(p->ctx, &p->operands, value != LF_NONE ? value : value_at_start(p, from));
   }
}

/* Returns how many the variable has. */
static uint32_t
count_accesses(struct lf_phis *p, struct lf_accesses *list, uint32_t variable)
{
   if (!list->by_variable.first)
      list->by_variable = lf_buckets_create(p->ctx, NULL, list->variable.count, list->variable.data,
                                            p->variables.count);
   return list->by_variable.first[variable + 1] - list->by_variable.first[variable];
}

static struct lf_phi_walk *
create_walk(struct lf_context *ctx, size_t num_nodes)
{
   struct lf_phi_walk *walk = lf_new(ctx, struct lf_phi_walk, 1);
   walk->at_start = lf_new(ctx, struct known, num_nodes);
   walk->at_end = lf_new(ctx, struct known, num_nodes);
   for (size_t n = 0; n < num_nodes; n++)
      walk->at_start[n].variable = walk->at_end[n].variable = LF_NONE;
   return walk;
}

bool
lf_phis_solve(struct lf_phis *p, uint32_t variable)
{
   if (!p->walk)
      p->walk = create_walk(p->ctx, p->flow->nodes.count);
   p->walk->variable = variable;
   p->walk->budget = (int64_t)STEPS_PER_ACCESS * (count_accesses(p, &p->reads, variable) +
                                                  count_accesses(p, &p->writes, variable));
   if (!p->has_budget)
      p->walk->budget = INT64_MAX;
   p->placed.count = p->operands.count = 0;

   lf_foreach_access(write, &p->writes, variable)
      p->walk->at_end[p->writes.node.data[write]] =
         (struct known){variable, p->writes.value.data[write]};
   lf_foreach_access(read, &p->reads, variable)
      p->reads.value.data[read] = value_at_start(p, p->reads.node.data[read]);
   for (uint32_t phi = 0; phi < p->placed.count && p->walk->budget >= 0; phi++)
      fill_phi(p, phi);

   if (!p->has_budget)
      lf_spend(p->ctx, INT64_MAX - p->walk->budget);
   return p->walk->budget >= 0;
}
