/* SPDX-License-Identifier: MIT */

/* Conversions of single numbers. */

#ifndef LF_DXIL_VALUES_SCALARS_H
#define LF_DXIL_VALUES_SCALARS_H

#include "dxil/values/lowered.h"

uint32_t lf_numbers_type(struct lf_emitter *e, enum lf_dxil_numbers numbers);

uint32_t lf_bitcast(struct lf_emitter *e, struct lf_scalar_value value, enum lf_scalar to);

/* Between an integer of an odd width and one that fills its scalar. Others pass as they are. */
uint32_t lf_extend_sign(struct lf_emitter *e, struct lf_scalar_value value);
struct lf_scalar_value lf_narrow(struct lf_emitter *e, struct lf_scalar_value value);

/* Between a value of the shader and the 32 bits that hold it outside. */
uint32_t lf_from_stored(struct lf_emitter *e, uint32_t id, enum lf_dxil_numbers numbers,
                        enum lf_scalar to);
uint32_t lf_to_stored(struct lf_emitter *e, struct lf_scalar_value value,
                      enum lf_dxil_numbers numbers);

uint32_t lf_extend_bool(struct lf_emitter *e, uint32_t id, enum lf_scalar to, bool is_signed);

#endif
