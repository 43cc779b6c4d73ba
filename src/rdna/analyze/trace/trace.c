/* SPDX-License-Identifier: MIT */

/* Makes the graph of a program by following its scalar code, through calls and
 * returns, until what is known at each block stops changing.
 *
 * Each call gets a frame, with a copy of every block that the callee runs. So a link
 * has one value, wherever it has been kept, and an s_setpc_b64 is a return if it
 * leads to where an open frame was called from. Any other that leads into the code
 * is a jump, such as a tail call.
 */

#include "rdna/analyze/trace/trace.h"

#include <inttypes.h>
#include <string.h>

#include "base/table.h"

#define MAX_DEPTH  64
#define MAX_BLOCKS (1 << 16)
#define MAX_STEPS  (1 << 20)
#define STEP_COST  8 /* of following one, for lf_spend() */

#define NEEDS_TARGETS "has an unknown target: list the targets, or give the memory that has them"

struct frame {
   uint32_t parent, depth;
   const struct lf_rdna_instr *call; /* NULL for the program's own */
   uint64_t entry;
   struct lf_rdna_code *code;
   uint32_t first_child, next_sibling;
};

struct node {
   uint32_t frame;
   bool is_pending;
   struct lf_known_state *at_start;
};

struct tracer {
   struct lf_follower f;
   struct lf_rdna_code *codes; /* the program, and then the fetch shaders */

   LF_VEC(struct frame) frames;
   LF_VEC(struct node) nodes; /* by block */
   struct lf_table blocks;    /* from a frame and an address to the block there */
   uint32_t first_pending, num_steps;
   lf_address_vec targets;
};

static void
check_size(const struct tracer *t)
{
   if (t->nodes.count > MAX_BLOCKS || t->num_steps > MAX_STEPS)
      lf_fail(t->f.ctx, LF_ERROR_LIMIT,
              "with a copy of each callee for each call, the program is over %u blocks or %u "
              "instructions",
              MAX_BLOCKS, MAX_STEPS);
}

static void
copy_state(struct lf_context *ctx, struct lf_known_state *to, const struct lf_known_state *from)
{
   memcpy(to->scalars, from->scalars, sizeof(to->scalars));
   to->lanes.count = 0;
   for (uint32_t i = 0; i < from->lanes.count; i++)
      lf_push(ctx, &to->lanes, from->lanes.data[i]);
}

static void
add_block(struct tracer *t, uint32_t frame, uint64_t address)
{
   struct lf_rdna_program *p = t->f.program;
   const struct lf_rdna_code *code = t->frames.data[frame].code;
   struct lf_rdna_block block = {address};
   const struct lf_rdna_instr *instr;

   do {
      instr = code->instrs[lf_rdna_word(code, address)];
      lf_push(p->ctx, &block.steps, (struct lf_rdna_step){instr, .spill = LF_NONE});
      address += instr->length;
   } while (!lf_rdna_ends_block(instr) && !lf_rdna_starts_block(code, address));

   lf_push(p->ctx, &p->blocks, block);
   lf_push(t->f.ctx, &t->nodes,
           (struct node){frame, true, lf_new(t->f.ctx, struct lf_known_state, 1)});
   copy_state(t->f.ctx, lf_top(&t->nodes).at_start, &t->f.now);
   t->num_steps += block.steps.count;
   check_size(t);
}

/* Takes what is known now to the block there, and returns that block. */
static uint32_t
arrive(struct tracer *t, uint32_t frame, uint64_t address, const struct lf_rdna_instr *from)
{
   const uint32_t key[] = {frame, address, address >> 32};
   uint32_t *known = lf_table_at(t->f.ctx, &t->blocks, key, LF_ARRAY_SIZE(key));
   const uint32_t block = *known;

   if (block == LF_NONE) {
      *known = t->nodes.count;
      lf_rdna_explore(t->f.program, t->frames.data[frame].code, address, from);
      add_block(t, frame, address);
      return *known;
   }

   struct node *node = &t->nodes.data[block];
   node->is_pending |= lf_join_lanes(&t->f, node->at_start);
   for (uint32_t i = 0; i < LF_NUM_SCALARS; i++)
      node->is_pending |= lf_known_join(&t->f, &node->at_start->scalars[i], t->f.now.scalars[i]);
   if (node->is_pending)
      t->first_pending = LF_MIN(t->first_pending, block);
   return block;
}

