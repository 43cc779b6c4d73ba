/* SPDX-License-Identifier: MIT */

/* View instancing. A view has an id, and may have a layer and a viewport of its own. */

#ifndef LF_DXIL_INTERFACE_VIEWS_H
#define LF_DXIL_INTERFACE_VIEWS_H

#include "dxil/values/lowering.h"

uint32_t lf_view_id(struct lf_lowering *l);

/* Adds the view's own layer or viewport to one that the shader writes. Other values stay. */
struct lf_scalar_value lf_move_to_view(struct lf_lowering *l, enum lf_dxil_semantic semantic,
                                       struct lf_scalar_value value);

/* Writes the view's layer and viewport, unless the shader has outputs for them. For a mesh shader,
 * `num_primitives` is the id of how many it makes.
 */
void lf_write_view(struct lf_lowering *l, uint32_t num_primitives);

#endif
