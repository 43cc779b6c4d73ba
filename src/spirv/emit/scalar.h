/* SPDX-License-Identifier: MIT */

/* The types of single numbers. An integer has no sign: its operations have one. */

#ifndef LF_SPIRV_EMIT_SCALAR_H
#define LF_SPIRV_EMIT_SCALAR_H

#include <stdbool.h>
#include <stdint.h>

enum lf_scalar {
   LF_NOT_SCALAR,
   LF_BOOL,
   LF_I8,
   LF_I16,
   LF_I32,
   LF_I64,
   LF_F16,
   LF_F32,
   LF_F64,
};

#define LF_NUM_SCALARS (LF_F64 + 1)

static inline bool
lf_is_float(enum lf_scalar scalar)
{
   return scalar >= LF_F16;
}

static inline uint32_t
lf_scalar_bits(enum lf_scalar scalar)
{
   static const uint8_t bits[] = {0, 1, 8, 16, 32, 64, 16, 32, 64};
   return bits[scalar];
}

static inline enum lf_scalar
lf_integer_of_size(enum lf_scalar scalar)
{
   return lf_is_float(scalar) ? scalar - LF_F16 + LF_I16 : scalar;
}

#endif
