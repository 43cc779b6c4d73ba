/* SPDX-License-Identifier: MIT */

/* Usage: leapfrog exec --gpu navi21 -- round_trip [--simulate] SHADER WAVE_SIZE GROUPS FOLDER
 *                                                  [BUFFER]...
 *
 * Has RADV compile a compute shader, translates its machine code back, and runs that on lavapipe.
 * The simulator runs the same machine code on the same resources. Those that are not given as files
 * are random. A wave size of 0 is RADV's choice, and with 0 groups nothing is run.
 *
 * FOLDER gets the `code`, its `options` for `compile --from rdna2`, and `translated.spv`. It then
 * gets each writable resource as N.simulated and N.translated, and if the shader has no subgroup
 * operation, also as N.direct from running the shader itself. Prints how the lanes run.
 *
 * With --simulate, RADV and the simulator take lavapipe's place, so both runs have one arithmetic.
 */

#include <inttypes.h>
#include <stdlib.h>

#include "guest_bindings.h"
#include "lab/execute/execute.h"
#include "lab/io/result.h"
#include "lab/run/race.h"
#include "tool.h"

#define FIRST_BUFFER 4

/* A translation is far longer than its original. */
#define MAX_STEPS (100ull * LF_SIM_DEFAULT_STEPS)

struct trip {
   struct lf_context *ctx;
   const char *folder;
   struct runnable runnable;
   struct staged guest;
};

static void
save(const struct trip *t, const char *name, const void *data, size_t size)
{
   save_file(t->ctx, lf_format(t->ctx, "%s/%s", t->folder, name), data, size);
}

static void
save_resources(const struct trip *t, const struct lf_bytes *resources, const char *suffix)
{
   for (uint32_t i = 0; i < t->runnable.workload.resources.count; i++) {
      if (t->runnable.workload.resources.data[i].is_writable)
         save(t, lf_format(t->ctx, "%u.%s", i, suffix), resources[i].data, resources[i].size);
   }
}

static void
save_options(const struct trip *t, const struct lf_rdna2_options *o)
{
   char *text = lf_format(
      t->ctx, "--wave %u --local-size %u,%u,%u --address 0x%" PRIx64 " --scratch %u", o->wave_size,
      o->local_size, o->local_size_y, o->local_size_z, o->address, LF_MAX(o->scratch_size, 1));

   for (uint32_t i = 0; i < o->num_registers; i++)
      text = lf_format(t->ctx, "%s --register %s=0x%x", text, o->registers[i].name,
                       o->registers[i].value);
   for (uint32_t i = 0; i < o->num_user_data; i++)
      text = lf_format(t->ctx, "%s%s0x%x", text, i ? "," : " --user-data ", o->user_data[i]);
   save(t, "options", text, strlen(text));
}

static const struct lf_shader *
translate(const struct trip *t)
{
   const struct lf_sim_dispatch *d = &t->guest.dispatch;
   const struct lf_bytes code = guest_bytes(&t->guest.memory, d->code);
   const uint32_t ids = d->has_group_id[0] | d->has_group_id[1] << 1 | d->has_group_id[2] << 2 |
                        d->has_group_info << 3;
   const struct lf_rdna2_register registers[] = {
      {"COMPUTE_PGM_RSRC1", d->float_mode << 12 | (d->num_vgprs * d->wave_size / 256 - 1)},
      {"COMPUTE_PGM_RSRC3", d->num_shared_vgprs / 8},
      {"COMPUTE_PGM_RSRC2", ids << 7 | d->lds_size / 512 << 15}};
   const struct lf_rdna2_options rdna = {
      sizeof(rdna),
      d->user_sgprs,
      d->code & LF_SIM_ADDRESS_MASK,
      .num_user_data = d->num_user_sgprs,
      .wave_size = d->wave_size,
      .local_size = d->group_size[0],
      .local_size_y = d->group_size[1],
      .local_size_z = d->group_size[2],
      .scratch_size = d->scratch_size / d->wave_size,
      .num_registers = LF_ARRAY_SIZE(registers),
      .registers = registers,
   };
   struct lf_error error;

   save(t, "code", code.data, code.size);
   save_options(t, &rdna);
   return take_result(t->ctx,
                      lf_translate(code.data, code.size,
                                   &(struct lf_options){sizeof(struct lf_options), .rdna2 = &rdna},
                                   &error),
                      &error);
}

