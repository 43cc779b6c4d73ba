/* SPDX-License-Identifier: MIT */

#include "lab/compiler/stages.h"

#include <string.h>

const char *const stage_names[NUM_STAGES] = {
   "vertex", "tess-control", "tess-evaluation", "geometry", "fragment", "compute",
   "task",   "mesh",         "ray-tracing",     "kernel",
};

uint32_t
stages_of_flags(uint32_t vulkan_flags)
{
   const uint32_t rays = 1u << STAGE_RAY_TRACING;
   return (vulkan_flags & (rays - 1)) | (vulkan_flags >= rays ? rays : 0);
}

uint32_t
stage_of_model(SpvExecutionModel model)
{
   if (model == SpvExecutionModelTaskEXT || model == SpvExecutionModelMeshEXT)
      return model == SpvExecutionModelTaskEXT ? STAGE_TASK : STAGE_MESH;
   if (model == SpvExecutionModelKernel)
      return STAGE_KERNEL;
   return model <= SpvExecutionModelGLCompute ? model : STAGE_RAY_TRACING;
}

uint32_t
stages_of_name(const char *name)
{
   static const char *const words[STAGE_RAY_TRACING] = {
      "vertex", "control", "evaluation", "geometry", "fragment", "compute", "task", "mesh",
   };
   uint32_t stages = 0;

   for (uint32_t i = 0; i < LF_ARRAY_SIZE(words); i++)
      stages |= (strstr(name, words[i]) != NULL) << i;
   return stages ? stages : 1u << STAGE_RAY_TRACING;
}

void
save_stages(uint32_t stages, json_object *executable)
{
   json_object *list = json_add_array(executable, "stages");
   for (uint32_t i = 0; i < NUM_STAGES; i++) {
      if (stages >> i & 1)
         json_add_string(list, NULL, stage_names[i]);
   }
}

uint32_t
load_stages(const json_object *executable, const char *name)
{
   uint32_t stages = 0;

   for (size_t i = 0; i < json_count(executable, "stages"); i++) {
      const char *text = json_object_get_string(json_item(executable, "stages", i));
      for (uint32_t k = 0; k < NUM_STAGES && text; k++)
         stages |= !strcmp(text, stage_names[k]) << k;
   }
   return stages ? stages : stages_of_name(name);
}
