/* SPDX-License-Identifier: MIT */

/* The one scene that rays are traced in. Nothing in it is opaque.
 *
 * Instance 0 has the id 7 and hit group 0, and is moved by 1 along z. Its triangles
 * are (0, 0), (4, 0), (0, 4): at z = 1 in geometry 0, and at z = 2 as primitive 1 of
 * geometry 1. Instance 1 has the id 9 and hit group 1. It is the unit box, doubled
 * along x and then moved by 10 along it.
 */

#include "lab/run/resource.h"
#include "resources.h"

struct builder {
   struct lf_context *ctx;
   const struct lf_device *device;
   VkCommandBuffer commands;
};

static VkDeviceAddress
upload(const struct builder *b, const void *data, size_t size)
{
   return lf_buffer_create(b->ctx, b->device, data, size).address;
}

/* Geometry i has i + `first_count` primitives. */
static struct resource
build(const struct builder *b, const VkAccelerationStructureGeometryKHR *geometries, uint32_t count,
      uint32_t first_count)
{
   const uint32_t counts[] = {first_count, first_count + 1};
   const struct lf_structure built =
      lf_structure_build(b->ctx, b->device, b->commands, geometries, counts, count);
   return (struct resource){.buffer.address = built.address, .scene = built.handle};
}

static VkAccelerationStructureGeometryKHR
geometry_of(VkGeometryTypeKHR type)
{
   return (VkAccelerationStructureGeometryKHR){
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
      .geometryType = type,
      .flags = type == VK_GEOMETRY_TYPE_INSTANCES_KHR
                  ? 0
                  : VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR};
}

struct resource
scene_create(struct lf_context *ctx, const struct lf_device *device, VkCommandBuffer commands)
{
   static const float corners[][9] = {
      {0, 0, 1, 4, 0, 1, 0, 4, 1}, {0, 90, 2, 4, 90, 2, 0, 94, 2}, {0, 0, 2, 4, 0, 2, 0, 4, 2}};
   static const VkAabbPositionsKHR bounds = {0, 0, 0, 1, 1, 1};
   const struct builder b = {ctx, device, commands};

   VkAccelerationStructureGeometryKHR triangles[2];
   for (uint32_t i = 0; i < 2; i++) {
      triangles[i] = geometry_of(VK_GEOMETRY_TYPE_TRIANGLES_KHR);
      triangles[i].geometry.triangles = (VkAccelerationStructureGeometryTrianglesDataKHR){
         .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
         .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
         .vertexData = {upload(&b, corners[i], 2 * sizeof(*corners))},
         .vertexStride = 3 * sizeof(float),
         .maxVertex = 5,
         .indexType = VK_INDEX_TYPE_NONE_KHR,
      };
   }

   VkAccelerationStructureGeometryKHR box = geometry_of(VK_GEOMETRY_TYPE_AABBS_KHR);
   box.geometry.aabbs = (VkAccelerationStructureGeometryAabbsDataKHR){
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
      NULL,
      {upload(&b, &bounds, sizeof(bounds))},
      sizeof(bounds)};

   const VkAccelerationStructureInstanceKHR instances[] = {
      {{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 1}}},
       7,
       0xff,
       0,
       0,
       build(&b, triangles, 2, 1).buffer.address},
      {{{{2, 0, 0, 10}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
       9,
       0xff,
       1,
       0,
       build(&b, &box, 1, 1).buffer.address},
   };
   VkAccelerationStructureGeometryKHR top = geometry_of(VK_GEOMETRY_TYPE_INSTANCES_KHR);
   top.geometry.instances = (VkAccelerationStructureGeometryInstancesDataKHR){
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
      NULL,
      VK_FALSE,
      {upload(&b, instances, sizeof(instances))}};
   return build(&b, &top, 1, LF_ARRAY_SIZE(instances));
}
