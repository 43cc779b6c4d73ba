/* SPDX-License-Identifier: MIT */

#include "lab/vulkan/support.h"

#include <string.h>

#include "spirv/emit/features.h"

/* They are in the order of Vulkan's bits. */
static bool
is_of_subgroups(SpvCapability capability)
{
   return capability >= SpvCapabilityGroupNonUniform &&
          capability <= SpvCapabilityGroupNonUniformQuad;
}

static bool
takes(const struct lf_device *device, SpvCapability capability)
{
   const VkPhysicalDeviceFeatures *v10 = &device->v10;

   switch (capability) {
   case SpvCapabilityGeometry:
      return v10->geometryShader;
   case SpvCapabilityTessellation:
      return v10->tessellationShader;
   case SpvCapabilityFloat64:
      return v10->shaderFloat64;
   case SpvCapabilityInt64:
      return v10->shaderInt64;
   case SpvCapabilityInt16:
      return v10->shaderInt16;
   case SpvCapabilitySparseResidency:
      return v10->shaderResourceResidency;
   case SpvCapabilityMinLod:
      return v10->shaderResourceMinLod;
   case SpvCapabilityStorageImageMultisample:
      return v10->shaderStorageImageMultisample;
   case SpvCapabilityStorageBuffer16BitAccess:
      return device->v11.storageBuffer16BitAccess;
   case SpvCapabilityUniformAndStorageBuffer16BitAccess:
      return device->v11.uniformAndStorageBuffer16BitAccess;
   case SpvCapabilityFloat16:
      return device->v12.shaderFloat16;
   case SpvCapabilityInt8:
      return device->v12.shaderInt8;
   case SpvCapabilityStorageBuffer8BitAccess:
      return device->v12.storageBuffer8BitAccess;
   case SpvCapabilityInt64Atomics:
      return device->v12.shaderBufferInt64Atomics;
   case SpvCapabilityMeshShadingEXT:
      return device->has_meshes;
   case SpvCapabilityRayTracingKHR:
      return device->has_ray_tracing;
   case SpvCapabilityRayQueryKHR:
      return lf_has_extension(device, "VK_KHR_ray_query");
   case SpvCapabilityFragmentBarycentricKHR:
      return lf_has_extension(device, "VK_KHR_fragment_shader_barycentric");
   case SpvCapabilityFragmentShadingRateKHR:
      return lf_has_extension(device, "VK_KHR_fragment_shading_rate");
   case SpvCapabilityFragmentShaderPixelInterlockEXT:
      return lf_has_extension(device, "VK_EXT_fragment_shader_interlock");
   case SpvCapabilityFragmentFullyCoveredEXT:
      return lf_has_extension(device, "VK_EXT_conservative_rasterization");
   case SpvCapabilityStencilExportEXT:
      return lf_has_extension(device, "VK_EXT_shader_stencil_export");
   case SpvCapabilityInt64ImageEXT:
      return lf_has_extension(device, "VK_EXT_shader_image_atomic_int64");
   case SpvCapabilityComputeDerivativeGroupQuadsKHR:
   case SpvCapabilityComputeDerivativeGroupLinearKHR:
      return lf_has_extension(device, "VK_KHR_compute_shader_derivatives");
   default:
      return !is_of_subgroups(capability) ||
             device->subgroup_operations >> (capability - SpvCapabilityGroupNonUniform) & 1;
   }
}

void
lf_check_support(struct lf_context *ctx, const struct lf_device *device,
                 const struct lf_spv_module *module)
{
   const struct lf_bytes bytes = lf_spv_module_bytes(module);
   const uint32_t *words = (const uint32_t *)bytes.data;
   bool uses_subgroups = false;

   for (size_t at = LF_SPV_HEADER_WORDS;
        at + 1 < bytes.size / sizeof(*words) && lf_spv_op(words + at) != SpvOpFunction;
        at += lf_spv_length(words + at)) {
      const SpvOp op = lf_spv_op(words + at);
      const uint32_t operand = words[at + 1];

      if (op == SpvOpCapability && !takes(device, operand)) {
         const char *name = lf_spv_feature(operand)->name;
         lf_unsupported(ctx, LF_DEVICE_LACKS "%s", name ? name : "shaderBufferInt64Atomics");
      }
      uses_subgroups |= op == SpvOpCapability && is_of_subgroups(operand);

      /* The first execution models are in the order of Vulkan's stages. */
      if (op == SpvOpEntryPoint && uses_subgroups && operand < SpvExecutionModelGLCompute &&
          !(device->subgroup_stages >> operand & 1))
         lf_unsupported(ctx, LF_DEVICE_LACKS "subgroup operations in this stage");
   }
}

void
lf_check_extensions(struct lf_context *ctx, const struct lf_device *device,
                    const struct lf_spv_module *module)
{
   static const struct {
      const char *name;
      const char *needs;  /* an extension of Vulkan */
      const char *advice; /* or, if it needs another kind of pipeline than ours, what to do */
   } risky[] = {
      {"SPV_KHR_cooperative_matrix", "VK_KHR_cooperative_matrix"},
      {"SPV_EXT_shader_invocation_reorder", "VK_EXT_ray_tracing_invocation_reorder"},
      {"SPV_EXT_float8", "VK_EXT_shader_float8"},
      {"SPV_EXT_descriptor_heap", .advice = "give `ab` a Fossilize archive that has its pipeline"},
      {"SPV_NV_ray_tracing", .advice = "compile it for SPV_KHR_ray_tracing"},
   };

   lf_spv_foreach(at, module->words + LF_SPV_HEADER_WORDS, module->globals) {
      for (size_t i = 0; i < LF_ARRAY_SIZE(risky) && lf_spv_op(at) == SpvOpExtension; i++) {
         if (strcmp(lf_spv_string(module, at, 1), risky[i].name) != 0)
            continue;
         if (risky[i].advice) {
            lf_unsupported(ctx, "no pipeline can be made up for a shader with %s: %s",
                           risky[i].name, risky[i].advice);
         }
         if (!lf_offers_extension(device, risky[i].needs))
            lf_unsupported(ctx, LF_DEVICE_LACKS "%s", risky[i].needs);
      }
   }
}
