/* SPDX-License-Identifier: MIT */

/* Mesa's nir_lower_goto_ifs as a plugin, which is how `mesa` reaches SPIR-V.
 *
 * It builds a NIR function of the graph's shape, runs the pass and reads the
 * result back. A block is a 32-bit constant with the block's number. The
 * condition "block a picked successor b" is an ieq of two 64-bit constants.
 *
 * The pass ends by calling SSA repair and the lowering of `continue`. Those only
 * restate its result in the form that NIR wants, and would hide the plan in
 * phis, so the linker turns both calls to the empty functions below.
 */

#include "nir.h"
#include "nir_builder.h"

#include "leapfrog/plugin.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
bool __wrap_nir_repair_ssa_impl(nir_function_impl *impl);
bool __wrap_nir_lower_continue_constructs(nir_shader *shader);

bool
__wrap_nir_repair_ssa_impl(nir_function_impl *impl)
{
   return false;
}

bool
__wrap_nir_lower_continue_constructs(nir_shader *shader)
{
   return false;
}
// NOLINTEND(bugprone-reserved-identifier)

/* Holds a constant condition. The pass's variables are the selectors after it. */
#define SCRATCH_SELECTOR 0

static nir_block *
append_block(nir_function_impl *impl)
{
   nir_block *block = nir_block_create(impl->function->shader);
   block->cf_node.parent = &impl->cf_node;
   exec_list_push_tail(&impl->body, &block->cf_node.node);
   return block;
}

static nir_def *
picked(nir_builder *b, uint32_t block, uint32_t successor)
{
   nir_def *number = nir_imm_int64(b, block);
   return nir_ieq(b, number, nir_imm_int64(b, successor));
}

/* A switch becomes the chain of tests that spirv_to_nir makes of it. */
static void
build_branch(nir_builder *b, const struct lf_graph *graph, nir_block **blocks, uint32_t block)
{
   const uint32_t *successors = graph->successors + graph->first_edge[block];
   const uint32_t count = graph->first_edge[block + 1] - graph->first_edge[block];

   if (count == 2) {
      nir_goto_if(b, blocks[successors[0]], picked(b, block, 0), blocks[successors[1]]);
      return;
   }
   for (uint32_t i = 1; i < count; i++) {
      nir_block *next_test = append_block(b->impl);
      nir_goto_if(b, blocks[successors[i]], picked(b, block, i), next_test);
      b->cursor = nir_after_block(next_test);
   }
   nir_goto(b, count ? blocks[successors[0]] : b->impl->end_block);
}

static void
build_function(nir_builder *b, const struct lf_graph *graph)
{
   nir_block **blocks = ralloc_array(b->shader, nir_block *, graph->num_blocks);
   b->impl->structured = false;
   for (uint32_t block = 0; block < graph->num_blocks; block++)
      blocks[block] = append_block(b->impl);

   b->cursor = nir_after_block(nir_start_block(b->impl));
   nir_goto(b, blocks[0]);

   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      b->cursor = nir_after_block(blocks[block]);
      nir_imm_int(b, (int)block);
      build_branch(b, graph, blocks, block);
   }
   nir_sort_unstructured_blocks(b->impl);
}

struct reader {
   const struct lf_graph *graph;
   struct lf_plan_writer *writer;
   uint32_t leaving_block; /* any that has no successors, or LF_NONE */
};

static void
emit(const struct reader *r, enum lf_op_kind kind, uint32_t a, uint32_t b)
{
   r->writer->emit(r->writer, kind, a, b);
}

static uint32_t
selector_of(nir_intrinsic_instr *access)
{
   return nir_intrinsic_get_var(access, 0)->index + 1;
}

/* Opens an IF on a condition. The pass negates only what it stores, or passes
 * straight on, and there the test is turned round by the value returned.
 */
static bool
open_if(const struct reader *r, nir_def *condition)
{
   nir_scalar test = nir_get_scalar(condition, 0);
   const bool negated = nir_scalar_is_alu(test) && nir_scalar_alu_op(test) == nir_op_inot;
   if (negated)
      test = nir_scalar_chase_alu_src(test, 0);

   if (nir_scalar_is_alu(test)) {
      emit(r, LF_OP_IF, nir_scalar_as_uint(nir_scalar_chase_alu_src(test, 0)),
           nir_scalar_as_uint(nir_scalar_chase_alu_src(test, 1)));
   } else if (nir_scalar_is_const(test)) {
      emit(r, LF_OP_SET, SCRATCH_SELECTOR, nir_scalar_as_bool(test));
      emit(r, LF_OP_IF_EQUAL, SCRATCH_SELECTOR, 1);
   } else {
      emit(r, LF_OP_IF_EQUAL, selector_of(nir_def_as_intrinsic(test.def)), 1);
   }
   return negated;
}

