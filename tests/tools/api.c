/* SPDX-License-Identifier: MIT */

/* Checks what leapfrog.h promises, through that header alone. It runs in the tests' folder. */

#include <leapfrog/leapfrog.h>
#include <string.h>

#include "client.h"

static struct lf_error error;

static bool
is_refused(const void *result, enum lf_status status, const char *words)
{
   if (!result && error.status == status && strstr(error.message, words))
      return true;
   fprintf(stderr, "status %d: %s\n", error.status, error.message);
   return false;
}

static const struct lf_shader *
translate(const char *path, const struct lf_options *options)
{
   const struct lf_blob code = load(path);
   const struct lf_shader *shader = lf_translate(code.data, code.size, options, &error);

   free((void *)code.data);
   return shader;
}

/* Frees both. */
static bool
are_equal(const struct lf_shader *a, const struct lf_shader *b)
{
   const bool result = is_same_shader(a, b);
   lf_free(a);
   lf_free(b);
   return result;
}

static void
check_errors(void)
{
   const struct lf_blob code = load("hlsl/root.dxil");

   check(is_refused(lf_translate(code.data, 100, NULL, &error), LF_ERROR_MALFORMED,
                    "ends at byte 100"));
   check(is_refused(lf_translate(NULL, 0, NULL, &error), LF_ERROR_MALFORMED, "not DXIL"));
   check(is_refused(lf_translate(NULL, 4, NULL, &error), LF_ERROR_USAGE, "NULL"));
   check(is_refused(lf_translate(code.data, SIZE_MAX, NULL, &error), LF_ERROR_LIMIT, "256 MiB"));
   check(is_refused(lf_structurize(code.data, code.size, NULL, &error), LF_ERROR_USAGE,
                    "lf_translate"));
   check(is_refused(translate("cases/graphs/nest.spv", NULL), LF_ERROR_USAGE, "lf_structurize"));
   check(
      is_refused(translate("hlsl/refused-node.dxil", NULL), LF_ERROR_UNSUPPORTED, "work graphs"));
   check(is_refused(lf_reflect(NULL, &error), LF_ERROR_USAGE, "NULL"));
   check(is_refused(lf_translate_pipeline(NULL, NULL, &error), LF_ERROR_USAGE, "no shaders"));
   check(!lf_translate(code.data, 100, NULL, NULL));

   struct lf_options options = {sizeof(options), .local_root_signature = code};
   check(is_refused(translate("hlsl/root.dxil", &options), LF_ERROR_USAGE, "is a global one"));
   options = (struct lf_options){sizeof(options), .root_path = LF_ROOT_OFFSET};
   check(
      is_refused(translate("hlsl/root.dxil", &options), LF_ERROR_USAGE, "lf_translate_pipeline"));
   options.root_path = LF_ROOT_BOUND;
   check(
      is_refused(translate("hlsl/root.dxil", &options), LF_ERROR_USAGE, "needs a root_signature"));
   options = (struct lf_options){sizeof(options), .heap_set = 3};
   check(is_refused(translate("hlsl/root.dxil", &options), LF_ERROR_USAGE, "LF_OPTION_HEAP_SET"));
   options = (struct lf_options){sizeof(options), .shifts = {0, 8}};
   check(is_refused(translate("hlsl/root.dxil", &options), LF_ERROR_USAGE, "LF_OPTION_SHIFTS"));
   options = (struct lf_options){sizeof(options), .nvidia_register = 7};
   check(
      is_refused(translate("hlsl/root.dxil", &options), LF_ERROR_USAGE, "LF_OPTION_NVIDIA_SLOT"));
   options = (struct lf_options){sizeof(options), .entry_point = "other"};
   check(is_refused(translate("hlsl/root.dxil", &options), LF_ERROR_USAGE, "no entry point"));
   options = (struct lf_options){sizeof(options), .previous_stage = {"junk", 4}};
   check(is_refused(translate("hlsl/root.dxil", &options), LF_ERROR_MALFORMED, "previous_stage: "));
   options = (struct lf_options){
      sizeof(options), .rdna2 = &(struct lf_rdna2_options){sizeof(two_buffers), .wave_size = 7}};
   check(
      is_refused(translate("rdna/compiled/nested.wave32", &options), LF_ERROR_USAGE, "32 or 64"));

   lf_free(translate("hlsl/root.dxil", NULL));
   check(error.status == LF_OK && !*error.message);
   lf_free(NULL);
   free((void *)code.data);
}

