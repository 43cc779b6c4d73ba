/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_INTERFACE_HANDLES_H
#define LF_DXIL_INTERFACE_HANDLES_H

#include "dxil/interface/descriptors.h"

/* The choices of all entry points. They last from one attempt at lowering to the next. */
struct lf_handles {
   LF_VEC(struct lf_choice *) choices;
   uint32_t num_taken;
   bool were_incomplete; /* so the module must be lowered again */
};

/* The handle to the resource's element `index` + `offset`. `index` is an id, or 0. */
struct lf_handle lf_make_handle(struct lf_lowering *l, struct lf_binding *binding, uint32_t index,
                                uint32_t offset, bool is_non_uniform);

struct lf_choice *lf_next_choice(struct lf_lowering *l);
void lf_offer_handle(struct lf_lowering *l, struct lf_choice *choice,
                     const struct lf_handle *handle);
/* Its index must be set, and if it has a choice, which resource it is. */
struct lf_handle lf_chosen_handle(struct lf_lowering *l, struct lf_choice *choice);
void lf_set_chosen_index(struct lf_lowering *l, struct lf_handle *handle, uint32_t index);
uint32_t lf_which_resource(struct lf_lowering *l, const struct lf_handle *handle);
void lf_store_handle(struct lf_lowering *l, struct lf_pointer pointer,
                     const struct lf_handle *handle);
struct lf_handle lf_load_handle(struct lf_lowering *l, struct lf_pointer pointer);

/* The numbers of the resources that a handle with a choice may be. */
lf_u32_vec lf_candidates(struct lf_lowering *l, const struct lf_handle *handle);
/* The handle, where it is known to be that one of them. */
struct lf_handle lf_candidate_handle(struct lf_lowering *l, const struct lf_handle *handle,
                                     uint32_t number);

#endif