static void
set_selector(const struct reader *r, uint32_t selector, nir_src value)
{
   if (nir_src_is_const(value)) {
      emit(r, LF_OP_SET, selector, nir_src_as_bool(value));
      return;
   }

   const bool negated = open_if(r, value.ssa);
   emit(r, LF_OP_SET, selector, !negated);
   emit(r, LF_OP_ELSE, 0, 0);
   emit(r, LF_OP_SET, selector, negated);
   emit(r, LF_OP_END, 0, 0);
}

static void
read_if(const struct reader *r, nir_if *branch)
{
   const nir_scalar test = nir_get_scalar(branch->condition.ssa, 0);
   if (nir_scalar_is_alu(test) && nir_scalar_alu_op(test) == nir_op_inot) {
      set_selector(r, SCRATCH_SELECTOR, branch->condition);
      emit(r, LF_OP_IF_EQUAL, SCRATCH_SELECTOR, 1);
   } else {
      open_if(r, test.def);
   }
}

/* A block leaves where it stands, so a `return` that a lane can reach is a fault
 * of the pass. The verifier names the edge.
 */
static void
read_jump(const struct reader *r, nir_jump_type type)
{
   if (type != nir_jump_return)
      emit(r, type == nir_jump_break ? LF_OP_BREAK : LF_OP_CONTINUE, 0, 0);
   else if (r->leaving_block != LF_NONE)
      emit(r, LF_OP_LEAVE, r->leaving_block, 0);
   else
      r->writer->fail(r->writer, "nir_lower_goto_ifs put a return in a function that has none");
}

static uint32_t
block_number(nir_instr *instr)
{
   const bool is_block =
      instr->type == nir_instr_type_load_const && nir_instr_def(instr)->bit_size == 32;
   return is_block ? nir_instr_as_load_const(instr)->value[0].u32 : LF_NONE;
}

static uint32_t
header_of(nir_loop *loop)
{
   nir_instr *first = nir_block_first_instr(nir_loop_first_block(loop));
   return first ? block_number(first) : LF_NONE;
}

static void
read_instr(const struct reader *r, nir_instr *instr)
{
   if (instr->type == nir_instr_type_jump) {
      read_jump(r, nir_instr_as_jump(instr)->type);
   } else if (instr->type == nir_instr_type_intrinsic) {
      nir_intrinsic_instr *access = nir_instr_as_intrinsic(instr);
      if (access->intrinsic == nir_intrinsic_store_deref)
         set_selector(r, selector_of(access), access->src[1]);
   } else if (block_number(instr) != LF_NONE) {
      const uint32_t block = block_number(instr);
      emit(r, LF_OP_BLOCK, block, 0);
      if (r->graph->first_edge[block] == r->graph->first_edge[block + 1])
         emit(r, LF_OP_LEAVE, block, 0);
   }
}

static void
read_block_end(const struct reader *r, nir_block *block)
{
   nir_cf_node *next = nir_cf_node_next(&block->cf_node), *parent = block->cf_node.parent;

   if (next && next->type == nir_cf_node_if) {
      read_if(r, nir_cf_node_as_if(next));
   } else if (next) {
      emit(r, LF_OP_LOOP, header_of(nir_cf_node_as_loop(next)), 0);
   } else if (parent->type == nir_cf_node_if) {
      const bool is_then = block == nir_if_last_then_block(nir_cf_node_as_if(parent));
      emit(r, is_then ? LF_OP_ELSE : LF_OP_END, 0, 0);
   } else if (parent->type == nir_cf_node_loop &&
              block == nir_loop_last_block(nir_cf_node_as_loop(parent))) {
      emit(r, LF_OP_END, 0, 0);
   }
}

static void
read_function(nir_function_impl *impl, const struct lf_graph *graph, struct lf_plan_writer *writer)
{
   struct reader r = {graph, writer, LF_NONE};
   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      if (graph->first_edge[block] == graph->first_edge[block + 1])
         r.leaving_block = block;
   }

   nir_function_impl_index_vars(impl);
   nir_foreach_block(block, impl) {
      nir_foreach_instr(instr, block)
         read_instr(&r, instr);
      read_block_end(&r, block);
   }
}

static void
structurize(const struct lf_graph *graph, struct lf_plan_writer *writer)
{
   static const nir_shader_compiler_options options;

   glsl_type_singleton_init_or_ref();
   nir_builder b = nir_builder_init_simple_shader(MESA_SHADER_COMPUTE, &options, "graph");
   build_function(&b, graph);
   nir_lower_goto_ifs(b.shader);
   read_function(b.impl, graph, writer);
   ralloc_free(b.shader);
   glsl_type_singleton_decref();
}

const struct lf_plugin lf_plugin = {
   .abi = LF_PLUGIN_ABI,
   .flags = LF_PLUGIN_TAKES_SWITCHES,
   .structurize = structurize,
};
