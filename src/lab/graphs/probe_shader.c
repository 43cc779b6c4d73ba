/* SPDX-License-Identifier: MIT */

/* Writes the shader that probe.h describes. */

#include "base/buckets.h"
#include "lab/graphs/probe.h"
#include "spirv/emit/builder.h"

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
   struct lf_spv_builder b;
   const struct lf_probe *probe;
   const uint32_t *source;   /* of each edge */
   struct lf_buckets inward; /* each block's incoming edges */

   struct block_ids setup, *blocks;
   uint32_t uint, word_pointer, output;
};

#define code(w, op, ...)    lf_spv_add(&(w)->b, LF_SPV_CODE, op, LF_WORDS(__VA_ARGS__))
#define compute(w, op, ...) lf_spv_value(&(w)->b, op, (w)->uint, LF_WORDS(__VA_ARGS__))
#define test(w, op, ...)    lf_spv_value(&(w)->b, op, lf_spv_bool_type(&(w)->b), LF_WORDS(__VA_ARGS__))
#define number(w, value)    lf_spv_uint(&(w)->b, value)

static uint32_t
declare_buffer(struct writer *w, uint32_t type, uint32_t binding)
{
   const uint32_t variable = lf_spv_variable(&w->b, SpvStorageClassStorageBuffer, type);
   lf_spv_decorate(&w->b, variable, LF_WORDS(SpvDecorationDescriptorSet, 0));
   lf_spv_decorate(&w->b, variable, LF_WORDS(SpvDecorationBinding, binding));
   return variable;
}

static uint32_t
word_of(struct writer *w, uint32_t buffer, uint32_t index)
{
   return lf_spv_value(&w->b, SpvOpAccessChain, w->word_pointer,
                       LF_WORDS(buffer, number(w, 0), index));
}

static void
write_setup(struct writer *w)
{
   struct lf_spv_builder *b = &w->b;
   const uint32_t block = lf_spv_block_type(b, w->uint, sizeof(uint32_t), 0);
   const uint32_t input = declare_buffer(w, block, 0);
   const uint32_t uvec3 = lf_spv_vector_type(b, w->uint, 3);
   const uint32_t ids = lf_spv_variable(b, SpvStorageClassInput, uvec3);
   const uint32_t entry_point = lf_spv_begin_main(b, 0);

   w->output = declare_buffer(w, block, 1);
   lf_spv_decorate(b, ids, LF_WORDS(SpvDecorationBuiltIn, SpvBuiltInGlobalInvocationId));

   lf_spv_capability(b, SpvCapabilityGroupNonUniformBallot);
   lf_spv_begin_shader(b, 3);
   lf_spv_extension(b, LF_SPV_UNSTRUCTURED);
   lf_spv_entry_point(b, SpvExecutionModelGLCompute, entry_point, "main", &ids, 1);
   lf_spv_add(b, LF_SPV_MODES, SpvOpExecutionMode,
              LF_WORDS(entry_point, SpvExecutionModeLocalSize, LF_PROBE_GROUP_SIZE, 1, 1));

   w->setup.label = lf_spv_id(b);
   code(w, SpvOpLabel, w->setup.label);

   uint32_t *values = w->setup.values;
   values[Y] = compute(w, SpvOpCompositeExtract, lf_spv_value(b, SpvOpLoad, uvec3, &ids, 1), 0);
   values[HASH] = values[X] = compute(w, SpvOpLoad, word_of(w, input, values[Y]));
   values[COUNT] = values[BALLOTS] = number(w, 0);
   code(w, SpvOpBranch, w->blocks[0].label);
}

static void
write_phi(struct writer *w, uint32_t block, uint32_t result, uint32_t value)
{
   lf_u32_vec *out = &w->b.sections[LF_SPV_CODE];
   const uint32_t start = out->count;

   code(w, SpvOpPhi, w->uint, result);
   if (block == 0)
      lf_spv_extend(w->b.ctx, out, start, LF_WORDS(w->setup.values[value], w->setup.label));
   for (uint32_t i = w->inward.first[block]; i < w->inward.first[block + 1]; i++) {
      const struct block_ids *from = &w->blocks[w->source[w->inward.items[i]]];
      lf_spv_extend(w->b.ctx, out, start, LF_WORDS(from->values[value], from->label));
   }
}