static bool
is_in_progress(const struct tracer *t, uint32_t frame, uint64_t entry)
{
   while (frame && t->frames.data[frame].entry != entry)
      frame = t->frames.data[frame].parent;
   return frame;
}

static uint32_t
enter_frame(struct tracer *t, uint32_t parent, const struct lf_rdna_instr *call, uint64_t entry,
            struct lf_rdna_code *code)
{
   for (uint32_t i = t->frames.data[parent].first_child; i; i = t->frames.data[i].next_sibling) {
      if (t->frames.data[i].call == call && t->frames.data[i].entry == entry)
         return i;
   }

   for (uint32_t i = parent; i; i = t->frames.data[i].parent) {
      if (t->frames.data[i].call == call)
         lf_rdna_refuse(t->f.ctx, call,
                        "is reached again before it returns: recursion is not translated");
   }
   if (t->frames.data[parent].depth == MAX_DEPTH)
      lf_fail(t->f.ctx, LF_ERROR_LIMIT, "calls nest over %u deep at 0x%" PRIx64, MAX_DEPTH,
              call->address);

   lf_push(t->f.ctx, &t->frames,
           (struct frame){parent, t->frames.data[parent].depth + 1, call, entry, code, 0,
                          t->frames.data[parent].first_child});
   return t->frames.data[parent].first_child = t->frames.count - 1;
}

static struct lf_rdna_code *
find_fetch_shader(const struct tracer *t, const struct lf_rdna_instr *call,
                  const struct lf_known pair[2])
{
   const lf_rdna_region_vec *shaders = &t->f.program->options->fetch_shaders;
   const uint64_t address = (uint64_t)pair[1].value << 32 | pair[0].value;

   if (!lf_is_one_number(pair[0]) || !lf_is_one_number(pair[1]))
      lf_rdna_refuse(t->f.ctx, call, NEEDS_TARGETS);
   if (!pair[0].is_user_data || !pair[1].is_user_data)
      lf_rdna_refuse(t->f.ctx, call,
                     "has an unknown target: its pair is neither an address of the code nor "
                     "unmodified user data");

   for (uint32_t i = 0; i < shaders->count; i++) {
      if (shaders->data[i].address == address)
         return &t->codes[1 + i];
   }
   lf_rdna_refuse(
      t->f.ctx, call,
      lf_format(t->f.ctx,
                "has an unknown target: no fetch shader is given for the address 0x%" PRIx64,
                address));
}

static void
add_edge(struct tracer *t, uint32_t block, uint32_t frame, uint64_t address)
{
   struct lf_rdna_program *p = t->f.program;
   const uint32_t next = arrive(t, frame, address, lf_top(&p->blocks.data[block].steps).instr);
   lf_push(p->ctx, &p->blocks.data[block].successors, next);
}

static bool
is_fetch_shader(const struct tracer *t, const struct frame *frame)
{
   return frame->code != t->frames.data[frame->parent].code;
}

static void
jump(struct tracer *t, uint32_t block, const struct lf_rdna_instr *instr, uint64_t address)
{
   const uint32_t own = t->nodes.data[block].frame;

   for (uint32_t i = own; i; i = t->frames.data[i].parent) {
      const struct frame *frame = &t->frames.data[i];
      if (address != frame->call->address + frame->call->length)
         continue;
      if (is_fetch_shader(t, frame) && instr->sources[0].reg != frame->call->result.reg)
         lf_rdna_refuse(t->f.ctx, instr,
                        "returns from a fetch shader through another pair than its link");
      add_edge(t, block, frame->parent, address);
      return;
   }
   add_edge(t, block, own, address);
}

static bool
is_known(const struct lf_known pair[2])
{
   return pair[0].kind == LF_NUMBER && lf_is_one_number(pair[1]);
}