static void
check_growth(void)
{
   struct {
      struct lf_options options;
      uint64_t later;
   } newer = {{sizeof(newer)}};

   check(are_equal(translate("hlsl/root.dxil", &newer.options), translate("hlsl/root.dxil", NULL)));
   newer.later = 1;
   check(is_refused(translate("hlsl/root.dxil", &newer.options), LF_ERROR_UNSUPPORTED, "newer"));
   newer.options.size = 0;
   check(is_refused(translate("hlsl/root.dxil", &newer.options), LF_ERROR_USAGE, "sizeof"));
   newer.options = (struct lf_options){sizeof(newer.options), .flags = 1 << 20};
   check(is_refused(translate("hlsl/root.dxil", &newer.options), LF_ERROR_UNSUPPORTED, "newer"));
}

static void
check_memory_limit(void)
{
   const char *path = "cases/programs/p0003.dxil";
   const struct lf_blob spirv = load("cases/graphs/nest.spv"),
                        vertex = load("hlsl/blocks-vertex.dxil");
   const struct lf_pipeline_state state = {sizeof(state), &vertex, 1};
   struct lf_options options = {sizeof(options), .max_memory = 20000};

   check(is_refused(translate(path, &options), LF_ERROR_LIMIT, "more than 20000 bytes"));
   options.max_memory = 1000;
   check(is_refused(lf_structurize(spirv.data, spirv.size, &options, &error), LF_ERROR_LIMIT,
                    "structurizing would take more than 1000 bytes"));
   check(is_refused(lf_translate_pipeline(&state, &options, &error), LF_ERROR_LIMIT, "1000 bytes"));
   options.rdna2 = &two_buffers;
   check(is_refused(translate("rdna/compiled/nested.wave32", &options), LF_ERROR_LIMIT, "1000 b"));

   /* A caller from before the field has the default. */
   options = (struct lf_options){offsetof(struct lf_options, max_memory), .max_memory = 1};
   check(are_equal(translate(path, &options), translate(path, NULL)));
   options = (struct lf_options){sizeof(options), .max_memory = 16 << 20};
   check(are_equal(translate(path, &options), translate(path, NULL)));
   options.max_memory = SIZE_MAX;
   check(are_equal(translate(path, &options), translate(path, NULL)));
   free((void *)spirv.data);
   free((void *)vertex.data);
}

static void
check_flags(void)
{
   static const struct {
      const char *path;
      struct lf_options options;
   } rows[] = {
      {"hlsl/arrays.dxil", {sizeof(struct lf_options), LF_OPTION_ROBUST_ARRAYS}},
      {"cases/waves/waterfall.dxil", {sizeof(struct lf_options), LF_OPTION_GUARD_LOOPS}},
      {"hlsl/waterfalls-return.dxil", {sizeof(struct lf_options), LF_OPTION_KEEP_WATERFALL_EXITS}},
      {"hlsl/vendors-disguised.dxil",
       {sizeof(struct lf_options), LF_OPTION_NVIDIA_SLOT, .nvidia_register = 7, .nvidia_space = 3}},
   };

   for (size_t i = 0; i < sizeof(rows) / sizeof(rows[0]); i++) {
      const struct lf_shader *with = translate(rows[i].path, &rows[i].options);
      const struct lf_shader *without = translate(rows[i].path, NULL);
      check(with && without && !are_equal(with, without));
   }
}

static void
check_two_steps(void)
{
   const struct lf_options none = {sizeof(none), .structurizer = LF_STRUCTURIZER_NONE};
   const struct lf_shader *first = translate("cases/programs/p0003.dxil", &none);
   check(first);

   char *unaligned = malloc(first->size + 1);
   check(unaligned);
   memcpy(unaligned + 1, first->words, first->size);
   check(are_equal(lf_structurize(unaligned + 1, first->size, NULL, &error),
                   translate("cases/programs/p0003.dxil", NULL)));
   check(are_equal(lf_structurize(unaligned + 1, first->size, &none, &error), first));
   free(unaligned);
}

static void
plan_nothing(const struct lf_graph *graph, struct lf_plan_writer *writer)
{
}

