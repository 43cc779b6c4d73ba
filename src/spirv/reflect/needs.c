/* SPDX-License-Identifier: MIT */

/* Lists what a device must have for a module. Most of it follows from the capabilities. The rest is
 * in Vulkan's rules for SPIR-V at run time, and depends on types, operands, modes and stages.
 */

#include "spirv/emit/features.h"
#include "spirv/reflect/reflect.h"

#define STAGE(name) (1u << SpvExecutionModel##name)

/* Stand-ins for the stages whose numbers are too high for a bit. */
#define TASK_STAGE (1u << 29)
#define MESH_STAGE (1u << 30)
#define RAY_STAGES (1u << 31)

#define TESSELLATION_STAGES (STAGE(TessellationControl) | STAGE(TessellationEvaluation))

struct lister {
   struct lf_context *ctx;
   const struct lf_spv_module *module;
   uint32_t stages;
   lf_feature_vec names;
};

/* There are few names, so this takes a bounded time. */
static void
need(struct lister *l, const char *name)
{
   for (uint32_t i = 0; i < l->names.count; i++) {
      if (l->names.data[i] == name || !strcmp(l->names.data[i], name))
         return;
   }
   lf_push(l->ctx, &l->names, name);
}

static void
need_in(struct lister *l, uint32_t stages, const char *name)
{
   if (l->stages & stages)
      need(l, name);
}

static void
note_capability(struct lister *l, SpvCapability capability)
{
   const struct lf_spv_feature *feature = lf_spv_feature(capability);
   if (feature && feature->name)
      need(l, feature->name);

   switch (capability) {
   case SpvCapabilityShaderViewportIndexLayerEXT:
      need(l, "shaderOutputViewportIndex");
      break;
   case SpvCapabilityRayQueryKHR:
   case SpvCapabilityRayTracingKHR:
      need(l, "accelerationStructure");
      break;
   case SpvCapabilityFragmentShadingRateKHR:
      need_in(l, STAGE(Fragment), "pipelineFragmentShadingRate");
      need_in(l, ~STAGE(Fragment), "primitiveFragmentShadingRate");
      need_in(l, MESH_STAGE, "primitiveFragmentShadingRateMeshShader");
      break;
   case SpvCapabilityMultiView:
      need_in(l, STAGE(Geometry), "multiviewGeometryShader");
      need_in(l, TESSELLATION_STAGES, "multiviewTessellationShader");
      need_in(l, MESH_STAGE, "multiviewMeshShader");
      break;
   case SpvCapabilityGroupNonUniformQuad:
      need_in(l, ~(STAGE(Fragment) | STAGE(GLCompute)), "quadOperationsInAllStages");
      break;
   case SpvCapabilityComputeDerivativeGroupQuadsKHR:
   case SpvCapabilityComputeDerivativeGroupLinearKHR:
      need_in(l, TASK_STAGE | MESH_STAGE, "meshAndTaskShaderDerivatives");
      break;
   default:
      break;
   }
}

static void
note_mode(struct lister *l, const uint32_t *mode)
{
#define FLOAT_CONTROL(name)                                                           \
   {                                                                                  \
      SpvExecutionMode##name,                                                         \
      {                                                                               \
         "shader" #name "Float16", "shader" #name "Float32", "shader" #name "Float64" \
      }                                                                               \
   }
   static const struct {
      SpvExecutionMode mode;
      const char *names[3];
   } controls[] = {
      FLOAT_CONTROL(DenormPreserve),           FLOAT_CONTROL(DenormFlushToZero),
      FLOAT_CONTROL(SignedZeroInfNanPreserve), FLOAT_CONTROL(RoundingModeRTE),
      FLOAT_CONTROL(RoundingModeRTZ),
   };
#undef FLOAT_CONTROL

   for (size_t i = 0; i < LF_ARRAY_SIZE(controls) && lf_spv_length(mode) > 3; i++) {
      if (mode[2] == controls[i].mode)
         need(l, controls[i].names[(mode[3] > 16) + (mode[3] > 32)]);
   }
   if (mode[2] == SpvExecutionModeLocalSizeId)
      need(l, "maintenance4");
}

/* One capability stands for those on buffers and for those on group memory. */
static void
note_atomic(struct lister *l, const uint32_t *atomic)
{
   const bool is_store = lf_spv_op(atomic) == SpvOpAtomicStore;
   const uint32_t *type = lf_spv_type_of(l->module, atomic[is_store ? 4 : 2]);
   const uint32_t *pointer = lf_spv_type_of(l->module, atomic[is_store ? 1 : 3]);

   if (lf_spv_op(type) == SpvOpTypeInt && type[2] == 64 && lf_spv_length(pointer) > 2 &&
       pointer[2] != SpvStorageClassImage)
      need(l, pointer[2] == SpvStorageClassWorkgroup ? "shaderSharedInt64Atomics"
                                                     : "shaderBufferInt64Atomics");
}

