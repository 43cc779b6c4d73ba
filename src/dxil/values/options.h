/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_VALUES_OPTIONS_H
#define LF_DXIL_VALUES_OPTIONS_H

#include "dxil/shader/shader.h"

struct lf_lowering_options {
   bool has_robust_arrays, keeps_waterfall_exits;

   enum lf_root_path root_path;
   /* For LF_ROOT_OFFSET: the location of the varying that has the offset, or LF_NONE. */
   uint32_t offset_location;
   bool has_one_draw_per_wave;

   const struct lf_dxil_link *previous; /* the stage before a pixel shader, or NULL */

   struct lf_layer layer;     /* or zeros */
   uint32_t missing_features; /* enum lf_device_features. Without a layer, none is missing */
};

#endif