static void
check_plugins(void)
{
   const struct lf_plugin idle = {LF_PLUGIN_ABI, 0, plan_nothing}, later = {99, 0, plan_nothing};
   struct lf_options options = {sizeof(options), .structurizer = LF_STRUCTURIZER_PLUGIN};

   check(is_refused(translate("hlsl/root.dxil", &options), LF_ERROR_USAGE, "plugin"));
   options.plugin = &later;
   check(is_refused(translate("hlsl/root.dxil", &options), LF_ERROR_PLUGIN, "version 99"));
   options.plugin = &idle;
   check(is_refused(translate("hlsl/root.dxil", &options), LF_ERROR_BAD_PLAN, ""));
}

static const struct lf_binding_info *
binding_of(const struct lf_shader_info *info, enum lf_register_class class, uint32_t number)
{
   for (uint32_t i = 0; i < info->num_bindings; i++) {
      if (info->bindings[i]->register_class == class &&
          info->bindings[i]->register_number == number)
         return info->bindings[i];
   }
   fail(__LINE__, "the register is listed");
}

static void
check_reflection(void)
{
   const struct lf_options options = {sizeof(options), LF_OPTION_HEAP_SET, .heap_set = 3,
                                      .root_signature = load("hlsl/root.dxil")};
   const struct lf_shader *shader = translate("hlsl/root.dxil", &options);
   const struct lf_shader_info *info = lf_reflect(shader, &error);

   /* Without its origin, as from a cache, only the descriptors are known. */
   const struct lf_shader_info *bare =
      lf_reflect(&(struct lf_shader){shader->words, shader->size}, &error);
   check(bare && bare->num_bindings == 4 && bare->bindings[0]->register_class == LF_NONE);
   check(bare->num_capabilities > 1 && bare->capabilities[0] == 1);
   lf_free(bare);

   lf_free(shader);
   free((void *)options.root_signature.data);
   check(info && info->num_entry_points == 1 && info->num_bindings == 8 &&
         info->has_push_constants);
   check(!strcmp(info->entry_points[0]->name, "main") && info->entry_points[0]->group_size[0] == 4);

   const struct lf_binding_info *b = binding_of(info, LF_REGISTER_B, 0);
   check(b->kind == LF_BINDING_ROOT_CONSTANTS && b->root_offset == 32 && b->set == LF_NONE);
   b = binding_of(info, LF_REGISTER_U, 0);
   check(b->kind == LF_BINDING_ROOT_DESCRIPTOR && b->root_offset == 16 && b->is_writable);
   b = binding_of(info, LF_REGISTER_T, 3);
   check(b->kind == LF_BINDING_SAMPLED_IMAGE && b->set == 3 && b->binding == 1 && b->count == 0);
   b = binding_of(info, LF_REGISTER_S, 0);
   check(b->binding == 3 && b->root_offset == LF_NONE && !strcmp(b->register_name, "s0"));
   lf_free(info);
}

/* The shader reads one storage buffer of the heap, and then writes another. */
static void
check_heap(void)
{
   const struct lf_shader *shader = translate("hlsl/heap.dxil", NULL);
   const struct lf_shader_info *info = lf_reflect(shader, &error);
   uint32_t count = 0;

   check(info);
   for (uint32_t i = 0; i < info->num_bindings; i++)
      count += info->bindings[i]->binding == 5 && info->bindings[i]->is_writable;
   check(count == 1);
   lf_free(info);
   lf_free(shader);
}

static void
check_rdna2(void)
{
   const struct lf_options options = {sizeof(options), .rdna2 = &two_buffers};
   const struct lf_shader *shader = translate("rdna/compiled/nested.wave32", &options);
   const struct lf_shader_info *info = lf_reflect(shader, &error);

   check(info && info->num_bindings == 2 && !info->needs_subgroups);
   check(info->bindings[0]->address == 0x10000 && !info->bindings[0]->is_writable);
   check(info->bindings[1]->address == 0x20000 && info->bindings[1]->parent == LF_NONE);
   check(info->entry_points[0]->group_size[0] == 64);
   check(!info->model && info->num_calls && info->calls[0]->depth == 1 &&
         !lf_needs_subgroups(shader));
   lf_free(info);
   lf_free(shader);
}

