/* SPDX-License-Identifier: MIT */

/* Turns the phis that phis.c finds into instructions. A variable that would take
 * too many goes through an OpVariable. Some types can only go one of the two ways.
 */

#include "spirv/apply/ssa.h"

#include "spirv/apply/share.h"

#define PROMISE 0x80000000u /* with the number of a read */

struct variable {
   uint32_t type, origin;
   uint32_t undefined; /* once a phi has needed that */
};

/* An instruction to add: an OpVariable, OpPhi, OpLoad, OpStore, copy or conversion. */
struct addition {
   SpvOp op;
   uint32_t type;
   uint32_t id;       /* of the result, or of the value stored */
   uint32_t operand;  /* the pointer or the value, or where a phi's values start in `operands` */
   uint32_t variable; /* of a phi */
};

struct lf_spv_ssa {
   struct lf_context *ctx;
   struct lf_spv_rewriter *rewriter;
   const struct lf_spv_layout *layout;

   LF_VEC(struct variable) variables;
   struct lf_phis phis;

   LF_VEC(struct addition) additions;
   lf_u32_vec places; /* of each addition */
   lf_u32_vec operands;
   struct lf_buckets by_place;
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
   ssa->phis = (struct lf_phis){ctx, &layout->flow};
   return ssa;
}

uint32_t
lf_spv_ssa_variable(struct lf_spv_ssa *ssa, enum lf_lifetime lifetime, uint32_t type,
                    uint32_t origin)
{
   const bool is_phi = lifetime == LF_LIFETIME_EDGE && origin;
   lf_push(ssa->ctx, &ssa->variables, (struct variable){type, origin});
   return lf_phis_variable(&ssa->phis, lifetime,
                           is_phi ? ssa->rewriter->block_of[origin] : LF_NONE);
}

void
lf_spv_ssa_write(struct lf_spv_ssa *ssa, uint32_t variable, uint32_t node, uint32_t value)
{
   lf_phis_write(&ssa->phis, variable, node, value);
}

uint32_t
lf_spv_ssa_read(struct lf_spv_ssa *ssa, uint32_t variable, uint32_t node)
{
   return PROMISE | lf_phis_read(&ssa->phis, variable, node);
}

uint32_t
lf_spv_ssa_id(const struct lf_spv_ssa *ssa, uint32_t value)
{
   while (value & PROMISE)
      value = ssa->phis.reads.value.data[value & ~PROMISE];
   return value;
}

static void
add(struct lf_spv_ssa *ssa, uint32_t node, uint32_t place, struct addition addition)
{
   lf_push(ssa->ctx, &ssa->additions, addition);
   lf_push(ssa->ctx, &ssa->places, node * NUM_PLACES + place);
}

uint32_t
lf_spv_ssa_convert(struct lf_spv_ssa *ssa, uint32_t node, SpvOp op, uint32_t type, uint32_t value)
{
   const uint32_t id = lf_spv_id_like(ssa->rewriter, value);
   add(ssa, node, AT_END, (struct addition){op, type, id, value});
   return id;
}

static uint32_t
new_id(struct lf_spv_ssa *ssa, uint32_t v, bool is_read)
{
   if (is_read && ssa->phis.variables.data[v].reader != LF_NONE)
      return ssa->variables.data[v].origin;
   return lf_spv_id_like(ssa->rewriter, ssa->variables.data[v].origin);
}

/* The variable's phis are the last additions. */
static uint32_t
settle(struct lf_spv_ssa *ssa, uint32_t v, uint32_t value, bool is_read)
{
   if (value == LF_UNDEFINED) {
      const uint32_t type = ssa->variables.data[v].type;
      const bool is_pointer = lf_spv_traits(ssa->rewriter, type) & LF_SPV_LOGICAL_POINTER;
      return ssa->variables.data[v].undefined =
                lf_spv_global(&ssa->rewriter->builder, is_pointer ? SpvOpConstantNull : SpvOpUndef,
                              type, NULL, 0);
   }
   if ((value & (PROMISE | LF_NEW_PHI)) != LF_NEW_PHI)
      return value;

   struct addition *phi =
      &ssa->additions.data[ssa->additions.count - ssa->phis.placed.count + (value & ~LF_NEW_PHI)];
   if (!phi->id)
      phi->id = new_id(ssa, v, is_read);
   return phi->id;
}

static void
add_phis(struct lf_spv_ssa *ssa, uint32_t v)
{
   const struct lf_phis *p = &ssa->phis;

   for (uint32_t i = 0; i < p->placed.count; i++) {
      add(ssa, p->placed.data[i].node, AT_TOP,
          (struct addition){SpvOpPhi, ssa->variables.data[v].type, 0,
                            ssa->operands.count + p->placed.data[i].first_operand, v});
   }
   lf_foreach_access(read, &p->reads, v)
      p->reads.value.data[read] = settle(ssa, v, p->reads.value.data[read], true);
   for (uint32_t i = 0; i < p->operands.count; i++)
      lf_push(ssa->ctx, &ssa->operands, settle(ssa, v, p->operands.data[i], false));
}

