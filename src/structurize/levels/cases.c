/* SPDX-License-Identifier: MIT */

/* Takes a switch apart where its own form would cost registers.
 *
 * Mesa makes a row of ifs of a switch. It then believes that one case may follow another, so it
 * keeps each value twice: as the later cases read it, and as the merge will. In a chain of elses a
 * value that most cases leave alone has one register.
 *
 * Cases that fall through into one another are a run, and share an arm of the chain. In it the last
 * case is tested first, so that no selector is needed:
 *
 *    case a: A;                     if (x is a, b or c) {
 *    case b: B;           =>           if (x != c) { if (x != b) A; B }
 *    case c: C; break;                 C
 *    case d: ...                    } else ...
 */

#include "structurize/levels/cases.h"

#include "structurize/graph/loops.h"

/* The tests must not nest so deep that levels.c lays them out flat. */
#define MAX_DEPTH 448

/* Unless they are numbered, each test of a switch's cases looks through them all. */
#define MAX_UNNUMBERED_CASES 1024

/* For each case. An else costs about as much as two copies. */
#define MIN_REPEATS 2

/* More runs than this are told apart by halving, where a range is cheap to test. */
#define MAX_CHAIN 4

struct run {
   uint32_t first, last; /* its cases */
   uint32_t entry;       /* the block that their lanes go to */
};

struct chooser {
   struct lf_context *ctx;
   const struct lf_graph *graph;
   const struct lf_source *source;

   uint64_t *repeats;     /* by block: of the joins that it dominates directly */
   uint32_t *dominator;   /* by block */
   uint32_t *fallen_from; /* by block: the one of its dominator's other children that reaches it */

   LF_VEC(struct lf_split_test) tests;
   lf_u32_vec targets; /* two for each test */
};

#define SEVERAL (LF_NONE - 1)

static void
gather_facts(struct chooser *c)
{
   const struct lf_graph *graph = c->graph;
   const struct lf_loops loops = lf_find_loops(c->ctx, graph);
   const struct lf_tree tree = lf_forward_dominators(c->ctx, graph, &loops);

   for (uint32_t i = 0; i < graph->num_blocks; i++) {
      const uint32_t block = loops.order[i];
      c->dominator[block] = loops.order[tree.parent[i]];
      if (block < c->source->num_blocks)
         c->repeats[c->dominator[block]] += c->source->repeats[block];

      lf_foreach_edge(edge, graph, block) {
         const uint32_t next = graph->successors[edge], place = loops.position[next];
         if (place <= i || tree.parent[place] == i)
            continue;

         const uint32_t sibling = loops.order[lf_tree_ancestor(&tree, i, tree.depth[place])];
         uint32_t *from = &c->fallen_from[next];
         *from = *from == LF_NONE || *from == sibling ? sibling : SEVERAL;
      }
   }
}

/* Cases are counted with the default last. */
static uint32_t
successor_number(const struct chooser *c, uint32_t block, uint32_t index)
{
   return (index + c->source->default_is_first) % lf_num_successors(c->graph, block);
}

static uint32_t
case_at(const struct chooser *c, uint32_t block, uint32_t index)
{
   return c->graph->successors[c->graph->first_edge[block] + successor_number(c, block, index)];
}

static bool
continues_run(const struct chooser *c, uint32_t block, uint32_t index)
{
   const uint32_t target = case_at(c, block, index);
   return index && c->dominator[target] == block &&
          c->fallen_from[target] == case_at(c, block, index - 1);
}

static bool
is_numbered(const struct chooser *c, uint32_t block)
{
   return block < c->source->num_blocks && c->source->is_numbered[block];
}

static bool
is_better_split(const struct chooser *c, uint32_t block)
{
   const uint32_t count = lf_num_successors(c->graph, block);
   uint32_t runs = 0, longest = 0;

   if (count < 3 || count > (is_numbered(c, block) ? LF_MAX_CASES : MAX_UNNUMBERED_CASES))
      return false;
   for (uint32_t i = 0, length = 0; i < count; i++) {
      length = continues_run(c, block, i) ? length + 1 : 0;
      runs += !length;
      longest = LF_MAX(longest, length);
   }
   return longest + (is_numbered(c, block) ? 0 : runs) <= MAX_DEPTH &&
          (longest || c->repeats[block] >= (uint64_t)MIN_REPEATS * count);
}

