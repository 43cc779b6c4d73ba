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
 * one with an operand for each block. So a variable has a budget in proportion
 * to its reads and writes, and one that overruns it goes through an OpVariable.
 */

#include "spirv/ssa.h"

#define STEPS_PER_ACCESS 128
#define MAX_PHI_PARENTS  ((UINT16_MAX - 3) / 2)

/* Ids are below both of these. */
#define PROMISE 0x80000000u /* with the number of a read */
#define NEW_PHI 0x40000000u /* with the number of a phi that has no id yet */
#define UNDEF   0u

struct variable {
   enum lf_spv_lifetime lifetime;
   uint32_t type, origin;
};

struct accesses {
   lf_u32_vec variable, node, value;
   struct lf_buckets by_variable;
};

/* An instruction to add: an OpVariable, OpPhi, OpLoad or OpStore. */
struct addition {
   SpvOp op;
   uint32_t type;
   uint32_t id;      /* of the result, or of the value stored */
   uint32_t operand; /* the pointer, or where a phi's values start in `operands` */
};

/* A value of whichever variable was last there. */
struct known {
   uint32_t variable, value;
};

struct lf_spv_ssa {
   struct lf_context *ctx;
   struct lf_spv_rewriter *rewriter;
   const struct lf_spv_layout *layout;

   LF_VEC(struct variable) variables;
   struct accesses writes, reads;

   LF_VEC(struct addition) additions;
   lf_u32_vec places; /* of each addition */
   lf_u32_vec operands;
   struct lf_buckets by_place;

   /* The walk for one variable. */
   uint32_t variable;
   int64_t budget;
   struct known *at_start, *at_end; /* by node */
   lf_u32_vec path;
};

/* Where in a node an addition goes. Phis and variables must come first. */
enum {
   AT_TOP,
   AT_START,
   AT_END,
   NUM_PLACES,
};

struct lf_spv_ssa *
lf_spv_ssa_create(struct lf_context *ctx, struct lf_spv_rewriter *rewriter,
                  const struct lf_spv_layout *layout)
{
   struct lf_spv_ssa *ssa = lf_new(ctx, struct lf_spv_ssa, 1);
   ssa->ctx = ctx;
   ssa->rewriter = rewriter;
   ssa->layout = layout;
   ssa->at_start = lf_new(ctx, struct known, layout->nodes.count);
   ssa->at_end = lf_new(ctx, struct known, layout->nodes.count);
   for (uint32_t n = 0; n < layout->nodes.count; n++)
      ssa->at_start[n].variable = ssa->at_end[n].variable = LF_NONE;
   return ssa;
}

uint32_t
lf_spv_ssa_variable(struct lf_spv_ssa *ssa, enum lf_spv_lifetime lifetime, uint32_t type,
                    uint32_t origin)
{
   lf_push(ssa->ctx, &ssa->variables, (struct variable){lifetime, type, origin});
   return ssa->variables.count - 1;
}

static void
add_access(struct lf_context *ctx, struct accesses *list, uint32_t variable, uint32_t node,
           uint32_t value)
{
   lf_push(ctx, &list->variable, variable);
   lf_push(ctx, &list->node, node);
   lf_push(ctx, &list->value, value);
}

void
lf_spv_ssa_write(struct lf_spv_ssa *ssa, uint32_t variable, uint32_t node, uint32_t value)
{
   add_access(ssa->ctx, &ssa->writes, variable, node, value);
}

uint32_t
lf_spv_ssa_read(struct lf_spv_ssa *ssa, uint32_t variable, uint32_t node)
{
   add_access(ssa->ctx, &ssa->reads, variable, node, UNDEF);
   return PROMISE | (ssa->reads.node.count - 1);
}

uint32_t
lf_spv_ssa_id(const struct lf_spv_ssa *ssa, uint32_t value)
{
   while (value & PROMISE)
      value = ssa->reads.value.data[value & ~PROMISE];
   return value;
}

static void
add(struct lf_spv_ssa *ssa, uint32_t node, uint32_t place, struct addition addition)
{
   lf_push(ssa->ctx, &ssa->additions, addition);
   lf_push(ssa->ctx, &ssa->places, node * NUM_PLACES + place);
}