/* A plain number can only be taken for an address if the code's own was given. */
static bool
is_address_in(const struct tracer *t, const struct lf_rdna_code *code,
              const struct lf_rdna_instr *instr, const struct lf_known pair[2])
{
   bool is_inside = false;
   for (uint32_t i = 0; i < pair[0].count && is_known(pair); i++) {
      const uint64_t address = (uint64_t)pair[1].value << 32 | lf_known_choice(&t->f, pair[0], i);
      is_inside |= address - code->region.address < code->region.bytes.size;
   }
   if (is_inside && !code->region.address && !pair[0].is_user_data)
      lf_rdna_refuse(
         t->f.ctx, instr,
         "has an unknown target: it is a plain number, and the code's address is not given");
   return is_inside && code->region.address;
}

/* A jump out of the program's own code goes on to another stage, unless something says that it
 * stays.
 */
static bool
takes_listed_target(const struct tracer *t, uint32_t frame, const struct lf_rdna_instr *instr,
                    const struct lf_known pair[2])
{
   return !is_known(pair) && t->targets.count && t->frames.data[frame].code == t->codes &&
          (instr->result.size || frame || pair[0].is_code || t->f.program->options->targets.count ||
           lf_is_from_given_memory(&t->f, pair[0]));
}

/* A target that would be recursion counts as one that is not listed. */
static void
follow_listed(struct tracer *t, uint32_t block, const struct lf_rdna_instr *instr)
{
   const uint32_t own = t->nodes.data[block].frame;

   for (uint32_t i = 0; i < t->targets.count; i++) {
      const uint64_t address = t->targets.data[i];
      if (!instr->result.size)
         jump(t, block, instr, address);
      else if (!is_in_progress(t, own, address))
         add_edge(t, block, enter_frame(t, own, instr, address, t->codes), address);
   }
   if (instr->result.size)
      add_edge(t, block, own, instr->address + instr->length);
   t->f.program->blocks.data[block].is_checked = true;
}

/* A word of an address that is calculated, or that the code has in a table, may lead into the code.
 */
static bool
may_stay(const struct tracer *t, struct lf_known word)
{
   return (word.kind == LF_UNKNOWN && word.is_written) || lf_is_from_code(&t->f, word);
}

/* `pair` is from before the link was written. */
static void
follow_pair(struct tracer *t, uint32_t block, const struct lf_rdna_instr *instr,
            const struct lf_known pair[2])
{
   const uint32_t own = t->nodes.data[block].frame;
   struct lf_rdna_code *code = t->frames.data[own].code;

   if (takes_listed_target(t, own, instr, pair)) {
      follow_listed(t, block, instr);
      return;
   }

   if (!pair[0].is_code && !pair[1].is_code && !is_address_in(t, code, instr, pair)) {
      if (instr->result.size) {
         code = find_fetch_shader(t, instr, pair);
         add_edge(t, block, enter_frame(t, own, instr, code->region.address, code),
                  code->region.address);
      } else if (own) {
         lf_rdna_refuse(
            t->f.ctx, instr,
            "has an unknown target: it returns through a pair that does not hold the link");
      } else if (may_stay(t, pair[0]) || may_stay(t, pair[1])) {
         lf_rdna_refuse(t->f.ctx, instr, NEEDS_TARGETS);
      }
      return;
   }

   if (!is_known(pair))
      lf_rdna_refuse(t->f.ctx, instr, NEEDS_TARGETS);
   for (uint32_t i = 0; i < pair[0].count; i++) {
      const uint64_t address = (uint64_t)pair[1].value << 32 | lf_known_choice(&t->f, pair[0], i);
      if (instr->result.size)
         add_edge(t, block, enter_frame(t, own, instr, address, code), address);
      else
         jump(t, block, instr, address);
   }
}

