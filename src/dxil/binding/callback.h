/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_BINDING_CALLBACK_H
#define LF_DXIL_BINDING_CALLBACK_H

#include "dxil/binding/binder.h"

/* Shows the layer each answer of `rest`, and checks what it makes of it. */
const struct lf_binder *lf_callback_binder(struct lf_context *ctx, const struct lf_layer *layer,
                                           const struct lf_binder *rest);

#endif