static void
add_memory(struct lf_spv_ssa *ssa, uint32_t v)
{
   const struct lf_phis *p = &ssa->phis;
   const uint32_t type = ssa->variables.data[v].type;
   const uint32_t pointer = lf_spv_id_for_variable(ssa->rewriter, type);
   const uint32_t pointer_type =
      lf_spv_pointer_type(&ssa->rewriter->builder, SpvStorageClassFunction, type);

   add(ssa, 0, AT_TOP,
       (struct addition){SpvOpVariable, pointer_type, pointer, SpvStorageClassFunction});

   lf_foreach_access(write, &p->writes, v) {
      add(ssa, p->writes.node.data[write], AT_END,
          (struct addition){SpvOpStore, type, p->writes.value.data[write], pointer});
   }
   lf_foreach_access(read, &p->reads, v) {
      p->reads.value.data[read] = new_id(ssa, v, true);
      add(ssa, p->reads.node.data[read], AT_START,
          (struct addition){SpvOpLoad, type, p->reads.value.data[read], pointer});
   }
}

static void
sort_additions(struct lf_spv_ssa *ssa)
{
   ssa->by_place = lf_buckets_create(ssa->ctx, NULL, ssa->places.count, ssa->places.data,
                                     ssa->layout->nodes.count * NUM_PLACES);
}

/* A phi that another serves for becomes a copy of that. */
static void
share_phis(struct lf_spv_ssa *ssa)
{
   struct lf_context *scratch = lf_scratch_create(ssa->ctx);
   LF_VEC(struct lf_spv_new_phi) phis = {0};
   lf_u32_vec numbers = {0};
   bool has_undefined = false, has_moved = false;

   for (uint32_t i = 0; i < ssa->operands.count; i++)
      ssa->operands.data[i] = lf_spv_ssa_id(ssa, ssa->operands.data[i]);

   for (uint32_t i = 0; i < ssa->additions.count; i++) {
      const uint32_t number = ssa->by_place.items[i], node = ssa->places.data[number] / NUM_PLACES;
      const struct addition *a = &ssa->additions.data[number];
      if (a->op != SpvOpPhi || lf_spv_traits(ssa->rewriter, a->type))
         continue;

      const struct variable *variable = &ssa->variables.data[a->variable];
      has_undefined |= variable->undefined != 0;
      lf_push(scratch, &numbers, number);
      lf_push(scratch, &phis,
              (struct lf_spv_new_phi){a->id, node, a->type,
                                      ssa->rewriter->inherited[variable->origin],
                                      variable->undefined, ssa->operands.data + a->operand,
                                      lf_flow_num_predecessors(&ssa->layout->flow, node)});
   }
   if (has_undefined)
      lf_spv_share_phis(scratch, phis.data, phis.count, ssa->rewriter->builder.bound);

   for (uint32_t i = 0; i < phis.count; i++) {
      const struct lf_spv_new_phi *phi = &phis.data[i];
      if (!phi->same_as)
         continue;
      ssa->additions.data[numbers.data[i]] =
         (struct addition){SpvOpCopyObject, phi->type, phi->id, phi->same_as};
      ssa->places.data[numbers.data[i]] = phi->node * NUM_PLACES + AT_START;
      has_moved = true;
   }
   lf_scratch_free(scratch);

   if (has_moved)
      sort_additions(ssa);
}

void
lf_spv_ssa_solve(struct lf_spv_ssa *ssa)
{
   for (uint32_t v = 0; v < ssa->variables.count; v++) {
      const uint32_t traits = lf_spv_traits(ssa->rewriter, ssa->variables.data[v].type);

      /* Only the input's own phis are known to choose among pointers into one buffer. */
      const bool needs_memory = (traits & LF_SPV_LOGICAL_POINTER) &&
                                ssa->phis.variables.data[v].lifetime == LF_LIFETIME_RESULT;

      ssa->phis.has_budget = !(traits & LF_SPV_LAID_OUT);
      if (lf_phis_solve(&ssa->phis, v) && !needs_memory)
         add_phis(ssa, v);
      else
         add_memory(ssa, v);
   }

   sort_additions(ssa);
   share_phis(ssa);
}

static void
emit_phi(const struct lf_spv_ssa *ssa, const struct addition *phi, uint32_t node,
         const uint32_t *labels)
{
   struct lf_spv_builder *b = &ssa->rewriter->builder;
   lf_u32_vec *code = &b->sections[LF_SPV_CODE];
   const uint32_t start = code->count;
   const struct lf_flow *flow = &ssa->layout->flow;

   lf_spv_write(b->ctx, code, SpvOpPhi, LF_WORDS(phi->type, phi->id));
   for (uint32_t i = 0; i < lf_flow_num_predecessors(flow, node); i++) {
      const uint32_t value = ssa->operands.data[phi->operand + i];
      lf_spv_extend(b->ctx, code, start,
                    LF_WORDS(value, labels[lf_flow_predecessor(flow, node, i)]));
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
