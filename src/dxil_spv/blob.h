/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_SPV_BLOB_H
#define LF_DXIL_SPV_BLOB_H

#include "dxil_spv/real.h"
#include "leapfrog/layer.h"

/* It has either `contents`, or `forwarded` and the reason for that. */
struct dxil_spv_parsed_blob_s {
   const struct lf_contents *contents;

   dxil_spv_parsed_blob forwarded;
   struct lf_error why;
   struct lf_real real;

   const uint8_t *original; /* the caller's, which may be gone */
   size_t size;
   uint8_t data[];
};

/* The entry point with that name, or the first if `name` is NULL. NULL if there is none. */
const struct lf_export *lf_find_export(dxil_spv_parsed_blob blob, const char *name);

dxil_spv_shader_stage lf_their_stage(enum lf_dxil_stage stage);

#endif