static void
check_pipeline(void)
{
   struct lf_blob shaders[] = {load("hlsl/blocks-pixel.dxil"), load("hlsl/blocks-start.dxil"), {0}};
   const struct lf_pipeline_state state = {sizeof(state), shaders, 3};
   const struct lf_pipeline *pipeline = lf_translate_pipeline(&state, NULL, &error);
   const struct lf_options bound = {sizeof(bound), .root_signature = shaders[1],
                                    .root_path = LF_ROOT_BOUND};

   check(pipeline && pipeline->path == LF_ROOT_BOUND && pipeline->location == LF_NONE);
   check(pipeline->fallback == LF_FALLBACK_START_INSTANCE && strstr(pipeline->reason, "SV_Start"));

   const struct lf_shader *pixel = translate("hlsl/blocks-pixel.dxil", &bound);
   check(!pipeline->shaders[2] && pipeline->layout->size == 48 &&
         pipeline->layout->offsets[0] == 24);
   check(!strcmp(pipeline->stage_names[1], "vertex") && !pipeline->stage_names[2]);
   lf_free(pipeline->shaders[0]);
   check(is_same_shader(pipeline->shaders[0], pixel));
   lf_free(pixel);
   lf_free(pipeline);

   shaders[1].size /= 2;
   check(is_refused(lf_translate_pipeline(&state, NULL, &error), LF_ERROR_MALFORMED, "shader 1: "));
   check(error.shader == 1);
   for (size_t i = 0; i < 2; i++)
      free((void *)shaders[i].data);
}

static void
check_facts(void)
{
   const struct lf_shader *shader = translate("cases/programs/p0003.dxil", NULL);
   const struct lf_shader_info *info = lf_reflect(shader, &error);

   check(lf_identify(shader->words, shader->size) == LF_CODE_SPIRV);
   check(lf_identify("DXBC", 4) == LF_CODE_DXIL && lf_identify(NULL, 4) == LF_CODE_UNKNOWN);
   lf_free(shader);

   bool has_thread_id = false;
   for (uint32_t i = 0; i < info->num_operations; i++)
      has_thread_id |= !strcmp(info->operations[i], "ThreadId");
   check(has_thread_id && !strncmp(info->model, "cs_6_", 5) && !info->num_ambiguous_loops);
   check(info->bindings[0]->num_variables == 1 && info->bindings[0]->variables[0]->id);
   check(!info->bindings[0]->is_in_heap && !info->bindings[0]->is_counter);
   lf_free(info);
}

static void
check_dumps(void)
{
   const struct lf_blob refused = load("hlsl/refused-node.dxil"),
                        spirv = load("cases/graphs/nest.spv");
   const struct lf_options none = {sizeof(none), .structurizer = LF_STRUCTURIZER_NONE};
   const struct lf_dump *dxil = lf_dump_dxil(refused.data, refused.size, &error);
   const struct lf_dump *plans = lf_dump_plans(spirv.data, spirv.size, NULL, &error);
   const struct lf_dump *graphs = lf_dump_plans(spirv.data, spirv.size, &none, &error);

   check(dxil && strlen(dxil->text) == dxil->size && strstr(dxil->text, "define void @"));
   check(plans && graphs && !memcmp(plans->text, graphs->text, graphs->size));
   check(strstr(plans->text, "\nplan:\n") && !strstr(graphs->text, "plan:"));
   check(is_refused(lf_dump_dxil(spirv.data, spirv.size, &error), LF_ERROR_MALFORMED, "not DXIL"));
   check(is_refused(lf_dump_plans(refused.data, refused.size, NULL, &error), LF_ERROR_USAGE,
                    "lf_translate"));

   lf_free(dxil);
   lf_free(plans);
   lf_free(graphs);
   free((void *)refused.data);
   free((void *)spirv.data);
}

static void
check_driver_info(void)
{
#define KEY "SPV_FROG_unstructured_control_flow"
   check(!strcmp(lf_driver_structurizer("Mesa 26.1.6 (LLVM 19) " KEY "=levels"), "levels"));
   check(!strcmp(lf_driver_structurizer(KEY "=mesa more"), "mesa"));
   check(!strcmp(lf_driver_structurizer("no" KEY "=mesa " KEY "=levels2"), "other"));
   check(!lf_driver_structurizer("Mesa 26.1.6") && !lf_driver_structurizer(NULL));
   check(!lf_driver_structurizer(KEY) && !lf_driver_structurizer(KEY "="));
#undef KEY
}

int
main(void)
{
   check_driver_info();
   check_errors();
   check_growth();
   check_memory_limit();
   check_flags();
   check_two_steps();
   check_plugins();
   check_reflection();
   check_heap();
   check_rdna2();
   check_pipeline();
   check_facts();
   check_dumps();
   puts(lf_version());
   return 0;
}
