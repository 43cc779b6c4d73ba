/* SPDX-License-Identifier: MIT */

/* Plans a probe, and runs it on the CPU. */

#include "lab/graphs/probe.h"

#include <stdlib.h>

#include "base/buckets.h"
#include "lab/graphs/graphs.h"

static void
find_ways_out(struct lf_context *ctx, struct lf_probe *probe)
{
   const struct lf_graph *graph = probe->graph;
   const uint32_t *source = lf_edge_sources(ctx, graph);
   const struct lf_buckets inward =
      lf_buckets_create(ctx, NULL, lf_num_edges(graph), graph->successors, graph->num_blocks);
   lf_u32_vec queue = {0};

   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      if (!lf_num_successors(graph, block)) {
         probe->distance[block] = 0;
         lf_push(ctx, &queue, block);
      }
   }

   for (uint32_t next = 0; next < queue.count; next++) {
      const uint32_t block = queue.data[next];
      for (uint32_t i = inward.first[block]; i < inward.first[block + 1]; i++) {
         const uint32_t edge = inward.items[i], from = source[edge];
         if (probe->distance[from] == LF_NONE) {
            probe->distance[from] = probe->distance[block] + 1;
            probe->way_out[from] = edge - graph->first_edge[from];
            lf_push(ctx, &queue, from);
         }
      }
   }
}

struct lf_probe
lf_probe_create(struct lf_context *ctx, const struct lf_graph *graph)
{
   struct lf_probe probe = {
      .graph = graph,
      .dominators = lf_find_dominators(ctx, graph).tree,
      .loops = lf_find_loops(ctx, graph),
      .distance = lf_new_unset(ctx, graph->num_blocks),
      .way_out = lf_new(ctx, uint32_t, graph->num_blocks),
      .has_ballot = lf_new(ctx, bool, graph->num_blocks),
   };
   find_ways_out(ctx, &probe);

   bool *is_exempt = lf_new(ctx, bool, graph->num_blocks);
   for (uint32_t i = 0; i < graph->num_blocks; i++) {
      const uint32_t block = probe.loops.order[i], outer = probe.loops.outer[block];
      is_exempt[block] =
         probe.loops.is_irreducible[block] || (outer != LF_NONE && is_exempt[outer]);
      probe.has_ballot[block] = (graph->flags[block] & LF_BLOCK_CONVERGENT) && !is_exempt[block];
   }
   return probe;
}

/* A lane at a ballot. Lanes meet there exactly if they have the same `moment`. */
struct visit {
   uint64_t moment;
   uint32_t lane;
   uint32_t order; /* among all visits */
};

struct model {
   struct lf_context *ctx;
   const struct lf_probe *probe;
   uint32_t *hashes; /* by block: what it last gave */
   uint64_t
      *iterations; /* by header: a hash of the iteration that it and the loops around it are in */
   LF_VEC(struct visit) visits;
};

static uint64_t
mix(uint64_t a, uint64_t b)
{
   uint64_t state = lf_random(&a) ^ b;
   return lf_random(&state);
}

static void
note_visit(struct model *m, uint32_t lane, uint32_t subgroup, uint32_t from, uint32_t block)
{
   const struct lf_loops *loops = &m->probe->loops;
   uint64_t iteration =
      loops->outer[block] == LF_NONE ? subgroup : m->iterations[loops->outer[block]];

   if (loops->is_header[block]) {
      const bool is_again = from != LF_NONE && loops->position[block] <= loops->position[from];
      iteration = m->iterations[block] = mix(is_again ? m->iterations[block] : iteration, block);
   }
   if (m->probe->has_ballot[block])
      lf_push(m->ctx, &m->visits,
              (struct visit){mix(iteration, ~(uint64_t)block), lane, m->visits.count});
}

static void
run_lane(struct model *m, uint32_t lane, uint32_t subgroup, uint32_t input, uint32_t *output)
{
   const struct lf_probe *probe = m->probe;
   const struct lf_graph *graph = probe->graph;
   uint32_t hash = input, count = 0;

   for (uint32_t block = 0, from = LF_NONE;;) {
      const uint32_t x = count % 2 ? input : lane;
      const uint32_t inherited = block ? m->hashes[probe->dominators.parent[block]] : input;
      hash = m->hashes[block] = (hash ^ hash >> 15 ^ block) * LF_PROBE_FACTOR + x + inherited;
      count++;
      note_visit(m, lane, subgroup, from, block);

      const uint32_t *successors = graph->successors + graph->first_edge[block];
      if (!lf_num_successors(graph, block))
         break;

      const uint32_t wanted = successors[(hash >> 16) % lf_num_successors(graph, block)];
      from = block;
      block = count < LF_PROBE_FUEL && probe->distance[wanted] != LF_NONE
                 ? wanted
                 : successors[probe->way_out[block]];
   }
   output[0] = hash;
   output[1] = count;
}

static int
compare_moments(const void *left, const void *right)
{
   const struct visit *a = left, *b = right;
   return (a->moment > b->moment) - (a->moment < b->moment);
}

uint32_t *
lf_probe_expect(struct lf_context *ctx, const struct lf_probe *probe, const uint32_t *inputs,
                uint32_t subgroup_size)
{
   uint32_t *outputs = lf_new(ctx, uint32_t, (size_t)LF_PROBE_LANES * LF_PROBE_WORDS);
   struct model m = {ctx, probe, lf_new(ctx, uint32_t, probe->graph->num_blocks),
                     lf_new(ctx, uint64_t, probe->graph->num_blocks)};

   subgroup_size = LF_MIN(subgroup_size, LF_PROBE_GROUP_SIZE);
   for (uint32_t lane = 0; lane < LF_PROBE_LANES; lane++)
      run_lane(&m, lane, lane / subgroup_size, inputs[lane],
               &outputs[(size_t)lane * LF_PROBE_WORDS]);

   const uint32_t count = m.visits.count;
   if (!count)
      return outputs;

   const struct visit *visits = m.visits.data;
   uint32_t *ballots = lf_new(ctx, uint32_t, count), *lanes = lf_new(ctx, uint32_t, count);
   qsort(m.visits.data, count, sizeof(struct visit), compare_moments);

   for (uint32_t first = 0, end = 0; first < count;) {
      uint32_t ballot = 0;
      for (; end < count && visits[end].moment == visits[first].moment; end++)
         ballot += 1u << visits[end].lane % subgroup_size % 32;
      for (; first < end; first++) {
         ballots[visits[first].order] = ballot;
         lanes[visits[first].order] = visits[first].lane;
      }
   }

   for (uint32_t i = 0; i < count; i++) {
      uint32_t *word = &outputs[lanes[i] * LF_PROBE_WORDS + 2];
      *word = *word * 31 + ballots[i];
   }
   return outputs;
}
