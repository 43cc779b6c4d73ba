/* SPDX-License-Identifier: MIT */

/* Keeps a wave's accesses to memory in order.
 *
 * On the hardware each instruction is done for all lanes before the next, so lanes can exchange
 * data without a barrier, and compilers leave barriers out where that is enough. Invocations have
 * no such order. So they wait for one another between two accesses that may touch the same memory,
 * unless both are loads.
 *
 * Lanes that run apart can only wait where every one of the group comes exactly once:
 *
 *      [load]        on the spine
 *       /   \        <- a wait for the store goes here
 *   [store]  |
 *       \   /
 *      [load]        on the spine, and waits itself
 */

#include "rdna/analyze/program.h"

/* An access is to one of these, or to a range of addresses. */
enum {
   LDS,
   IMAGES,
   ANY_ADDRESS,
   MAX_AREAS = 32,
};

enum {
   IS_LOADED = 1 << 0,
   IS_STORED = 1 << 1,
};

struct range {
   uint64_t start, end;
};

struct orderer {
   struct lf_rdna_program *p;
   struct range ranges[MAX_AREAS];
   uint32_t num_areas;

   /* Only with lanes apart, by block. One on the spine has the accesses up to the next such. */
   bool *is_on_spine;
   uint8_t (*ahead)[MAX_AREAS];
   const struct lf_rdna_instr *parting; /* a branch on which waves may differ */
   const char *objection;
};

/* No host sees writes through a sampler, or to a table that has been turned into bindings. */
static bool
needs_no_order(const struct lf_rdna_program *p, const struct lf_rdna_step *step)
{
   const struct lf_rdna_use *use = step->use;
   const enum lf_rdna_kind kind = step->instr->op->kind;

   return !use || use->is_scratch || use->start == use->end || kind >= LF_IMAGE_SAMPLE ||
          (kind == LF_S_LOAD && p->resources.data[use->resource.resources.data[0]].has_descriptors);
}

static uint32_t
area_of(struct orderer *o, const struct lf_rdna_step *step)
{
   const enum lf_rdna_kind kind = step->instr->op->kind;

   if (kind >= LF_DS_LOAD && kind <= LF_DS_COUNT)
      return LDS;
   if (needs_no_order(o->p, step))
      return LF_NONE;
   if (lf_is_image(kind))
      return IMAGES;

   for (uint32_t i = ANY_ADDRESS; i < o->num_areas; i++) {
      if (o->ranges[i].start == step->use->start && o->ranges[i].end == step->use->end)
         return i;
   }
   if (o->num_areas == MAX_AREAS)
      return ANY_ADDRESS;
   o->ranges[o->num_areas] = (struct range){step->use->start, step->use->end};
   return o->num_areas++;
}

static uint8_t
access_of(const struct lf_rdna_instr *instr)
{
   return instr->sources[LF_FROM_DATA].size || instr->op->kind == LF_DS_COUNT ? IS_STORED
                                                                              : IS_LOADED;
}

static bool
conflicts(const struct orderer *o, const uint8_t *earlier, uint32_t area, uint8_t access)
{
   for (uint32_t i = 0; i < o->num_areas && access; i++) {
      const bool overlap = i == area || (o->ranges[i].start < o->ranges[area].end &&
                                         o->ranges[area].start < o->ranges[i].end);
      if (overlap && earlier[i] && (earlier[i] | access) & IS_STORED)
         return true;
   }
   return false;
}

static void
forget(uint8_t *earlier, bool condition)
{
   for (uint32_t i = 0; i < MAX_AREAS && condition; i++)
      earlier[i] = 0;
}

static void
visit(void *data, uint8_t *earlier, struct lf_rdna_block *block)
{
   struct orderer *o = data;
   const size_t index = block - o->p->blocks.data;

   lf_foreach_step(step, block) {
      const uint32_t area = area_of(o, step);

      step->waits |= area != LF_NONE && conflicts(o, earlier, area, access_of(step->instr));
      forget(earlier, step->waits || step->instr->op->kind == LF_S_BARRIER);
      if (area != LF_NONE)
         earlier[area] |= access_of(step->instr);

      if (step->waits && o->is_on_spine && !o->is_on_spine[index] && !o->objection)
         o->objection =
            lf_rdna_remark(o->p->ctx, step->instr,
                           "may follow another lane's access to the same memory without a barrier");
   }

   for (uint32_t i = 0; i < o->num_areas && o->is_on_spine; i++)
      block->waits_at_end |= conflicts(o, earlier, i, o->ahead[index][i]);
   forget(earlier, block->waits_at_end);
}

