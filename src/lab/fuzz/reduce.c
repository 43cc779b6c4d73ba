/* SPDX-License-Identifier: MIT */

#include "lab/fuzz/reduce.h"

#include <string.h>

#include "base/text.h"
#include "lab/graphs/graphs.h"
#include "lab/input/shader.h"
#include "spirv/module/function.h"
#include "structurize/plan/pin.h"

struct reducer {
   struct checker *checker;
   struct lf_error error; /* of the smallest graph so far */
};

/* Two messages say the same if only their numbers differ. */
static bool
say_the_same(const char *a, const char *b)
{
   for (;; a++, b++) {
      a += strspn(a, "0123456789");
      b += strspn(b, "0123456789");
      if (*a != *b || !*a)
         return *a == *b;
   }
}

static bool
fails_alike(const struct lf_graph *graph, void *data)
{
   struct reducer *r = data;
   struct lf_error error;
   if (check_graph(r->checker, graph, &error) || !say_the_same(error.message, r->error.message))
      return false;
   r->error = error;
   return true;
}

static struct lf_graph
find_failing_graph(struct lf_context *ctx, struct reducer *r, struct lf_bytes bytes)
{
   if (lf_is_graph_text(bytes)) {
      const struct lf_graph graph = lf_parse_graph(ctx, bytes);
      if (!check_graph(r->checker, &graph, &r->error))
         return graph;
   } else {
      const struct lf_spv_module module = parse_shader(ctx, bytes);
      const lf_spv_function_vec functions = lf_spv_read_functions(ctx, &module);

      for (uint32_t i = 0; i < functions.count; i++) {
         struct lf_spv_function function = functions.data[i];
         if (function.source.loop_merges)
            function.graph =
               lf_pin_blocks(ctx, &function.graph, function.source.loop_merges, false).graph;
         if (!check_graph(r->checker, &function.graph, &r->error))
            return function.graph;
      }
   }
   lf_unsupported(ctx, "%s does not fail on this graph, so there is nothing to reduce",
                  r->checker->choice.name);
}

struct reduction
reduce_input(struct lf_context *ctx, struct checker *checker, struct lf_bytes input)
{
   struct reducer r = {checker};
   const struct lf_graph large = find_failing_graph(ctx, &r, input);
   const struct lf_graph small = lf_shrink_graph(ctx, large, fails_alike, &r);
   const struct lf_bytes lines = lf_print_graph(ctx, &small);
   struct lf_text text = {ctx};

   lf_print(&text, "%.*s# %s\n", (int)lines.size, lines.data, r.error.message);
   return (struct reduction){large.num_blocks, small.num_blocks, r.error, lf_text_bytes(&text)};
}