static struct lf_spv_module
parse(struct lf_context *ctx, const struct lf_shader *shader)
{
   return lf_spv_parse(ctx, (struct lf_bytes){(const uint8_t *)shader->words, shader->size});
}

static void
run_directly(const struct trip *t, const struct lf_device *device)
{
   const struct lf_bytes original = lf_spv_module_bytes(&t->runnable.module);
   const lf_u32_vec capabilities = lf_spv_reflect(t->ctx, &t->runnable.module).capabilities;
   struct lf_error error;

   for (uint32_t i = 0; i < capabilities.count; i++) {
      if (capabilities.data[i] >= SpvCapabilityGroupNonUniform &&
          capabilities.data[i] <= SpvCapabilityGroupNonUniformQuad)
         return;
   }

   const struct lf_spv_module module =
      parse(t->ctx, take_result(t->ctx, lf_structurize(original.data, original.size, NULL, &error),
                                &error));
   save_resources(t,
                  lf_race_run(lf_race_create(t->ctx, device, &t->runnable.workload, &module, 1), 0),
                  "direct");
}

static void
simulate_translation(const struct trip *t, const struct lf_device *radv,
                     const struct lf_spv_module *module, struct lf_workload workload)
{
   const struct simulation again = {.workload = workload, .options.max_steps = MAX_STEPS};

   check_simulation(t->ctx, &again);
   save_resources(
      t, simulate(t->ctx, compile_simulation(t->ctx, radv, module, &again, 0), &again).resources,
      "translated");
}

static bool simulates;

static void
run(struct lf_context *ctx, void *arguments)
{
   char **args = arguments;
   struct workload_options options = {
      .fill = CONTENT_RANDOM, .groups = {strtoul(args[2], NULL, 10)}, .is_lavapipe = true};
   struct lf_error error;

   for (char **path = args + FIRST_BUFFER; *path; path++)
      lf_push(ctx, &options.supplies,
              (struct supply){SUPPLY_BUFFER, true, .source = CONTENT_FILE,
                              .content = lf_read_file(ctx, *path)});

   const struct input_options input = {0};
   struct trip t = {ctx, args[3],
                    prepare_to_run(ctx, lf_read_file(ctx, args[0]), &input, &options)};
   const struct simulation simulation = {.workload = t.runnable.workload,
                                         .options.wave_size = strtoul(args[1], NULL, 10)};
   const struct lf_device *radv =
      lf_device_open(ctx, (struct lf_device_choice){LF_DEVICE_COMPILES, LF_ROBUST_NULL});

   check_simulation(ctx, &simulation);
   t.guest =
      stage_simulation(ctx, compile_simulation(ctx, radv, &t.runnable.module, &simulation, 0));

   const struct lf_shader *shader = translate(&t);
   const struct lf_shader_info *info = take_result(ctx, lf_reflect(shader, &error), &error);
   save(&t, "translated.spv", shader->words, shader->size);
   printf("%s\n", info->runs_as_waves ? info->runs_as_waves : "apart");
   fflush(stdout);
   if (!options.groups[0])
      return;

   lf_sim_execute(ctx, &t.guest.dispatch, &t.guest.memory,
                  (struct lf_sim_options){LF_SIM_DEFAULT_STEPS});
   save_resources(&t, t.guest.resources, "simulated");

   const struct lf_spv_module module = parse(ctx, shader);
   const struct lf_workload workload =
      bind_as_guest(ctx, info, &module, &t.runnable.workload, &t.guest);
   if (simulates) {
      simulate_translation(&t, radv, &module, workload);
      return;
   }

   const struct lf_device *lavapipe = open_chosen_device(ctx, &options);
   save_resources(&t, lf_race_run(lf_race_create(ctx, lavapipe, &workload, &module, 1), 0),
                  "translated");
   run_directly(&t, lavapipe);
}

int
main(int argc, char **argv)
{
   simulates = argc > 1 && !strcmp(argv[1], "--simulate");
   return argc - simulates > FIRST_BUFFER ? run_tool(run, argv + simulates) : 2;
}
