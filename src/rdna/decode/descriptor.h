/* SPDX-License-Identifier: MIT */

/* The fields of descriptors: word, first bit and number of bits. */

#ifndef LF_RDNA_DECODE_DESCRIPTOR_H
#define LF_RDNA_DECODE_DESCRIPTOR_H

#include <stdint.h>

struct lf_descriptor_field {
   uint8_t word, first, count;
};

#define LF_BASE_HIGH       ((struct lf_descriptor_field){1, 0, 16})
#define LF_STRIDE          ((struct lf_descriptor_field){1, 16, 14})
#define LF_SWIZZLES        ((struct lf_descriptor_field){1, 31, 1})
#define LF_NUM_RECORDS     ((struct lf_descriptor_field){2, 0, 32})
#define LF_CHANNEL(number) ((struct lf_descriptor_field){3, 3 * (number), 3})
#define LF_FORMAT          ((struct lf_descriptor_field){3, 12, 7})
#define LF_INDEX_STRIDE    ((struct lf_descriptor_field){3, 21, 2})
#define LF_ADDS_LANE       ((struct lf_descriptor_field){3, 23, 1})
#define LF_BOUNDS_CHECK    ((struct lf_descriptor_field){3, 28, 2})

/* Of an image. Its channels are selected as a buffer's are. */
#define LF_IMAGE_ADDRESS_HIGH ((struct lf_descriptor_field){1, 0, 8})
#define LF_IMAGE_MIN_LEVEL    ((struct lf_descriptor_field){1, 8, 12})
#define LF_IMAGE_FORMAT       ((struct lf_descriptor_field){1, 20, 9})
#define LF_IMAGE_WIDTH_LOW    ((struct lf_descriptor_field){1, 30, 2})
#define LF_IMAGE_WIDTH_HIGH   ((struct lf_descriptor_field){2, 0, 12})
#define LF_IMAGE_HEIGHT       ((struct lf_descriptor_field){2, 14, 14})
#define LF_IMAGE_BASE_LEVEL   ((struct lf_descriptor_field){3, 12, 4})
#define LF_IMAGE_LAST_LEVEL   ((struct lf_descriptor_field){3, 16, 4}) /* or log2 of the samples */
#define LF_IMAGE_TYPE         ((struct lf_descriptor_field){3, 28, 4})
#define LF_IMAGE_DEPTH        ((struct lf_descriptor_field){4, 0, 13}) /* or the last layer */
#define LF_IMAGE_BASE_LAYER   ((struct lf_descriptor_field){4, 16, 13})
#define LF_IMAGE_MAX_LEVEL    ((struct lf_descriptor_field){5, 4, 4})

/* An image's type is this plus its dimension. Those below are of buffers and null descriptors. */
#define LF_FIRST_IMAGE_TYPE 8

enum {
   LF_CHECKS_INDEX_AND_OFFSET,
   LF_CHECKS_INDEX,
   LF_CHECKS_EMPTY,
   LF_CHECKS_BYTES,
};

static inline uint32_t
lf_field_of(uint32_t word, struct lf_descriptor_field field)
{
   return word >> field.first & ((1ull << field.count) - 1);
}

#endif
