/* SPDX-License-Identifier: MIT */

/* Root arguments through the base instance: the part that runs for each draw.
 *
 * A root block holds one draw's root arguments. Shaders on the offset path find it at
 *
 *    base + 16 * the draw's base instance
 *
 * where `base` is the address that was bound last, so most draws need no bind.
 * docs/root-offsets.md has the scheme. This header needs no library.
 */

#ifndef LEAPFROG_ROOT_H
#define LEAPFROG_ROOT_H

#include <stdbool.h>
#include <stdint.h>

#define LF_ROOT_STEP   16u         /* bytes for each unit of the base instance */
#define LF_ROOT_WINDOW 0x10000000u /* bytes from `base` on that offsets reach */

/* Where shaders find their root arguments. */
enum lf_root_path {
   LF_ROOT_PUSH_CONSTANTS = 0, /* the block is the push constants */
   LF_ROOT_BOUND = 1,          /* its address is, in their first 8 bytes */
   LF_ROOT_OFFSET = 2,         /* `base` is */
};

enum lf_draw_kind {
   LF_DRAW_DIRECT = 0,
   /* The device reads the arguments of these two from a buffer. */
   LF_DRAW_INDIRECT = 1,
   LF_DRAW_PREDICATED = 2,
};

/* One for each command buffer that is being recorded. All zeros is the start. */
struct lf_root_state {
   uint64_t base;
   bool has_base;
};

struct lf_root_step {
   /* The block must be bound before the draw. */
   bool binds;
   /* The draw must use a copy of its arguments whose start instance is 0. */
   bool clears_start_instance;
   uint32_t base_instance;
};

/* Call this when anything but lf_root_draw() has the slot bound to an address. */
static inline void
lf_root_note_bind(struct lf_root_state *state, uint64_t address)
{
   state->base = address;
   state->has_base = true;
}

/* Call this when the slot is overwritten or lost, as in a new command buffer. */
static inline void
lf_root_forget(struct lf_root_state *state)
{
   state->has_base = false;
}

/* Says how to issue a draw whose root block is at the address `block`, a multiple of 4.
 * `path` is its pipeline's. The caller must do as the result says.
 */
static inline struct lf_root_step
lf_root_draw(struct lf_root_state *state, enum lf_root_path path, enum lf_draw_kind kind,
             uint64_t block, uint32_t start_instance)
{
   struct lf_root_step step = {true, false, start_instance};

   if (path == LF_ROOT_OFFSET) {
      const uint64_t distance = block - state->base;
      const bool is_in_reach = state->has_base && block >= state->base &&
                               distance < LF_ROOT_WINDOW && distance % LF_ROOT_STEP == 0;

      step.clears_start_instance = kind != LF_DRAW_DIRECT;
      step.binds = !is_in_reach || kind != LF_DRAW_DIRECT;
      step.base_instance = step.binds ? 0 : (uint32_t)(distance / LF_ROOT_STEP);
   }

   if (path == LF_ROOT_PUSH_CONSTANTS)
      lf_root_forget(state);
   else if (step.binds)
      lf_root_note_bind(state, block);
   return step;
}

enum lf_patch_flags {
   LF_PATCH_INDEXED = 1 << 0, /* arguments have five words, not four */
   LF_PATCH_CLEAR_START_INSTANCE = 1 << 1,
   /* With either, the copies have no instances if the predicate is so. */
   LF_PATCH_SKIP_IF_ZERO = 1 << 2,
   LF_PATCH_SKIP_IF_NONZERO = 1 << 3,
};

#define LF_PATCH_GROUP_SIZE 64u

/* The push constants of lf_patch_shader(), which copies the arguments of `count`
 * draws with one invocation each. Addresses and strides are multiples of 4.
 */
struct lf_patch {
   uint64_t source, destination;
   uint64_t predicate; /* of 64 bits, as in D3D12. It is read only for a flag that skips */
   uint32_t source_stride, destination_stride;
   uint32_t count;
   uint32_t flags; /* enum lf_patch_flags */
};

#endif
