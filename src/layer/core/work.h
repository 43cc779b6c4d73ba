/* SPDX-License-Identifier: MIT */

/* The commands that run shaders: each one's name, kind of pipeline, parameters and arguments. */

#ifndef LF_LAYER_CORE_WORK_H
#define LF_LAYER_CORE_WORK_H

/* clang-format off */
#define LAYER_INDIRECT (VkBuffer a, VkDeviceSize b, uint32_t c, uint32_t d), (a, b, c, d)
#define LAYER_COUNTED                                                                           \
   (VkBuffer a, VkDeviceSize b, VkBuffer c, VkDeviceSize d, uint32_t e, uint32_t f),            \
   (a, b, c, d, e, f)
#define LAYER_GROUPS (uint32_t a, uint32_t b, uint32_t c), (a, b, c)
#define LAYER_TABLES                                                                            \
   const VkStridedDeviceAddressRegionKHR *a, const VkStridedDeviceAddressRegionKHR *b,          \
   const VkStridedDeviceAddressRegionKHR *c, const VkStridedDeviceAddressRegionKHR *d

#define LAYER_WORK(X)                                                                           \
   X(CmdDraw, GRAPHICS, (uint32_t a, uint32_t b, uint32_t c, uint32_t d), (a, b, c, d))         \
   X(CmdDrawIndexed, GRAPHICS,                                                                  \
     (uint32_t a, uint32_t b, uint32_t c, int32_t d, uint32_t e), (a, b, c, d, e))              \
   X(CmdDrawIndirect, GRAPHICS, LAYER_INDIRECT)                                                 \
   X(CmdDrawIndexedIndirect, GRAPHICS, LAYER_INDIRECT)                                          \
   X(CmdDrawIndirectCount, GRAPHICS, LAYER_COUNTED)                                             \
   X(CmdDrawIndexedIndirectCount, GRAPHICS, LAYER_COUNTED)                                      \
   X(CmdDrawIndirectByteCountEXT, GRAPHICS,                                                     \
     (uint32_t a, uint32_t b, VkBuffer c, VkDeviceSize d, uint32_t e, uint32_t f),              \
     (a, b, c, d, e, f))                                                                        \
   X(CmdDrawMultiEXT, GRAPHICS,                                                                 \
     (uint32_t a, const VkMultiDrawInfoEXT *b, uint32_t c, uint32_t d, uint32_t e),             \
     (a, b, c, d, e))                                                                           \
   X(CmdDrawMultiIndexedEXT, GRAPHICS,                                                          \
     (uint32_t a, const VkMultiDrawIndexedInfoEXT *b, uint32_t c, uint32_t d, uint32_t e,       \
      const int32_t *f), (a, b, c, d, e, f))                                                    \
   X(CmdDrawMeshTasksEXT, GRAPHICS, LAYER_GROUPS)                                               \
   X(CmdDrawMeshTasksIndirectEXT, GRAPHICS, LAYER_INDIRECT)                                     \
   X(CmdDrawMeshTasksIndirectCountEXT, GRAPHICS, LAYER_COUNTED)                                 \
   X(CmdDrawMeshTasksNV, GRAPHICS, (uint32_t a, uint32_t b), (a, b))                            \
   X(CmdDrawMeshTasksIndirectNV, GRAPHICS, LAYER_INDIRECT)                                      \
   X(CmdDrawMeshTasksIndirectCountNV, GRAPHICS, LAYER_COUNTED)                                  \
   X(CmdDispatch, COMPUTE, LAYER_GROUPS)                                                        \
   X(CmdDispatchBase, COMPUTE,                                                                  \
     (uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e, uint32_t f),                  \
     (a, b, c, d, e, f))                                                                        \
   X(CmdDispatchIndirect, COMPUTE, (VkBuffer a, VkDeviceSize b), (a, b))                        \
   X(CmdTraceRaysKHR, RAYS,                                                                     \
     (LAYER_TABLES, uint32_t e, uint32_t f, uint32_t g), (a, b, c, d, e, f, g))                 \
   X(CmdTraceRaysIndirectKHR, RAYS, (LAYER_TABLES, VkDeviceAddress e), (a, b, c, d, e))         \
   X(CmdTraceRaysIndirect2KHR, RAYS, (VkDeviceAddress a), (a))
/* clang-format on */

#endif