/* In reverse post-order, no edge passes a block of the spine, and no way ends before it. */
static void
find_spine(struct lf_context *ctx, struct orderer *o)
{
   const uint32_t count = o->p->blocks.count;
   int32_t *spans = lf_new(ctx, int32_t, count + 1); /* how many more start here than end */

   for (uint32_t i = 0; i < count; i++) {
      const lf_u32_vec *next = &o->p->blocks.data[i].successors;
      spans[i + 1] += !next->count;
      for (uint32_t k = 0; k < next->count; k++) {
         spans[next->data[k] > i ? i + 1 : next->data[k]]++;
         spans[next->data[k] > i ? next->data[k] : i + 1]--;
      }
   }

   o->is_on_spine = lf_new(ctx, bool, count);
   o->ahead = lf_alloc(ctx, count, sizeof(*o->ahead));
   for (uint32_t i = 0, last = LF_NONE, open = 0; i < count; i++) {
      open += spans[i];
      o->is_on_spine[i] = !open;
      last = open ? last : i;
      lf_foreach_step(step, &o->p->blocks.data[i]) {
         const uint32_t area = area_of(o, step);
         if (open && last != LF_NONE && area != LF_NONE)
            o->ahead[last][area] |= access_of(step->instr);
      }
   }
}

/* Of the scalars that a wave starts with, only the one that has its number is not the group's. */
static void
follow_wave_number(void *data, uint8_t *may_differ, struct lf_rdna_block *block)
{
   struct orderer *o = data;
   uint16_t registers[LF_MAX_READS];

   lf_foreach_step(step, block) {
      const struct lf_rdna_instr *instr = step->instr;
      const struct lf_rdna_op *op = instr->op;
      bool differs =
         op->kind == LF_V_READ_LANE ||
         ((op->kind == LF_S_SELECT || op->flags & LF_TAKES_CARRY) && may_differ[LF_SCC]);

      for (uint32_t i = lf_rdna_list_reads(instr, registers); i--;)
         differs |= registers[i] < LF_VGPR && may_differ[registers[i]];
      for (uint32_t i = 0; i < instr->result.size && lf_is_scalar(&instr->result); i++)
         may_differ[instr->result.reg + i] = differs;
      if (lf_writes_scc(op))
         may_differ[LF_SCC] = differs;
      if (differs && block->successors.count > 1 && step == &lf_top(&block->steps) &&
          instr->sources[0].reg != LF_EXEC)
         o->parting = instr;
   }
}

/* The hardware only counts the waves that have come to a barrier, and Vulkan wants them at one. */
static void
check_barriers(struct orderer *o)
{
   const struct lf_rdna_options *options = o->p->options;
   const uint32_t ids = lf_rdna_setting(&options->settings, LF_COMPUTE_PGM_RSRC2, 7, 4);
   uint8_t may_differ[LF_NUM_SCALARS] = {0};

   if (!(ids & 8) || o->p->local_size <= options->wave_size)
      return;
   may_differ[options->user_data.count + __builtin_popcount(ids & 7)] = true;
   lf_rdna_flow(o->p, may_differ, sizeof(may_differ), follow_wave_number, o);

   lf_foreach_block(block, o->p) {
      lf_foreach_step(step, block) {
         if (o->parting && !o->objection && step->instr->op->kind == LF_S_BARRIER &&
             !o->is_on_spine[block - o->p->blocks.data])
            o->objection =
               lf_rdna_remark(o->p->ctx, o->parting, "may take the waves to different barriers");
      }
   }
}

/* Any invocations of a draw may share a wave, so a draw cannot rely on the order. */
const char *
lf_rdna_order_accesses(struct lf_rdna_program *p, bool are_apart)
{
   struct orderer o = {p, {[ANY_ADDRESS] = {0, UINT64_MAX}}, ANY_ADDRESS + 1};

   if (p->stage != LF_RDNA_COMPUTE || p->local_size == 1)
      return NULL;

   lf_foreach_block(block, p) {
      block->waits_at_end = false;
      lf_foreach_step(step, block)
         step->waits = false;
   }

   struct lf_context *ctx = lf_scratch_create(p->ctx);
   if (are_apart)
      find_spine(ctx, &o);
   lf_rdna_flow(p, (uint8_t[MAX_AREAS]){0}, MAX_AREAS, visit, &o);
   if (are_apart)
      check_barriers(&o);
   lf_scratch_free(ctx);
   return o.objection;
}