/* Of cases that do not include the default. Returns the test's number as a block. */
static uint32_t
add_test(struct chooser *c, uint32_t block, uint32_t first, uint32_t last, uint32_t yes,
         uint32_t no)
{
   lf_push(c->ctx, &c->tests,
           (struct lf_split_test){block, successor_number(c, block, first), last - first});
   lf_push(c->ctx, &c->targets, yes);
   lf_push(c->ctx, &c->targets, no);
   return c->tests.count - 1;
}

/* Returns where the lanes of the run's cases go. */
static uint32_t
split_run(struct chooser *c, uint32_t block, uint32_t first, uint32_t last)
{
   uint32_t entry = case_at(c, block, first);

   for (uint32_t i = first + 1; i <= last; i++) {
      entry = i + 1 == lf_num_successors(c->graph, block)
                 ? add_test(c, block, first, i - 1, entry, case_at(c, block, i))
                 : add_test(c, block, i, i, case_at(c, block, i), entry);
   }
   return entry;
}

/* Joins neighbours until one is left. No lane of an earlier case comes to a test, so it may ask for
 * all the cases up to some point.
 */
static uint32_t
make_tree(struct chooser *c, uint32_t block, struct run *runs, uint32_t count)
{
   for (; count > 1; count = (count + 1) / 2) {
      for (uint32_t i = 0; i < count; i += 2) {
         struct run both = runs[i];
         if (i + 1 < count) {
            const uint32_t first = both.first == both.last ? both.first : 0;
            both.entry = add_test(c, block, first, both.last, both.entry, runs[i + 1].entry);
            both.last = runs[i + 1].last;
         }
         runs[i / 2] = both;
      }
   }
   return runs[0].entry;
}

static uint32_t
split_switch(struct chooser *c, uint32_t block)
{
   const uint32_t count = lf_num_successors(c->graph, block);
   LF_VEC(struct run) runs = {0};

   for (uint32_t first = 0, end = 1; end <= count; end++) {
      if (end < count && continues_run(c, block, end))
         continue;
      lf_push(c->ctx, &runs, (struct run){first, end - 1, split_run(c, block, first, end - 1)});
      first = end;
   }

   assert(runs.data && runs.count);
   uint32_t rest = lf_pop(&runs).entry;
   if (runs.count > MAX_CHAIN && is_numbered(c, block)) {
      const uint32_t last = lf_top(&runs).last;
      return add_test(c, block, 0, last, make_tree(c, block, runs.data, runs.count), rest);
   }
   while (runs.count) {
      const struct run run = lf_pop(&runs);
      rest = add_test(c, block, run.first, run.last, run.entry, rest);
   }
   return rest;
}

static bool
has_switch(const struct lf_graph *graph)
{
   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      if (lf_num_successors(graph, block) > 2)
         return true;
   }
   return false;
}

struct lf_split
lf_split_cases(struct lf_context *ctx, const struct lf_graph *graph, const struct lf_source *source)
{
   if (!has_switch(graph))
      return (struct lf_split){*graph};

   struct lf_graph_builder builder = {.ctx = ctx};
   struct chooser c = {
      .ctx = ctx,
      .graph = graph,
      .source = source,
      .repeats = lf_new(ctx, uint64_t, graph->num_blocks),
      .dominator = lf_new(ctx, uint32_t, graph->num_blocks),
      .fallen_from = lf_new_unset(ctx, graph->num_blocks),
   };

   gather_facts(&c);
   for (uint32_t block = 0; block < graph->num_blocks; block++)
      lf_push(ctx, &c.tests, (struct lf_split_test){block});

   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      lf_graph_add_block(&builder, graph->flags[block], graph->sizes[block]);
      if (is_better_split(&c, block))
         lf_graph_add_edge(&builder, split_switch(&c, block));
      else
         lf_graph_copy_edges(&builder, graph, block);
   }
   for (uint32_t i = 0; i < c.targets.count; i += 2) {
      lf_add_test_block(&builder, graph, c.tests.data[graph->num_blocks + i / 2].block);
      lf_graph_add_edge(&builder, c.targets.data[i]);
      lf_graph_add_edge(&builder, c.targets.data[i + 1]);
   }
   return (struct lf_split){lf_graph_finish(&builder), c.tests.data};
}
