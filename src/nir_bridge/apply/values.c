/* SPDX-License-Identifier: MIT */

/* Turns the phis that phis.c finds into instructions.
 *
 * nir_repair_ssa() and nir_lower_vars_to_ssa() cannot know that a selector rules
 * a path out. They would carry a value that one exit of a loop needs through
 * every iteration.
 */

#include "nir_bridge/apply/bridge.h"

uint32_t
lf_nir_variable(struct lf_nir_values *v, enum lf_lifetime lifetime, uint32_t reader,
                unsigned num_components, unsigned bit_size)
{
   lf_push(v->ctx, &v->variables, (struct lf_nir_variable){num_components, bit_size, LF_NONE});
   return lf_phis_variable(&v->phis, lifetime, reader);
}

void
lf_nir_write(struct lf_nir_values *v, uint32_t variable, uint32_t node, nir_def **value)
{
   v->variables.data[variable].node = node;
   v->variables.data[variable].value = value;
   lf_push(v->ctx, &v->written, value);
   lf_phis_write(&v->phis, variable, node, v->written.count);
}

void
lf_nir_read(struct lf_nir_values *v, uint32_t variable, uint32_t node, struct lf_nir_read read)
{
   if (v->variables.data[variable].node == node) {
      lf_push(v->ctx, &v->near_reads, read);
      lf_push(v->ctx, &v->near_values, v->variables.data[variable].value);
   } else {
      lf_push(v->ctx, &v->reads, read);
      lf_phis_read(&v->phis, variable, node);
   }
}

struct solver {
   struct lf_nir_values *values;
   const struct lf_nir_variable *variable;
   LF_VEC(nir_phi_instr *) phis;
   nir_def *undefined;
};

static nir_def *
definition_of(struct solver *s, uint32_t value)
{
   if (value & LF_NEW_PHI) {
      assert(s->phis.data);
      return &s->phis.data[value & ~LF_NEW_PHI]->def;
   }
   if (value != LF_UNDEFINED)
      return *s->values->written.data[value - 1];

   if (!s->undefined) {
      nir_builder b = nir_builder_at(nir_before_impl(s->values->impl));
      s->undefined = nir_undef(&b, s->variable->num_components, s->variable->bit_size);
   }
   return s->undefined;
}

static void
answer(struct lf_nir_read read, nir_def *value)
{
   if (read.source)
      nir_src_rewrite(read.source, value);
   else
      nir_def_rewrite_uses(read.load, value);
}

static void
solve(struct solver *s, uint32_t variable)
{
   struct lf_nir_values *v = s->values;
   struct lf_phis *p = &v->phis;

   lf_phis_solve(p, variable);
   s->variable = &v->variables.data[variable];
   s->undefined = NULL;
   s->phis.count = 0;

   for (uint32_t i = 0; i < p->placed.count; i++) {
      nir_phi_instr *phi = nir_phi_instr_create(v->impl->function->shader);
      nir_def_init(&phi->instr, &phi->def, s->variable->num_components, s->variable->bit_size);
      lf_push(v->ctx, &s->phis, phi);
   }
   for (uint32_t i = 0; i < p->placed.count; i++) {
      const struct lf_phi *phi = &p->placed.data[i];
      for (uint32_t k = 0; k < lf_flow_num_predecessors(&v->flow, phi->node); k++) {
         nir_phi_instr_add_src(s->phis.data[i],
                               v->nodes.data[lf_flow_predecessor(&v->flow, phi->node, k)],
                               definition_of(s, p->operands.data[phi->first_operand + k]));
      }
      nir_instr_insert(nir_before_block(v->nodes.data[phi->node]), &s->phis.data[i]->instr);
   }

   lf_foreach_access(read, &p->reads, variable)
      answer(v->reads.data[read], definition_of(s, p->reads.value.data[read]));
}

/* The results were added last and are solved first, since a phi's stores use them. */
void
lf_nir_solve(struct lf_nir_values *v)
{
   struct solver s = {v};

   for (uint32_t variable = v->variables.count; variable-- > 0;)
      solve(&s, variable);
   for (uint32_t i = 0; i < v->near_reads.count; i++)
      answer(v->near_reads.data[i], *v->near_values.data[i]);
   for (uint32_t i = 0; i < v->dead.count; i++)
      nir_instr_remove(v->dead.data[i]);
}
