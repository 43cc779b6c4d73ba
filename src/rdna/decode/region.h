/* SPDX-License-Identifier: MIT */

#ifndef LF_RDNA_DECODE_REGION_H
#define LF_RDNA_DECODE_REGION_H

#include "base/bytes.h"

/* Bytes at an address of the guest's. */
struct lf_rdna_region {
   uint64_t address;
   struct lf_bytes bytes;
};

#endif
