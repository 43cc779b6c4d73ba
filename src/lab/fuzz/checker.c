/* SPDX-License-Identifier: MIT */

#include "lab/fuzz/checker.h"

#include <stdlib.h>

#include "lab/driver/structurizer.h"
#include "lab/graphs/graphs.h"
#include "lab/graphs/probe.h"
#include "lab/vulkan/commands.h"
#include "spirv/apply/transform.h"

#define DEFAULT_SECONDS 60

/* The worker's state. */
struct server {
   const struct checker *checker;
   struct lf_structurizer structurizer;
   const struct lf_device *device;
};

/* Returns the number of the first word that is wrong, or LF_NONE. */
static uint32_t
find_difference(const struct server *server, const uint32_t *found, const uint32_t *expected)
{
   for (uint32_t i = 0; i < LF_PROBE_LANES * LF_PROBE_WORDS; i++) {
      const bool is_ballot = i % LF_PROBE_WORDS == 2;
      if (found[i] != expected[i] && (!is_ballot || server->structurizer.keeps_convergence))
         return i;
   }
   return LF_NONE;
}

static void
run_probe(struct lf_context *ctx, const struct server *server, const lf_u32_vec *words,
          const uint32_t *inputs, const uint32_t *expected, const char *route)
{
   const struct lf_spv_module module = lf_spv_parse(ctx, lf_spv_bytes(words));
   const struct lf_buffer buffers[] = {
      lf_buffer_create(ctx, server->device, inputs, sizeof(uint32_t) * LF_PROBE_LANES),
      lf_buffer_create(ctx, server->device, NULL,
                       sizeof(uint32_t) * LF_PROBE_LANES * LF_PROBE_WORDS),
   };
   lf_dispatch(ctx, server->device, &module, buffers, LF_ARRAY_SIZE(buffers), LF_PROBE_GROUPS);

   const uint32_t word = find_difference(server, buffers[1].data, expected);
   if (word != LF_NONE) {
      lf_fail(ctx, LF_ERROR_WRONG_RESULT, "run %s, lane %u %s", route, word / LF_PROBE_WORDS,
              word % LF_PROBE_WORDS == 2 ? "met the wrong lanes"
                                         : "took the wrong path or got a wrong value");
   }
}

static void
run_graph(struct lf_context *ctx, const struct server *server, const struct lf_graph *graph)
{
   const struct lf_probe probe = lf_probe_create(ctx, graph);
   const lf_u32_vec unstructured = lf_probe_shader(ctx, &probe);
   const struct lf_spv_module module = lf_spv_parse(ctx, lf_spv_bytes(&unstructured));
   const lf_u32_vec structured = lf_spv_structurize(ctx, &module, &server->structurizer);
   if (!lf_probe_ends(&probe))
      return;

   uint32_t inputs[LF_PROBE_LANES];
   uint64_t state = 0;
   for (uint32_t lane = 0; lane < LF_PROBE_LANES; lane++)
      inputs[lane] = lf_random(&state);

   const uint32_t *expected = lf_probe_expect(ctx, &probe, inputs, server->device->subgroup_size);
   run_probe(ctx, server, &structured, inputs, expected, "as structured SPIR-V");
   if (server->checker->on_lavapipe)
      run_probe(ctx, server, &unstructured, inputs, expected, "as the driver structurized it");
}

static struct lf_bytes
serve_graph(struct lf_context *ctx, struct lf_bytes request, void *data)
{
   const struct server *server = data;
   if (request.size) {
      const struct lf_graph graph = lf_parse_graph(ctx, request);
      lf_plan_graph(ctx, &server->structurizer, &graph, NULL);
      if (server->device)
         run_graph(ctx, server, &graph);
   }
   return (struct lf_bytes){0};
}

static void
serve(struct lf_context *ctx, void *data)
{
   const struct checker *checker = data;
   struct server server = {checker, load_structurizer(ctx, &checker->choice), NULL};

   if (checker->on_lavapipe) {
      server.structurizer = lf_as_in_driver(server.structurizer);
      select_driver(ctx,
                    &(struct driver_setup){.is_lavapipe = true, .structurizer = &checker->choice});
      setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
   }
   if (checker->runs)
      server.device = lf_device_open(ctx, (struct lf_device_choice){LF_DEVICE_RUNS});
   worker_serve(serve_graph, &server);
}

static void
ask(struct lf_context *ctx, struct checker *checker, struct lf_bytes request)
{
   if (!checker->worker->pid)
      worker_start(ctx, checker->worker, serve, checker);
   worker_send(checker->worker, request);
   worker_receive(ctx, checker->worker);
}

void
checker_start(struct lf_context *ctx, struct checker *checker)
{
   require_structurizer(ctx, &checker->choice);
   if (checker->on_lavapipe)
      require_driver(ctx, DRIVER_LAVAPIPE);

   if (checker->runs || needs_isolation(&checker->choice)) {
      const char *name = checker->runs ? lf_format(ctx, "%s or the driver", checker->choice.name)
                                       : checker->choice.name;
      checker->worker =
         worker_create(ctx, name, checker->seconds ? checker->seconds : DEFAULT_SECONDS);
      ask(ctx, checker, (struct lf_bytes){0});
   }
}

struct check {
   struct checker *checker;
   const struct lf_graph *graph;
};

static void
check(struct lf_context *ctx, void *data)
{
   const struct check *c = data;
   if (c->checker->worker)
      ask(ctx, c->checker, lf_print_graph(ctx, c->graph));
   else
      lf_plan_graph(ctx, lf_builtin_structurizer(c->checker->choice.name), c->graph, NULL);
}

bool
check_graph(struct checker *checker, const struct lf_graph *graph, struct lf_error *error)
{
   return lf_try(error, check, &(struct check){checker, graph});
}