static void
follow_step(struct lf_follower *f, struct lf_rdna_step *step)
{
   const struct lf_rdna_instr *instr = step->instr;
   const enum lf_rdna_kind kind = instr->op->kind;

   const struct lf_known mode = f->now.scalars[LF_MODE];
   step->float_mode = lf_is_one_number(mode) ? mode.value : LF_UNKNOWN_MODE;

   if (kind == LF_S_LOAD || (kind >= LF_BUFFER_LOAD && kind <= LF_BUFFER_ATOMIC) ||
       (lf_is_image(kind) && kind != LF_IMAGE_SIZE))
      lf_follow_memory(f, step);
   if (kind < LF_V_READ_LANE && kind != LF_S_LOAD)
      lf_follow_scalar(f, step);
   if (kind >= LF_V_READ_LANE)
      lf_follow_lanes(f, step);

   const struct lf_rdna_operand *mask = kind == LF_V_COMPARE ? &instr->result : &instr->carry;
   for (uint32_t i = 0; i < mask->size; i++)
      lf_known_set(f, mask, i, (struct lf_known){0});
   if (lf_writes_exec(instr))
      f->has_turned_lanes_on = kind == LF_S_SAVE_EXEC && instr->sources[0].reg == LF_CONSTANT;
}

static void
follow_block(struct tracer *t, uint32_t index)
{
   struct lf_rdna_block *block = &t->f.program->blocks.data[index];
   const struct lf_rdna_instr *last = lf_top(&block->steps).instr;
   const uint32_t frame = t->nodes.data[index].frame;
   struct lf_known pair[2];

   copy_state(t->f.ctx, &t->f.now, t->nodes.data[index].at_start);
   t->f.has_turned_lanes_on = false;
   for (uint32_t i = 0; i < LF_NUM_SCALARS; i++)
      t->f.tags[i] = ++t->f.num_tags;
   t->f.depth = t->frames.data[frame].depth;
   t->f.code = t->frames.data[frame].code;
   const size_t num_lanes = t->f.now.lanes.count;
   lf_spend(t->f.ctx,
            STEP_COST * (block->steps.count + LF_NUM_SCALARS + num_lanes * num_lanes / 16));

   for (uint32_t i = 0; i < block->steps.count; i++) {
      for (uint32_t k = 0; k < 2 && block->steps.data[i].instr->op->kind == LF_S_SET_PC; k++)
         pair[k] = lf_known_operand(&t->f, &last->sources[0], k);
      follow_step(&t->f, &block->steps.data[i]);
   }

   if (last->op->kind == LF_S_END && t->frames.data[frame].code != t->codes)
      lf_rdna_refuse(t->f.ctx, last, "ends a fetch shader that must return");

   const uint64_t target = lf_rdna_target(last);

   block->successors.count = 0;
   if (last->op->kind == LF_S_SET_PC)
      follow_pair(t, index, last, pair);
   else if (last->op->kind == LF_S_CALL && last->result.size)
      add_edge(t, index, enter_frame(t, frame, last, target, t->frames.data[frame].code), target);
   else if (last->op->kind == LF_S_CALL || last->op->kind == LF_S_BRANCH)
      add_edge(t, index, frame, target);
   if (!lf_rdna_ends_block(last) || (last->op->kind == LF_S_BRANCH && last->sources[0].size))
      add_edge(t, index, frame, last->address + last->length);
}

static void
follow_program(struct tracer *t)
{
   static const enum lf_rdna_setting modes[] = {LF_COMPUTE_PGM_RSRC1, LF_SPI_SHADER_PGM_RSRC1_VS,
                                                LF_SPI_SHADER_PGM_RSRC1_PS};
   struct lf_rdna_program *p = t->f.program;

   p->blocks.count = 0;
   lf_append(t->f.ctx, &t->f.choices, (const uint32_t[]){0, 1}, 2);
   lf_push(t->f.ctx, &t->frames, (struct frame){.code = t->codes});
   for (uint32_t i = 0; i < p->options->user_data.count; i++)
      t->f.now.scalars[i] = (struct lf_known){LF_NUMBER,
                                              1,
                                              .is_user_data = true,
                                              .base_kind = LF_NUMBER,
                                              .base = p->options->user_data.data[i],
                                              .value = p->options->user_data.data[i]};

   /* The stage, and so the float mode, is known once the code has been explored. */
   lf_rdna_explore(p, t->codes, p->options->address, NULL);
   const enum lf_rdna_stage stage = p->stage;
   t->f.now.scalars[LF_MODE] =
      lf_known_number(lf_rdna_setting(&p->options->settings, modes[stage], 12, 8));
   arrive(t, 0, p->options->address, NULL);

   while (t->first_pending < t->nodes.count) {
      const uint32_t block = t->first_pending++;
      if (t->nodes.data[block].is_pending) {
         t->nodes.data[block].is_pending = false;
         follow_block(t, block);
      }
   }
   t->codes->is_stale |= p->stage != stage;
}

