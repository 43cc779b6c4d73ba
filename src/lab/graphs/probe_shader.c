/* SPDX-License-Identifier: MIT */

/* Writes the shader that probe.h describes. */

#include "base/buckets.h"
#include "lab/graphs/probe.h"
#include "spirv/emit/emitter.h"

enum {
   HASH,
   COUNT,
   BALLOTS,
   X,
   Y,
   NUM_VALUES
};

/* Ids: of a block's label, and of the values that it passes on. */
struct block_ids {
   uint32_t label;
   uint32_t values[NUM_VALUES];
};

struct writer {
   struct lf_emitter *e;
   const struct lf_probe *probe;
   const uint32_t *source;   /* of each edge */
   struct lf_buckets inward; /* each block's incoming edges */

   struct block_ids setup, *blocks;
   uint32_t uint, output;
};

static uint32_t
declare_buffer(struct lf_emitter *e, uint32_t type, uint32_t binding)
{
   const uint32_t variable = lf_declare(e, SpvStorageClassStorageBuffer, type);
   lf_decorate(e, variable, SpvDecorationDescriptorSet, 0);
   lf_decorate(e, variable, SpvDecorationBinding, binding);
   return variable;
}

static uint32_t
word_of(struct writer *w, uint32_t buffer, uint32_t index)
{
   return lf_access(w->e, SpvStorageClassStorageBuffer, w->uint, buffer, lf_uint(w->e, 0), index);
}

static void
write_setup(struct writer *w)
{
   struct lf_emitter *e = w->e;
   const uint32_t block = lf_spv_block_type(&e->b, w->uint, sizeof(uint32_t), 0);
   const uint32_t input = declare_buffer(e, block, 0);
   const uint32_t uvec3 = lf_vector_type(e, LF_I32, 3);
   const uint32_t ids = lf_declare(e, SpvStorageClassInput, uvec3);
   uint32_t *values = w->setup.values;

   w->output = declare_buffer(e, block, 1);
   w->setup.label = e->label;
   lf_decorate(e, ids, SpvDecorationBuiltIn, SpvBuiltInGlobalInvocationId);
   lf_require(e, SpvCapabilityGroupNonUniformBallot);
   lf_mode(e, SpvExecutionModeLocalSize, LF_PROBE_GROUP_SIZE, 1, 1);

   values[Y] = lf_op(e, SpvOpCompositeExtract, LF_I32, lf_value(e, SpvOpLoad, uvec3, ids), 0);
   values[HASH] = values[X] = lf_op(e, SpvOpLoad, LF_I32, word_of(w, input, values[Y]));
   values[COUNT] = values[BALLOTS] = lf_uint(e, 0);
   lf_do(e, SpvOpBranch, w->blocks[0].label);
}

static void
write_phi(struct writer *w, uint32_t block, uint32_t result, uint32_t value)
{
   struct lf_emitter *e = w->e;
   const uint32_t start = lf_position(e);

   lf_do(e, SpvOpPhi, w->uint, result);
   if (block == 0)
      lf_extend(e, start, w->setup.values[value], w->setup.label);
   for (uint32_t i = w->inward.first[block]; i < w->inward.first[block + 1]; i++) {
      const struct block_ids *from = &w->blocks[w->source[w->inward.items[i]]];
      lf_extend(e, start, from->values[value], from->label);
   }
}

static void
write_body(struct writer *w, uint32_t block)
{
   struct lf_emitter *e = w->e;
   const uint32_t *own = w->blocks[block].values;
   const struct block_ids *dominator =
      block ? &w->blocks[w->probe->dominators.parent[block]] : &w->setup;
   const bool has_ballot = w->probe->has_ballot[block];
   const uint32_t hash = lf_new_id(e), count = lf_new_id(e);
   const uint32_t ballots = has_ballot ? lf_new_id(e) : own[BALLOTS];

   write_phi(w, block, hash, HASH);
   write_phi(w, block, count, COUNT);
   write_phi(w, block, ballots, BALLOTS);
   write_phi(w, block, own[X], Y);
   write_phi(w, block, own[Y], X);

   uint32_t mixed = lf_op(e, SpvOpBitwiseXor, LF_I32, hash,
                          lf_op(e, SpvOpShiftRightLogical, LF_I32, hash, lf_uint(e, 15)));
   mixed = lf_op(e, SpvOpBitwiseXor, LF_I32, mixed, lf_uint(e, block));
   mixed = lf_op(e, SpvOpIMul, LF_I32, mixed, lf_uint(e, LF_PROBE_FACTOR));
   lf_do(e, SpvOpIAdd, w->uint, own[HASH], lf_op(e, SpvOpIAdd, LF_I32, mixed, own[X]),
         dominator->values[HASH]);
   lf_do(e, SpvOpIAdd, w->uint, own[COUNT], count, lf_uint(e, 1));

   if (has_ballot) {
      const uint32_t lanes = lf_value(e, SpvOpGroupNonUniformBallot, lf_vector_type(e, LF_I32, 4),
                                      lf_uint(e, SpvScopeSubgroup), lf_bool(e, true));
      const uint32_t low = lf_op(e, SpvOpCompositeExtract, LF_I32, lanes, 0);
      const uint32_t sum =
         lf_op(e, SpvOpIAdd, LF_I32, low, lf_op(e, SpvOpCompositeExtract, LF_I32, lanes, 1));
      lf_do(e, SpvOpIAdd, w->uint, own[BALLOTS],
            lf_op(e, SpvOpIMul, LF_I32, ballots, lf_uint(e, 31)), sum);
   }
}