/* Only the vote for equality has a result of another type than its operand. */
static void
note_subgroup_operation(struct lister *l, const uint32_t *operation)
{
   const bool is_vote = lf_spv_op(operation) == SpvOpGroupNonUniformAllEqual;
   const uint32_t *type = lf_spv_type_of(l->module, operation[is_vote ? 4 : 2]);

   if (lf_spv_op(type) == SpvOpTypeVector)
      type = lf_spv_definition(l->module, type[2]);
   if ((lf_spv_op(type) == SpvOpTypeInt && type[2] != 32) ||
       (lf_spv_op(type) == SpvOpTypeFloat && type[2] == 16))
      need(l, "shaderSubgroupExtendedTypes");
}

/* Which word has the image operands, if it samples or fetches. Otherwise 0. */
static uint32_t
image_operands_word(SpvOp op)
{
   switch (op) {
   case SpvOpImageSampleImplicitLod:
   case SpvOpImageSampleExplicitLod:
   case SpvOpImageSampleProjImplicitLod:
   case SpvOpImageSampleProjExplicitLod:
   case SpvOpImageFetch:
   case SpvOpImageSparseSampleImplicitLod:
   case SpvOpImageSparseSampleExplicitLod:
   case SpvOpImageSparseFetch:
      return 5;
   case SpvOpImageSampleDrefImplicitLod:
   case SpvOpImageSampleDrefExplicitLod:
   case SpvOpImageSampleProjDrefImplicitLod:
   case SpvOpImageSampleProjDrefExplicitLod:
   case SpvOpImageSparseSampleDrefImplicitLod:
   case SpvOpImageSparseSampleDrefExplicitLod:
      return 6;
   default:
      return 0;
   }
}

static void
note_instruction(struct lister *l, const uint32_t *instruction)
{
   const SpvOp op = lf_spv_op(instruction);
   const uint32_t length = lf_spv_length(instruction), operands = image_operands_word(op);

   if (op == SpvOpExecutionMode || op == SpvOpExecutionModeId)
      note_mode(l, instruction);
   else if (op >= SpvOpAtomicLoad && op <= SpvOpAtomicXor)
      note_atomic(l, instruction);
   else if (op >= SpvOpGroupNonUniformElect && op <= SpvOpGroupNonUniformQuadSwap)
      note_subgroup_operation(l, instruction);
   else if (operands && length > operands && instruction[operands] & SpvImageOperandsOffsetMask)
      need(l, "maintenance8");
   else if (op == SpvOpVariable && instruction[3] == SpvStorageClassWorkgroup && length > 4)
      need(l, "shaderZeroInitializeWorkgroupMemory");
}

static uint32_t
stage_bit(SpvExecutionModel stage)
{
   if (stage <= SpvExecutionModelKernel)
      return 1u << stage;
   if (lf_is_ray_tracing(stage))
      return RAY_STAGES;
   return stage == SpvExecutionModelTaskEXT ? TASK_STAGE : MESH_STAGE;
}

lf_feature_vec
lf_spv_needed_features(struct lf_context *ctx, const struct lf_spv_module *module,
                       const struct lf_reflection *reflection, bool writes)
{
   struct lister l = {ctx, module};

   for (uint32_t i = 0; i < reflection->entry_points.count; i++)
      l.stages |= stage_bit(reflection->entry_points.data[i].stage);
   for (uint32_t i = 0; i < reflection->capabilities.count; i++)
      note_capability(&l, reflection->capabilities.data[i]);
   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->end)
      note_instruction(&l, instruction);

   if (writes) {
      need_in(&l, STAGE(Vertex) | TESSELLATION_STAGES | STAGE(Geometry),
              "vertexPipelineStoresAndAtomics");
      need_in(&l, STAGE(Fragment), "fragmentStoresAndAtomics");
   }
   for (uint32_t i = 0; i < reflection->entry_points.count; i++) {
      if (reflection->entry_points.data[i].wave_sizes[0])
         need(&l, "subgroupSizeControl");
      if (reflection->entry_points.data[i].outputs.has_second_source)
         need(&l, "dualSrcBlend");
   }
   need_in(&l, TASK_STAGE, "taskShader");
   return l.names;
}