static void
write_body(struct writer *w, uint32_t block)
{
   const uint32_t *own = w->blocks[block].values;
   const struct block_ids *dominator =
      block ? &w->blocks[w->probe->dominators.parent[block]] : &w->setup;
   const bool has_ballot = w->probe->has_ballot[block];
   const uint32_t hash = lf_spv_id(&w->b), count = lf_spv_id(&w->b);
   const uint32_t ballots = has_ballot ? lf_spv_id(&w->b) : own[BALLOTS];

   write_phi(w, block, hash, HASH);
   write_phi(w, block, count, COUNT);
   write_phi(w, block, ballots, BALLOTS);
   write_phi(w, block, own[X], Y);
   write_phi(w, block, own[Y], X);

   uint32_t mixed =
      compute(w, SpvOpBitwiseXor, hash, compute(w, SpvOpShiftRightLogical, hash, number(w, 15)));
   mixed = compute(w, SpvOpBitwiseXor, mixed, number(w, block));
   mixed = compute(w, SpvOpIMul, mixed, number(w, LF_PROBE_FACTOR));
   code(w, SpvOpIAdd, w->uint, own[HASH], compute(w, SpvOpIAdd, mixed, own[X]),
        dominator->values[HASH]);
   code(w, SpvOpIAdd, w->uint, own[COUNT], count, number(w, 1));

   if (has_ballot) {
      const uint32_t lanes =
         lf_spv_value(&w->b, SpvOpGroupNonUniformBallot, lf_spv_vector_type(&w->b, w->uint, 4),
                      LF_WORDS(number(w, SpvScopeSubgroup), lf_spv_bool(&w->b, true)));
      const uint32_t low = compute(w, SpvOpCompositeExtract, lanes, 0);
      const uint32_t sum = compute(w, SpvOpIAdd, low, compute(w, SpvOpCompositeExtract, lanes, 1));
      code(w, SpvOpIAdd, w->uint, own[BALLOTS], compute(w, SpvOpIMul, ballots, number(w, 31)), sum);
   }
}

static uint32_t
pick_successor(struct writer *w, uint32_t block)
{
   const struct lf_graph *graph = w->probe->graph;
   const uint32_t *own = w->blocks[block].values;
   const uint32_t high = compute(w, SpvOpShiftRightLogical, own[HASH], number(w, 16));
   const uint32_t wanted = compute(w, SpvOpUMod, high, number(w, lf_num_successors(graph, block)));
   uint32_t allowed = test(w, SpvOpULessThan, own[COUNT], number(w, LF_PROBE_FUEL));

   lf_foreach_edge(edge, graph, block) {
      if (w->probe->distance[graph->successors[edge]] == LF_NONE)
         allowed =
            test(w, SpvOpLogicalAnd, allowed,
                 test(w, SpvOpINotEqual, wanted, number(w, edge - graph->first_edge[block])));
   }
   return compute(w, SpvOpSelect, allowed, wanted, number(w, w->probe->way_out[block]));
}

static void
write_exit(struct writer *w, uint32_t block)
{
   const uint32_t first = compute(w, SpvOpIMul, w->setup.values[Y], number(w, LF_PROBE_WORDS));
   for (uint32_t i = 0; i < LF_PROBE_WORDS; i++)
      code(w, SpvOpStore, word_of(w, w->output, compute(w, SpvOpIAdd, first, number(w, i))),
           w->blocks[block].values[i]);
   lf_spv_add(&w->b, LF_SPV_CODE, SpvOpReturn, NULL, 0);
}

static void
write_terminator(struct writer *w, uint32_t block)
{
   const struct lf_graph *graph = w->probe->graph;
   const uint32_t *successors = graph->successors + graph->first_edge[block];
   const uint32_t count = lf_num_successors(graph, block);

   if (count == 0) {
      write_exit(w, block);
   } else if (count == 1) {
      code(w, SpvOpBranch, w->blocks[successors[0]].label);
   } else if (count == 2) {
      code(w, SpvOpBranchConditional, test(w, SpvOpIEqual, pick_successor(w, block), number(w, 0)),
           w->blocks[successors[0]].label, w->blocks[successors[1]].label);
   } else {
      const uint32_t picked = pick_successor(w, block);
      lf_u32_vec *out = &w->b.sections[LF_SPV_CODE];
      const uint32_t start = out->count;
      code(w, SpvOpSwitch, picked, w->blocks[successors[0]].label);
      for (uint32_t i = 1; i < count; i++)
         lf_spv_extend(w->b.ctx, out, start, LF_WORDS(i, w->blocks[successors[i]].label));
   }
}

lf_u32_vec
lf_probe_shader(struct lf_context *ctx, const struct lf_probe *probe)
{
   const struct lf_graph *graph = probe->graph;
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct writer w = {
      .b = lf_spv_builder_create(scratch, 1),
      .probe = probe,
      .source = lf_edge_sources(scratch, graph),
      .inward = lf_buckets_create(scratch, NULL, lf_num_edges(graph), graph->successors,
                                  graph->num_blocks),
      .blocks = lf_new(scratch, struct block_ids, graph->num_blocks),
   };
   w.uint = lf_spv_uint_type(&w.b, 32);
   w.word_pointer = lf_spv_pointer_type(&w.b, SpvStorageClassStorageBuffer, w.uint);

   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      w.blocks[block].label = lf_spv_id(&w.b);
      for (uint32_t i = 0; i < NUM_VALUES; i++)
         w.blocks[block].values[i] = lf_spv_id(&w.b);
   }

   write_setup(&w);
   for (uint32_t i = 0; i < graph->num_blocks; i++) {
      const uint32_t block = probe->loops.order[i];
      code(&w, SpvOpLabel, w.blocks[block].label);
      write_body(&w, block);
      write_terminator(&w, block);
   }
   lf_spv_add(&w.b, LF_SPV_CODE, SpvOpFunctionEnd, NULL, 0);

   const lf_u32_vec words = lf_spv_finish(ctx, &w.b);
   lf_scratch_free(scratch);
   return words;
}
