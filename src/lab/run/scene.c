/* SPDX-License-Identifier: MIT */

/* Builds acceleration structures. */

#include "lab/run/resource.h"

/* The most that minAccelerationStructureScratchOffsetAlignment can be. */
#define SCRATCH_ALIGNMENT 256

struct lf_structure
lf_structure_build(struct lf_context *ctx, const struct lf_device *device, VkCommandBuffer commands,
                   const VkAccelerationStructureGeometryKHR *geometries,
                   const uint32_t *num_primitives, uint32_t num_geometries)
{
   VkAccelerationStructureBuildSizesInfoKHR sizes = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
   VkAccelerationStructureBuildGeometryInfoKHR info = {
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
      .type = geometries->geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR
                 ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                 : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
      .geometryCount = num_geometries,
      .pGeometries = geometries,
   };
   lf_vk_function(device, vkGetAccelerationStructureBuildSizesKHR)(
      device->device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, num_primitives,
      &sizes);

   const VkAccelerationStructureCreateInfoKHR creation = {
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
      .buffer = lf_device_buffer_create(ctx, device, sizes.accelerationStructureSize).handle,
      .size = sizes.accelerationStructureSize,
      .type = info.type,
   };
   VkAccelerationStructureKHR handle;
   lf_vk_check(ctx,
               lf_vk_function(device, vkCreateAccelerationStructureKHR)(device->device, &creation,
                                                                        NULL, &handle),
               "vkCreateAccelerationStructureKHR");
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_ACCELERATION_STRUCTURE_KHR, handle);

   VkAccelerationStructureBuildRangeInfoKHR *ranges =
      lf_new(ctx, VkAccelerationStructureBuildRangeInfoKHR, num_geometries);
   const VkAccelerationStructureBuildRangeInfoKHR *first_range = ranges;
   for (uint32_t i = 0; i < num_geometries; i++)
      ranges[i].primitiveCount = num_primitives[i];

   const VkDeviceAddress scratch =
      lf_device_buffer_create(ctx, device, sizes.buildScratchSize + SCRATCH_ALIGNMENT).address;
   info.scratchData.deviceAddress = scratch + -scratch % SCRATCH_ALIGNMENT;
   info.dstAccelerationStructure = handle;
   lf_vk_function(device, vkCmdBuildAccelerationStructuresKHR)(commands, 1, &info, &first_range);
   lf_commands_barrier(commands);

   const VkAccelerationStructureDeviceAddressInfoKHR query = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, NULL, handle};
   return (struct lf_structure){
      handle,
      lf_vk_function(device, vkGetAccelerationStructureDeviceAddressKHR)(device->device, &query)};
}

VkAccelerationStructureKHR
lf_scene_create(struct lf_context *ctx, const struct lf_device *device, VkCommandBuffer commands,
                struct lf_bytes triangles)
{
   const uint32_t count = triangles.size / LF_TRIANGLE_SIZE, one = 1;
   const VkAccelerationStructureGeometryKHR bottom = {
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
      .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
      .geometry.triangles.sType =
         VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
      .geometry.triangles.vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
      .geometry.triangles.vertexData.deviceAddress =
         lf_buffer_create(ctx, device, triangles.data, triangles.size).address,
      .geometry.triangles.vertexStride = LF_TRIANGLE_SIZE / 3,
      .geometry.triangles.maxVertex = 3 * count - 1,
      .geometry.triangles.indexType = VK_INDEX_TYPE_NONE_KHR,
      .flags = VK_GEOMETRY_OPAQUE_BIT_KHR,
   };
   const VkAccelerationStructureInstanceKHR instance = {
      .transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
      .mask = UINT8_MAX,
      .accelerationStructureReference =
         lf_structure_build(ctx, device, commands, &bottom, &count, 1).address,
   };
   const VkAccelerationStructureGeometryKHR top = {
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
      .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
      .geometry.instances.sType =
         VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
      .geometry.instances.data.deviceAddress =
         lf_buffer_create(ctx, device, &instance, sizeof(instance)).address,
   };
   return lf_structure_build(ctx, device, commands, &top, &one, 1).handle;
}
