/* SPDX-License-Identifier: MIT */

#include "spirv/apply/share.h"

/* Of the phis that take a value, so many are tried. */
#define MAX_TRIES 16

/* A phi that takes some value, in a list of them from the last. */
struct use {
   struct lf_spv_new_phi *phi;
   uint32_t before; /* a place in `uses`, plus one */
};

struct sharer {
   struct lf_context *ctx;
   uint32_t *same_as, *last_use; /* by id */
   LF_VEC(struct use) uses;
};

static bool
join(struct lf_spv_new_phi *phi, struct lf_spv_new_phi *other)
{
   if (phi->type != other->type || phi->decorations != other->decorations)
      return false;

   for (uint32_t i = 0; i < phi->count; i++) {
      const uint32_t a = phi->operands[i], b = other->operands[i];
      if (a != b && a != phi->undefined && b != other->undefined)
         return false;
   }
   for (uint32_t i = 0; i < phi->count; i++) {
      if (other->operands[i] == other->undefined)
         other->operands[i] = phi->operands[i];
   }
   phi->same_as = other->id;
   return true;
}

static bool
join_by_value(struct sharer *s, struct lf_spv_new_phi *phi, uint32_t value)
{
   uint32_t at = s->last_use[value];

   assert(!at || s->uses.data);
   for (uint32_t tries = 0; at && tries < MAX_TRIES; tries++) {
      const struct use *use = &s->uses.data[at - 1];
      if (use->phi->node != phi->node)
         break;
      if (join(phi, use->phi))
         return true;
      at = use->before;
   }
   return false;
}

static void
share(struct sharer *s, struct lf_spv_new_phi *phi)
{
   for (uint32_t i = 0, tries = 0; i < phi->count && tries < MAX_TRIES; i++) {
      if (phi->operands[i] == phi->undefined)
         continue;
      if (join_by_value(s, phi, phi->operands[i])) {
         s->same_as[phi->id] = phi->same_as;
         return;
      }
      tries++;
   }

   for (uint32_t i = 0; i < phi->count; i++) {
      lf_push(s->ctx, &s->uses, (struct use){phi, s->last_use[phi->operands[i]]});
      s->last_use[phi->operands[i]] = s->uses.count;
   }
}

/* Returns whether every operand is defined. */
static bool
update_operands(const struct sharer *s, struct lf_spv_new_phi *phi)
{
   bool is_whole = true;

   for (uint32_t i = 0; i < phi->count; i++) {
      if (s->same_as[phi->operands[i]])
         phi->operands[i] = s->same_as[phi->operands[i]];
      is_whole &= phi->operands[i] != phi->undefined;
   }
   return is_whole;
}

void
lf_spv_share_phis(struct lf_context *ctx, struct lf_spv_new_phi *phis, uint32_t count,
                  uint32_t bound)
{
   struct sharer s = {ctx, lf_new(ctx, uint32_t, bound), lf_new(ctx, uint32_t, bound)};
   LF_VEC(struct lf_spv_new_phi *) partial = {0};

   for (uint32_t i = 0; i < count; i++) {
      if (update_operands(&s, &phis[i]))
         share(&s, &phis[i]);
      else
         lf_push(ctx, &partial, &phis[i]);

      if (i + 1 < count && phis[i + 1].node == phis[i].node)
         continue;
      for (uint32_t k = 0; k < partial.count; k++)
         share(&s, partial.data[k]);
      partial.count = 0;
   }
}