static uint32_t
pick_successor(struct writer *w, uint32_t block)
{
   struct lf_emitter *e = w->e;
   const struct lf_graph *graph = w->probe->graph;
   const uint32_t *own = w->blocks[block].values;
   const uint32_t high = lf_op(e, SpvOpShiftRightLogical, LF_I32, own[HASH], lf_uint(e, 16));
   const uint32_t wanted =
      lf_op(e, SpvOpUMod, LF_I32, high, lf_uint(e, lf_num_successors(graph, block)));
   uint32_t allowed = lf_op(e, SpvOpULessThan, LF_BOOL, own[COUNT], lf_uint(e, LF_PROBE_FUEL));

   lf_foreach_edge(edge, graph, block) {
      if (w->probe->distance[graph->successors[edge]] == LF_NONE)
         allowed = lf_op(
            e, SpvOpLogicalAnd, LF_BOOL, allowed,
            lf_op(e, SpvOpINotEqual, LF_BOOL, wanted, lf_uint(e, edge - graph->first_edge[block])));
   }
   return lf_op(e, SpvOpSelect, LF_I32, allowed, wanted, lf_uint(e, w->probe->way_out[block]));
}

static void
write_exit(struct writer *w, uint32_t block)
{
   struct lf_emitter *e = w->e;
   const uint32_t first =
      lf_op(e, SpvOpIMul, LF_I32, w->setup.values[Y], lf_uint(e, LF_PROBE_WORDS));
   for (uint32_t i = 0; i < LF_PROBE_WORDS; i++)
      lf_do(e, SpvOpStore, word_of(w, w->output, lf_op(e, SpvOpIAdd, LF_I32, first, lf_uint(e, i))),
            w->blocks[block].values[i]);
   lf_do_alone(e, SpvOpReturn);
}

static void
write_terminator(struct writer *w, uint32_t block)
{
   struct lf_emitter *e = w->e;
   const struct lf_graph *graph = w->probe->graph;
   const uint32_t *successors = graph->successors + graph->first_edge[block];
   const uint32_t count = lf_num_successors(graph, block);

   if (count == 0) {
      write_exit(w, block);
   } else if (count == 1) {
      lf_do(e, SpvOpBranch, w->blocks[successors[0]].label);
   } else if (count == 2) {
      lf_do(e, SpvOpBranchConditional,
            lf_op(e, SpvOpIEqual, LF_BOOL, pick_successor(w, block), lf_uint(e, 0)),
            w->blocks[successors[0]].label, w->blocks[successors[1]].label);
   } else {
      const uint32_t picked = pick_successor(w, block);
      const uint32_t start = lf_position(e);
      lf_do(e, SpvOpSwitch, picked, w->blocks[successors[0]].label);
      for (uint32_t i = 1; i < count; i++)
         lf_extend(e, start, i, w->blocks[successors[i]].label);
   }
}

lf_u32_vec
lf_probe_shader(struct lf_context *ctx, const struct lf_probe *probe)
{
   const struct lf_graph *graph = probe->graph;
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct writer w = {
      .e = lf_emitter_create(scratch, 3, LF_UNSTRUCTURED),
      .probe = probe,
      .source = lf_edge_sources(scratch, graph),
      .inward = lf_buckets_create(scratch, NULL, lf_num_edges(graph), graph->successors,
                                  graph->num_blocks),
      .blocks = lf_new(scratch, struct block_ids, graph->num_blocks),
   };
   w.uint = lf_type(w.e, LF_I32);

   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      w.blocks[block].label = lf_new_id(w.e);
      for (uint32_t i = 0; i < NUM_VALUES; i++)
         w.blocks[block].values[i] = lf_new_id(w.e);
   }

   lf_begin_entry_point(w.e);
   write_setup(&w);
   for (uint32_t i = 0; i < graph->num_blocks; i++) {
      const uint32_t block = probe->loops.order[i];
      lf_start_block(w.e, w.blocks[block].label);
      write_body(&w, block);
      write_terminator(&w, block);
   }
   lf_end_entry_point(w.e, SpvExecutionModelGLCompute, "main");

   const lf_u32_vec words = lf_spv_finish(ctx, &w.e->b);
   lf_scratch_free(scratch);
   return words;
}
