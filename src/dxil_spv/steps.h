/* SPDX-License-Identifier: MIT */

/* The steps of running a converter. */

#ifndef LF_DXIL_SPV_STEPS_H
#define LF_DXIL_SPV_STEPS_H

#include "dxil_spv/converter.h"

/* options.c: fills in the converter's options, layer and rules, or gives up. */
void lf_apply_options(dxil_spv_converter converter, const struct lf_export *entry);

/* options.c: what SHADER_SOURCE_FILE says, or NULL. */
const char *lf_source_name(dxil_spv_converter converter);

/* resources.c and varyings.c: these give the layer its callbacks, and what those need. */
void lf_connect_resources(dxil_spv_converter converter);
void lf_connect_varyings(dxil_spv_converter converter);

/* varyings.c: a remapper whose user is the converter. It asks the caller's once for each output. */
dxil_spv_bool lf_remap_output(void *user, const dxil_spv_d3d_shader_stage_io *from,
                              dxil_spv_vulkan_shader_stage_io *to);

/* forward.c: has the real library run, and fills in `converted`. */
dxil_spv_result lf_forward(dxil_spv_converter converter, struct lf_error *error);

#endif
