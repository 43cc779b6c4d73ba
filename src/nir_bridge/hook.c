/* SPDX-License-Identifier: MIT */

/* What the patched spirv_to_nir calls when MESA_SPIRV_STRUCTURIZER names
 * anything but `mesa`. For `ab` it runs that pass too, to measure it.
 *
 * A driver cannot refuse a module, so if the structurizer fails, `levels` takes
 * over, and after it Mesa's pass. Both keep convergence.
 */

#include "nir_bridge/pass.h"

#include <time.h>
#include <unistd.h>

#include "spirv_structurizer.h"
#include "util/log.h"
#include "util/os_misc.h"
#include "util/u_atomic.h"
#include "util/u_debug.h"

#include "base/file.h"

static int figures_file = -1;
static bool may_fall_back;

static uint64_t
cpu_time(void)
{
   struct timespec now;
   clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
   return now.tv_sec * 1000000000ull + now.tv_nsec;
}

/* The pass walks all of a shader's functions, and the hook is called for each. So the others are
 * hidden from it, or a library's time would be quadratic in their number.
 */
static void
lower_goto_ifs_alone(nir_function *function)
{
   struct exec_list *all = &function->shader->functions, others;
   struct exec_node *previous = function->node.prev;

   exec_node_remove(&function->node);
   exec_list_move_nodes_to(all, &others);
   exec_list_push_tail(all, &function->node);
   nir_lower_goto_ifs(function->shader);
   exec_list_move_nodes_to(&others, all);
   exec_node_insert_after(previous, &function->node);
}

/* Its selectors are the variables that it adds. */
static void
run_mesa(nir_function_impl *impl, struct lf_figures *figures)
{
   lower_goto_ifs_alone(impl->function);
   nir_foreach_function_temp_variable(variable, impl) {
      const char *name = variable->name ? variable->name : "";
      const bool is_bypass = !strcmp(name, "path_break") || !strcmp(name, "path_continue");
      figures->bypasses += is_bypass;
      figures->selectors +=
         is_bypass || !strcmp(name, "path_select") || !strcmp(name, "path_conditional");
   }
}

static uint32_t
nesting_depth(nir_function_impl *impl)
{
   uint32_t depth = 0, most = 0;
   nir_foreach_block(block, impl) {
      nir_cf_node *parent = block->cf_node.parent;
      most = MAX2(most, depth);
      if (nir_cf_node_next(&block->cf_node))
         depth++;
      else if (parent != &impl->cf_node && block == nir_cf_node_cf_tree_last(parent))
         depth--;
   }
   return most;
}

/* `error` is the failure so far, and is replaced by any later one. */
static enum lf_nir_outcome
fall_back(const struct lf_structurizer *failed, nir_function_impl *impl, struct lf_error *error)
{
   const struct lf_structurizer *levels = lf_builtin_structurizer("levels");
   const struct lf_error cause = *error;
   const enum lf_nir_outcome outcome =
      failed == levels ? LF_NIR_UNCHANGED : lf_nir_structurize(impl, levels, NULL, error);

   static uint32_t is_said;
   if (outcome != LF_NIR_RUINED && !p_atomic_xchg(&is_said, 1)) {
      mesa_logw("%s: %s. Falling back to %s; further failures are not reported", failed->name,
                cause.message, outcome == LF_NIR_STRUCTURED ? "levels" : "mesa");
   }
   return outcome;
}

static const char *
run(const struct spirv_structurizer *hook, nir_function_impl *impl, void *mem_ctx)
{
   const struct lf_structurizer *structurizer = hook->data;
   const bool is_measured = figures_file >= 0;
   const uint64_t start = is_measured ? cpu_time() : 0;
   struct lf_figures figures = {0};
   struct lf_error error;

   enum lf_nir_outcome outcome = LF_NIR_STRUCTURED;
   if (structurizer)
      outcome = lf_nir_structurize(impl, structurizer, is_measured ? &figures : NULL, &error);
   else
      run_mesa(impl, &figures);

   if (outcome == LF_NIR_UNCHANGED && may_fall_back) {
      outcome = fall_back(structurizer, impl, &error);

      /* spirv_to_nir runs nir_lower_goto_ifs() on whatever is still unstructured. */
      if (outcome != LF_NIR_RUINED)
         return NULL;
   }
   if (outcome != LF_NIR_STRUCTURED) {
      /* A driver without assertions does not print why spirv_to_nir failed. */
      mesa_loge("%s: %s", structurizer->name, error.message);
      return ralloc_strdup(mem_ctx, error.message);
   }

   if (!is_measured)
      return NULL;
   figures.nanoseconds = cpu_time() - start;
   figures.depth = nesting_depth(impl);
   return write(figures_file, &figures, sizeof(figures)) < 0 ? "cannot write the figures" : NULL;
}

struct request {
   const char *name;
   struct spirv_structurizer *hook;
};

static void
load(struct lf_context *ctx, void *data)
{
   const struct request *request = data;
   struct spirv_structurizer *hook = request->hook;
   const char *name = request->name;

   /* The code of a built-in one is covered by the driver's build id. */
   hook->data = lf_builtin_structurizer(name);
   if (hook->data || !strcmp(name, LF_MEASURED_MESA)) {
      hook->name = hook->data ? lf_builtin_structurizer(name)->name : "mesa";
      _mesa_blake3_compute(name, strlen(name), hook->key);
      return;
   }

   if (!strchr(name, '/'))
      lf_fail(ctx, LF_ERROR_PLUGIN, "expected mesa, levels, dispatch or the path of a plugin");

   /* A process has one choice of structurizer, made once. */
   static struct lf_structurizer plugin;
   const struct lf_bytes content = lf_read_file(ctx, name);
   _mesa_blake3_compute(content.data, content.size, hook->key);
   plugin = lf_as_in_driver(lf_load_plugin(ctx, "plugin", name));
   hook->name = "plugin";
   hook->data = &plugin;
}

bool
spirv_structurizer_load(const char *name, struct spirv_structurizer *out)
{
   struct request request = {name, out};
   struct lf_error error;
   if (!lf_try(&error, load, &request)) {
      mesa_loge("MESA_SPIRV_STRUCTURIZER=%s: %s", name, error.message);
      return false;
   }

   const char *file = os_get_option_secure(LF_FIGURES_VARIABLE);
   figures_file = file ? (int)strtol(file, NULL, 10) : -1;
   may_fall_back = !debug_get_bool_option(LF_NO_FALLBACK_VARIABLE, false);

   /* A cached binary of a fallback must not hide the failure. */
   out->key[0] ^= !may_fall_back;
   out->run = run;
   return true;
}
