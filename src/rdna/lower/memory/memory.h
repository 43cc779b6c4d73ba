/* SPDX-License-Identifier: MIT */

/* Buffers, scratch memory and LDS, each of which is an array of words, and images. */

#ifndef LF_RDNA_LOWER_MEMORY_MEMORY_H
#define LF_RDNA_LOWER_MEMORY_MEMORY_H

#include "rdna/decode/descriptor.h"
#include "rdna/lower/state/state.h"

/* The first comes before any instruction, and the last after all. */
void lf_rdna_begin_bindings(struct lf_rdna_lowering *l);
void lf_rdna_lower_memory(struct lf_rdna_lowering *l);
void lf_rdna_lower_image(struct lf_rdna_lowering *l);
void lf_rdna_end_bindings(struct lf_rdna_lowering *l);

/* A pointer to that word of the buffer that tells of a call to an unknown target. */
uint32_t lf_rdna_point_at_stop_flag(struct lf_rdna_lowering *l, uint32_t word);

/* The rest is for this folder. */

struct lf_rdna_memory {
   struct lf_table bindings, variables; /* by resource and view */
   LF_VEC(struct lf_rdna_variable) declared;
   uint32_t buffer_type, scratch, lds, stop_flag, formats;
};

/* bindings.c */

enum lf_channel_type {
   LF_FLOATS,
   LF_UNSIGNED,
   LF_SIGNED,
};

static inline uint32_t
lf_type_of_channel(struct lf_emitter *e, enum lf_channel_type type)
{
   return type == LF_SIGNED ? lf_signed_word_type(e)
                            : lf_type(e, type == LF_FLOATS ? LF_F32 : LF_I32);
}

/* How a resource is used. Each view is a binding, but for the last two fields. */
struct lf_rdna_view {
   enum {
      LF_VIEW_BUFFER,
      LF_VIEW_SAMPLER,
      LF_VIEW_SAMPLED,
      LF_VIEW_STORAGE,
   } kind;
   enum lf_rdna_dimension dimension;

   enum lf_channel_type channels;
   bool is_atomic;
};

/* What a resource's variable holds, or each of its elements. */
uint32_t lf_rdna_type_of_view(struct lf_rdna_lowering *l, struct lf_rdna_view view);
uint32_t lf_rdna_variable(struct lf_rdna_lowering *l, uint32_t resource, struct lf_rdna_view view);

/* One of the resources that a descriptor may be of. */
struct lf_rdna_candidate {
   uint32_t resource;
   uint32_t element;   /* or 0 unless it is an array */
   uint32_t is_chosen; /* or 0 if there is no other */
};

struct lf_rdna_candidate lf_rdna_candidate(struct lf_rdna_lowering *l,
                                           const struct lf_rdna_choice *choice, uint32_t index,
                                           const struct lf_rdna_operand *descriptor);

/* Returns the id again, marked as from an array whose element may differ between invocations. */
uint32_t lf_rdna_non_uniform(struct lf_emitter *e, uint32_t id, bool condition);

uint32_t lf_rdna_field(struct lf_rdna_lowering *l, struct lf_descriptor_field field);
/* False if the field is known to be 0. */
bool lf_rdna_may_have(const struct lf_rdna_lowering *l, struct lf_descriptor_field field);

/* words.c */

/* A lane's access, to which an offset in bytes may be added. Out of bounds, a load gives 0 and a
 * store does nothing.
 */
struct lf_rdna_access {
   SpvStorageClass storage;
   uint32_t variable, element;
   uint32_t start; /* of a wave's part of a private array, or 0 */
   uint32_t size;  /* of that part, as a number of bytes */

   uint32_t address, condition;
   uint32_t room; /* how many bytes are in bounds, or 0 for all */
   bool is_aligned;

   /* A swizzled buffer interleaves the words of several records. The first is 0 if it is not. */
   uint32_t is_swizzled, record, offset, num_together;
};

uint32_t lf_rdna_may_access(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t end);

/* These two take up to four bytes at any alignment. `size` is an id. */
uint32_t lf_rdna_load_bytes(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t offset,
                            uint32_t size, uint32_t condition);
void lf_rdna_store_bytes(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t offset,
                         uint32_t size, uint32_t condition, uint32_t value);

/* These take `count` elements of `size` bytes. A load puts them into the results from `first`. */
void lf_rdna_load(struct lf_rdna_lowering *l, const struct lf_rdna_access *a, uint32_t size,
                  uint32_t first, uint32_t count);
void lf_rdna_store(struct lf_emitter *e, const struct lf_rdna_access *a, uint32_t size,
                   const uint32_t *values, uint32_t count);

/* `expected` is 0 unless it compares. The old value becomes the first result. */
void lf_rdna_apply_atomic(struct lf_rdna_lowering *l, const struct lf_rdna_access *a,
                          uint32_t value, uint32_t expected);

/* format.c */

/* By a format's number, or by its id. A format that does not exist has floats. */
enum lf_channel_type lf_rdna_channel_type(uint32_t format);
uint32_t lf_rdna_channel_type_of(struct lf_rdna_lowering *l, uint32_t format);

/* Between channels and the instruction's registers, where D16 has two in each. `type` is an id. */
void lf_rdna_put_channels(struct lf_rdna_lowering *l, const uint32_t *channels, uint32_t count,
                          uint32_t type);
void lf_rdna_get_channels(struct lf_rdna_lowering *l, uint32_t *channels, uint32_t count,
                          uint32_t type);

/* Writes the first `count` results, which are halves for D16, to the instruction's registers. */
void lf_rdna_write_results(struct lf_rdna_lowering *l, uint32_t count);

void lf_rdna_load_texel(struct lf_rdna_lowering *l, const struct lf_rdna_access *a);
void lf_rdna_store_texel(struct lf_rdna_lowering *l, const struct lf_rdna_access *a);

/* coordinates.c: an image instruction's addresses, as SPIR-V takes them. */

struct lf_rdna_coordinates {
   uint32_t position;
   uint32_t reference; /* or 0 */

   /* The image operands, with their mask first. */
   uint32_t operands[6], num_operands;

   /* An offset in texels that is yet to be added to the position, or 0. */
   uint32_t late_offset;
};

struct lf_rdna_coordinates lf_rdna_read_coordinates(struct lf_rdna_lowering *l,
                                                    struct lf_rdna_view view);
uint32_t lf_rdna_add_late_offset(struct lf_rdna_lowering *l, const struct lf_rdna_coordinates *c,
                                 uint32_t image);

/* The instruction's first address, as an integer. */
uint32_t lf_rdna_first_address(struct lf_rdna_lowering *l);

#endif
