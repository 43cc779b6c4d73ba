/* SPDX-License-Identifier: MIT */

/* What SPIR-V forbids for a value, and so how it may get from its block to another. */

#ifndef LF_SPIRV_MODULE_TRAITS_H
#define LF_SPIRV_MODULE_TRAITS_H

#include "spirv/module/module.h"

/* An array or a struct has the traits of its members too. */
enum lf_spv_trait {
   /* An image, a sampler or an acceleration structure. No phi or variable takes it. */
   LF_SPV_HANDLE = 1 << 0,

   /* A pointer without an address. It is never undefined, and those that meet in a phi
    * may have to point into one buffer.
    */
   LF_SPV_LOGICAL_POINTER = 1 << 1,

   /* A PhysicalStorageBuffer pointer, or an array of them. Its variable must say
    * whether it aliases.
    */
   LF_SPV_ADDRESS = 1 << 2,

   /* An array or a struct with decorations, such as offsets. No local variable takes it. */
   LF_SPV_LAID_OUT = 1 << 3,

   /* Numbers of 8 or 16 bits without the capability for arithmetic on them. They may
    * only be loaded, stored, copied and converted.
    */
   LF_SPV_STORAGE_ONLY = 1 << 4,

   /* The rest are of values, not of types. This one is stored or copied as it is. */
   LF_SPV_STORED = 1 << 5,

   /* It has a rounding mode, so only a store may use it. */
   LF_SPV_ROUNDED = 1 << 6,
};

/* Returns the traits by id. */
const uint8_t *lf_spv_find_traits(struct lf_context *ctx, const struct lf_spv_module *module);

#endif