/* Going to the higher address first keeps the compiler's order, in which a loop is contiguous. */
static uint32_t
successor_to_visit(const struct lf_rdna_program *p, const lf_u32_vec *successors, uint32_t index)
{
   const uint32_t *next = successors->data;
   return next[successors->count == 2 &&
                     p->blocks.data[next[0]].address < p->blocks.data[next[1]].address
                  ? !index
                  : index];
}

static void
sort_blocks(struct lf_context *ctx, struct lf_rdna_program *p)
{
   const uint32_t count = p->blocks.count;
   struct lf_rdna_block *sorted = lf_new(p->ctx, struct lf_rdna_block, count);
   uint32_t *position = lf_new(ctx, uint32_t, count), *visits = lf_new(ctx, uint32_t, count),
            free = count;
   lf_u32_vec stack = {0};

   lf_push(ctx, &stack, 0);
   while (stack.count) {
      const uint32_t block = lf_top(&stack), next = visits[block]++;
      const lf_u32_vec *successors = &p->blocks.data[block].successors;
      if (next == successors->count)
         sorted[position[lf_pop(&stack)] = --free] = p->blocks.data[block];
      else if (!visits[successor_to_visit(p, successors, next)])
         lf_push(ctx, &stack, successor_to_visit(p, successors, next));
   }

   for (uint32_t i = free; i < count; i++) {
      for (uint32_t k = 0; k < sorted[i].successors.count; k++)
         sorted[i].successors.data[k] = position[sorted[i].successors.data[k]] - free;
   }
   p->blocks.data = sorted + free;
   p->blocks.capacity = p->blocks.count = count - free;
}

static void
list_calls(const struct tracer *t)
{
   struct lf_rdna_program *p = t->f.program;
   for (uint32_t i = 1; i < t->frames.count; i++) {
      const struct frame *frame = &t->frames.data[i];
      lf_push(p->ctx, &p->facts->calls,
              (struct lf_rdna_call){frame->call->address, frame->entry, frame->depth,
                                    is_fetch_shader(t, frame)});
   }
}

void
lf_rdna_trace(struct lf_rdna_program *p, struct lf_bytes code)
{
   const lf_rdna_region_vec *shaders = &p->options->fetch_shaders;
   struct lf_rdna_code *codes = lf_new(p->ctx, struct lf_rdna_code, 1 + (size_t)shaders->count);

   for (uint32_t i = 0; i <= shaders->count; i++) {
      codes[i] = lf_rdna_code_create(
         p->ctx, i ? shaders->data[i - 1] : (struct lf_rdna_region){p->options->address, code});
      if (i && codes[i].region.address < p->options->address + code.size &&
          p->options->address < codes[i].region.address + codes[i].region.bytes.size)
         lf_fail(p->ctx, LF_ERROR_USAGE, "the fetch shader at 0x%" PRIx64 " overlaps the program",
                 codes[i].region.address);
   }

   const lf_address_vec targets = lf_list_targets(p->ctx, p->options, &codes->region);

   /* A block that was made before a jump into it was found has copies of others' steps. A load may
    * have been worked out before it proved to have several addresses.
    */
   for (bool is_stale = true; is_stale;) {
      struct lf_context *scratch = lf_scratch_create(p->ctx);
      struct tracer t = {{scratch, p}, codes, .targets = targets};

      lf_spend(scratch, MAX_BLOCKS);
      follow_program(&t);
      is_stale = false;
      for (uint32_t i = 0; i <= shaders->count; i++) {
         is_stale |= codes[i].is_stale;
         codes[i].is_stale = false;
      }
      if (!is_stale) {
         p->num_scalars = LF_NUM_SCALARS + t.f.spills.count;
         list_calls(&t);
         sort_blocks(scratch, p);
         lf_find_resources(&t.f);
      }
      lf_scratch_free(scratch);
   }
}
