/* SPDX-License-Identifier: MIT */

#include "lab/fuzz/checker.h"

#include <stdlib.h>

#include "lab/compiler/compiler.h"
#include "lab/driver/structurizer.h"
#include "lab/graphs/graphs.h"
#include "lab/graphs/probe.h"
#include "lab/vulkan/commands.h"
#include "lab/workload/runnable.h"
#include "spirv/apply/transform.h"

#define DEFAULT_SECONDS 60

/* The worker's state. */
struct server {
   const struct checker *checker;
   struct lf_structurizer structurizer;
   const struct lf_device *device;
};

static const uint32_t *
make_inputs(struct lf_context *ctx)
{
   uint32_t *inputs = lf_new(ctx, uint32_t, LF_PROBE_LANES);
   uint64_t state = 0;

   for (uint32_t lane = 0; lane < LF_PROBE_LANES; lane++)
      inputs[lane] = lf_random(&state);
   return inputs;
}

/* `how` says how the probe was run. */
static void
check_output(struct lf_context *ctx, const uint8_t *found, const uint32_t *expected,
             bool has_ballots, const char *how)
{
   for (size_t i = 0; i < (size_t)LF_PROBE_LANES * LF_PROBE_WORDS; i++) {
      const bool is_ballot = i % LF_PROBE_WORDS == 2;
      if (lf_read_u32(found + sizeof(uint32_t) * i) != expected[i] && (!is_ballot || has_ballots))
         lf_fail(ctx, LF_ERROR_WRONG_RESULT, "%s, lane %zu %s", how, i / LF_PROBE_WORDS,
                 is_ballot ? "met the wrong lanes" : "took the wrong path or got a wrong value");
   }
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
   check_output(ctx, buffers[1].data, expected, server->structurizer.keeps_convergence, route);
}

static void
run_graph(struct lf_context *ctx, const struct server *server, const struct lf_graph *graph)
{
   const struct lf_probe probe = lf_probe_create(ctx, graph);
   const lf_u32_vec unstructured = lf_probe_shader(ctx, &probe);
   const struct lf_spv_module module = lf_spv_parse(ctx, lf_spv_bytes(&unstructured));
   const lf_u32_vec structured = lf_spv_structurize(ctx, &module, &server->structurizer, false);
   if (!lf_probe_ends(&probe))
      return;

   const uint32_t *inputs = make_inputs(ctx);
   const uint32_t *expected = lf_probe_expect(ctx, &probe, inputs, server->device->subgroup_size);
   run_probe(ctx, server, &structured, inputs, expected, "run as structured SPIR-V");
   if (server->checker->on_lavapipe)
      run_probe(ctx, server, &unstructured, inputs, expected, "run as the driver structurized it");
}

static void
simulate_graph(struct lf_context *ctx, struct checker *checker, const struct lf_graph *graph)
{
   const struct lf_probe probe = lf_probe_create(ctx, graph);
   if (!lf_probe_ends(&probe))
      return;
   checker->num_simulated++;

   const lf_u32_vec words = lf_probe_shader(ctx, &probe);
   const uint32_t *inputs = make_inputs(ctx);
   struct supply buffers[] = {
      {SUPPLY_BUFFER, true, .source = CONTENT_FILE,
       .content = {(const uint8_t *)inputs, sizeof(uint32_t) * LF_PROBE_LANES}},
      {SUPPLY_BUFFER, true, .source = CONTENT_ZEROS,
       .content.size = sizeof(uint32_t) * LF_PROBE_LANES * LF_PROBE_WORDS},
   };
   const struct workload_options given = {{buffers, LF_ARRAY_SIZE(buffers)},
                                          .groups = {LF_PROBE_GROUPS}};
   const struct runnable runnable =
      prepare_to_run(ctx, lf_spv_bytes(&words), &(struct input_options){0}, &given);
   const struct compiler compiler = {
      {.gpu = checker->gpu ? checker->gpu : DEFAULT_GPU, .structurizer = &checker->choice}};

   for (uint32_t size = 32; size <= 64; size *= 2) {
      if (checker->simulator.wave_size && checker->simulator.wave_size != size)
         continue;

      const char *how = lf_format(ctx, "simulated in wave%u", size);
      const struct simulation simulation = {
         lf_spv_bytes(&words), runnable.workload, {true, size, checker->simulator.max_steps}};
      const struct simulated result =
         ask_simulator(lf_scratch_about(ctx, how), checker->radv, &compiler, &simulation);
      check_output(ctx, result.resources[find_output(ctx, &runnable, NULL)].data,
                   lf_probe_expect(ctx, &probe, inputs, size), checker->keeps_convergence, how);
   }
}

/* Answers with a byte that says whether the structurizer keeps convergence. */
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
   return (struct lf_bytes){(const uint8_t *)&server->structurizer.keeps_convergence, 1};
}

static void
serve(struct lf_context *ctx, void *data)
{
   const struct checker *checker = data;
   struct server server = {checker, load_structurizer(ctx, &checker->choice), NULL};

   if (checker->on_lavapipe || checker->simulator.is_on)
      server.structurizer = lf_as_in_driver(server.structurizer);
   if (checker->on_lavapipe) {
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
   checker->keeps_convergence = *worker_receive(ctx, checker->worker).data;
}

void
checker_start(struct lf_context *ctx, struct checker *checker)
{
   const unsigned seconds = checker->seconds ? checker->seconds : DEFAULT_SECONDS;

   require_structurizer(ctx, &checker->choice);
   if (checker->on_lavapipe)
      require_driver(ctx, DRIVER_LAVAPIPE);
   if (checker->simulator.is_on) {
      require_driver(ctx, DRIVER_RADV);
      checker->radv = worker_create(ctx, "RADV or the simulator", seconds);
   }

   if (checker->runs || checker->radv || needs_isolation(&checker->choice)) {
      const char *name = checker->runs ? lf_format(ctx, "%s or the driver", checker->choice.name)
                                       : checker->choice.name;
      checker->worker = worker_create(ctx, name, seconds);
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
   if (c->checker->radv)
      simulate_graph(ctx, c->checker, c->graph);
}

bool
check_graph(struct checker *checker, const struct lf_graph *graph, struct lf_error *error)
{
   return lf_try(error, check, &(struct check){checker, graph});
}
