/* SPDX-License-Identifier: MIT */

/* The stages whose code an executable holds. A set of them has a bit for each. */

#ifndef LF_LAB_COMPILER_STAGES_H
#define LF_LAB_COMPILER_STAGES_H

#include "lab/io/json.h"
#include "spirv/module/grammar.h"

/* In the order of Vulkan's bits. */
enum stage {
   STAGE_VERTEX,
   STAGE_TESS_CONTROL,
   STAGE_TESS_EVALUATION,
   STAGE_GEOMETRY,
   STAGE_FRAGMENT,
   STAGE_COMPUTE,
   STAGE_TASK,
   STAGE_MESH,
   STAGE_RAY_TRACING,
   STAGE_KERNEL, /* OpenCL's, or a function of one of its libraries */
   NUM_STAGES,
};

extern const char *const stage_names[NUM_STAGES];

uint32_t stages_of_flags(uint32_t vulkan_flags);
uint32_t stage_of_model(SpvExecutionModel model);

/* What RADV's name for an executable says. A saved run lists the stages only if they differ. */
uint32_t stages_of_name(const char *name);

/* Both work on the member "stages" of an executable. */
void save_stages(uint32_t stages, json_object *executable);
uint32_t load_stages(const json_object *executable, const char *name);

#endif
