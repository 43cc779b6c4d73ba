/* SPDX-License-Identifier: MIT */

/* The hash by which Mesa names a module. */

#ifndef LF_LAYER_CORE_BLAKE3_H
#define LF_LAYER_CORE_BLAKE3_H

#include "base/bytes.h"

struct layer_hash {
   uint8_t bytes[32];
};

struct layer_hash layer_blake3(struct lf_bytes input);

#endif