/* Whether any of the nodes from `first` to `last` writes the variable. */
static bool
is_written_in(const struct lf_spv_ssa *ssa, uint32_t first, uint32_t last)
{
   const struct lf_buckets *writes = &ssa->writes.by_variable;
   uint32_t low = writes->first[ssa->variable], high = writes->first[ssa->variable + 1];

   while (low < high) {
      const uint32_t middle = low + (high - low) / 2;
      const uint32_t node = ssa->writes.node.data[writes->items[middle]];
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
value_made_in(const struct lf_spv_ssa *ssa, uint32_t n)
{
   const struct lf_spv_node *node = &ssa->layout->nodes.data[n];
   if (ssa->at_end[n].variable == ssa->variable)
      return ssa->at_end[n].value;

   const bool is_on_an_edge = ssa->variables.data[ssa->variable].lifetime != LF_SPV_RESULT;
   return node->dominator == LF_NONE || (is_on_an_edge && node->block != LF_NONE) ? UNDEF : LF_NONE;
}

static uint32_t
num_predecessors(const struct lf_spv_ssa *ssa, uint32_t node)
{
   return ssa->layout->predecessors.first[node + 1] - ssa->layout->predecessors.first[node];
}

/* Returns LF_NONE if the value at the node's start is the one at its dominator's end. */
static uint32_t
value_merged_at(struct lf_spv_ssa *ssa, uint32_t n)
{
   const struct variable *variable = &ssa->variables.data[ssa->variable];
   const struct lf_spv_node *node = &ssa->layout->nodes.data[n];

   if (n == 0)
      return UNDEF;
   if (num_predecessors(ssa, n) == 1)
      return LF_NONE;
   if (node->latch != LF_NONE ? !is_written_in(ssa, n, node->latch)
                              : !is_written_in(ssa, node->dominator + 1, n - 1))
      return LF_NONE;

   /* The loop's first block has run before anything else in the loop. So it needs
    * nothing that is made there, but for its own phis.
    */
   if (node->first_block != LF_NONE &&
       (variable->lifetime != LF_SPV_PHI ||
        ssa->rewriter->block_of[variable->origin] != node->first_block))
      return UNDEF;

   ssa->budget -= num_predecessors(ssa, n) > MAX_PHI_PARENTS ? INT32_MAX : num_predecessors(ssa, n);
   add(ssa, n, AT_TOP, (struct addition){.op = SpvOpPhi, .type = variable->type});
   return NEW_PHI | (ssa->additions.count - 1);
}

static uint32_t
value_at_start(struct lf_spv_ssa *ssa, uint32_t node)
{
   uint32_t value = LF_NONE;

   while (value == LF_NONE) {
      if (--ssa->budget < 0) {
         value = UNDEF;
      } else if (ssa->at_start[node].variable == ssa->variable) {
         value = ssa->at_start[node].value;
      } else {
         lf_push(ssa->ctx, &ssa->path, node);
         value = value_merged_at(ssa, node);
         node = ssa->layout->nodes.data[node].dominator;
         if (value == LF_NONE)
            value = value_made_in(ssa, node);
      }
   }

   while (ssa->path.count)
      ssa->at_start[lf_pop(&ssa->path)] = (struct known){ssa->variable, value};
   return value;
}

static void
fill_phi(struct lf_spv_ssa *ssa, uint32_t phi)
{
   const struct lf_buckets *predecessors = &ssa->layout->predecessors;
   const uint32_t node = ssa->places.data[phi] / NUM_PLACES;

   ssa->additions.data[phi].operand = ssa->operands.count;
   for (uint32_t i = predecessors->first[node]; i < predecessors->first[node + 1]; i++) {
      const uint32_t value = value_made_in(ssa, predecessors->items[i]);
      lf_push(ssa->ctx, &ssa->operands,
              value != LF_NONE ? value : value_at_start(ssa, predecessors->items[i]));
   }
}

static uint32_t
new_id(struct lf_spv_ssa *ssa, bool is_read)
{
   const struct variable *variable = &ssa->variables.data[ssa->variable];
   if (is_read && variable->lifetime == LF_SPV_PHI)
      return variable->origin;
   return lf_spv_id_like(ssa->rewriter, variable->origin);
}

static void
settle(struct lf_spv_ssa *ssa, uint32_t *value, bool is_read)
{
   if (*value == UNDEF) {
      *value = lf_spv_undef(&ssa->rewriter->builder, ssa->variables.data[ssa->variable].type);
   } else if ((*value & (PROMISE | NEW_PHI)) == NEW_PHI) {
      struct addition *phi = &ssa->additions.data[*value & ~NEW_PHI];
      if (!phi->id)
         phi->id = new_id(ssa, is_read);
      *value = phi->id;
   }
}

static bool
solve_with_phis(struct lf_spv_ssa *ssa)
{
   const struct lf_buckets *reads = &ssa->reads.by_variable, *writes = &ssa->writes.by_variable;
   const uint32_t v = ssa->variable;
   const uint32_t first_phi = ssa->additions.count, first_operand = ssa->operands.count;

   ssa->budget = (int64_t)STEPS_PER_ACCESS *
                 (reads->first[v + 1] - reads->first[v] + writes->first[v + 1] - writes->first[v]);

   for (uint32_t i = writes->first[v]; i < writes->first[v + 1]; i++) {
      const uint32_t write = writes->items[i];
      ssa->at_end[ssa->writes.node.data[write]] = (struct known){v, ssa->writes.value.data[write]};
   }
   for (uint32_t i = reads->first[v]; i < reads->first[v + 1]; i++) {
      const uint32_t read = reads->items[i];
      ssa->reads.value.data[read] = value_at_start(ssa, ssa->reads.node.data[read]);
   }
   for (uint32_t phi = first_phi; phi < ssa->additions.count && ssa->budget >= 0; phi++)
      fill_phi(ssa, phi);

   if (ssa->budget < 0) {
      ssa->additions.count = ssa->places.count = first_phi;
      ssa->operands.count = first_operand;
      return false;
   }

   for (uint32_t i = reads->first[v]; i < reads->first[v + 1]; i++)
      settle(ssa, &ssa->reads.value.data[reads->items[i]], true);
   for (uint32_t i = first_operand; i < ssa->operands.count; i++)
      settle(ssa, &ssa->operands.data[i], false);
   return true;
}

static void
solve_with_memory(struct lf_spv_ssa *ssa)
{
   const struct lf_buckets *reads = &ssa->reads.by_variable, *writes = &ssa->writes.by_variable;
   const uint32_t v = ssa->variable, type = ssa->variables.data[v].type;
   const uint32_t pointer = lf_spv_id_for_variable(ssa->rewriter, type);
   const uint32_t pointer_type =
      lf_spv_pointer_type(&ssa->rewriter->builder, SpvStorageClassFunction, type);

   add(ssa, 0, AT_TOP,
       (struct addition){SpvOpVariable, pointer_type, pointer, SpvStorageClassFunction});

   for (uint32_t i = writes->first[v]; i < writes->first[v + 1]; i++) {
      const uint32_t write = writes->items[i];
      add(ssa, ssa->writes.node.data[write], AT_END,
          (struct addition){SpvOpStore, type, ssa->writes.value.data[write], pointer});
   }
   for (uint32_t i = reads->first[v]; i < reads->first[v + 1]; i++) {
      const uint32_t read = reads->items[i];
      ssa->reads.value.data[read] = new_id(ssa, true);
      add(ssa, ssa->reads.node.data[read], AT_START,
          (struct addition){SpvOpLoad, type, ssa->reads.value.data[read], pointer});
   }
}

static void
group_accesses(struct lf_spv_ssa *ssa, struct accesses *list)
{
   list->by_variable = lf_buckets_create(ssa->ctx, NULL, list->variable.count, list->variable.data,
                                         ssa->variables.count);
}

void
lf_spv_ssa_solve(struct lf_spv_ssa *ssa)
{
   group_accesses(ssa, &ssa->writes);
   group_accesses(ssa, &ssa->reads);

   for (ssa->variable = 0; ssa->variable < ssa->variables.count; ssa->variable++) {
      if (!solve_with_phis(ssa))
         solve_with_memory(ssa);
   }

   ssa->by_place = lf_buckets_create(ssa->ctx, NULL, ssa->places.count, ssa->places.data,
                                     ssa->layout->nodes.count * NUM_PLACES);
}

static void
emit_phi(const struct lf_spv_ssa *ssa, const struct addition *phi, uint32_t node,
         const uint32_t *labels)
{
   struct lf_spv_builder *b = &ssa->rewriter->builder;
   lf_u32_vec *code = &b->sections[LF_SPV_CODE];
   const uint32_t start = code->count;
   const uint32_t *from = ssa->layout->predecessors.items + ssa->layout->predecessors.first[node];

   lf_spv_write(b->ctx, code, SpvOpPhi, LF_WORDS(phi->type, phi->id));
   for (uint32_t i = 0; i < num_predecessors(ssa, node); i++) {
      const uint32_t value = lf_spv_ssa_id(ssa, ssa->operands.data[phi->operand + i]);
      lf_spv_extend(b->ctx, code, start, LF_WORDS(value, labels[from[i]]));
   }
}

static void
emit_places(const struct lf_spv_ssa *ssa, uint32_t node, uint32_t first, uint32_t end,
            const uint32_t *labels)
{
   struct lf_spv_builder *b = &ssa->rewriter->builder;
   const uint32_t *bounds = ssa->by_place.first + (size_t)node * NUM_PLACES;

   for (uint32_t i = bounds[first]; i < bounds[end]; i++) {
      const struct addition *a = &ssa->additions.data[ssa->by_place.items[i]];
      if (a->op == SpvOpPhi)
         emit_phi(ssa, a, node, labels);
      else if (a->op == SpvOpStore)
         lf_spv_add(b, LF_SPV_CODE, a->op, LF_WORDS(a->operand, lf_spv_ssa_id(ssa, a->id)));
      else
         lf_spv_add(b, LF_SPV_CODE, a->op, LF_WORDS(a->type, a->id, a->operand));
   }
}

void
lf_spv_ssa_emit_start(const struct lf_spv_ssa *ssa, uint32_t node, const uint32_t *labels)
{
   emit_places(ssa, node, AT_TOP, AT_END, labels);
}

void
lf_spv_ssa_emit_end(const struct lf_spv_ssa *ssa, uint32_t node)
{
   emit_places(ssa, node, AT_END, NUM_PLACES, NULL);
}
