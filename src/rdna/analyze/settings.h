/* SPDX-License-Identifier: MIT */

/* The hardware registers that say what a program is given, and what its exports mean. */

#ifndef LF_RDNA_ANALYZE_SETTINGS_H
#define LF_RDNA_ANALYZE_SETTINGS_H

#include "base/context.h"

#define LF_NUM_ATTRIBUTES 32
#define LF_NUM_COLORS     8

enum lf_rdna_setting {
   LF_COMPUTE_PGM_RSRC1,
   LF_COMPUTE_PGM_RSRC2,
   LF_COMPUTE_PGM_RSRC3,
   LF_SPI_SHADER_PGM_RSRC1_VS,
   LF_PA_CL_VS_OUT_CNTL,
   LF_SPI_SHADER_PGM_RSRC1_PS,
   LF_SPI_PS_INPUT_ADDR,
   LF_SPI_BARYC_CNTL,
   LF_SPI_SHADER_COL_FORMAT,
   LF_CB_SHADER_MASK,
   LF_DB_SHADER_CONTROL,
   LF_PA_SC_MODE_CNTL_1,
   LF_CB_COLOR_INFO,
   LF_SPI_PS_INPUT_CNTL = LF_CB_COLOR_INFO + LF_NUM_COLORS,
   LF_NUM_SETTINGS = LF_SPI_PS_INPUT_CNTL + LF_NUM_ATTRIBUTES,
};

/* The bits of SPI_PS_INPUT_ADDR. The inputs that it has fill the VGPRs in this order. */
enum lf_pixel_input {
   LF_PERSPECTIVE_SAMPLE,
   LF_PERSPECTIVE_CENTER,
   LF_PERSPECTIVE_CENTROID,
   LF_PULL_MODEL,
   LF_LINEAR_SAMPLE,
   LF_LINEAR_CENTER,
   LF_LINEAR_CENTROID,
   LF_LINE_STIPPLE,
   LF_POSITION_X,
   LF_POSITION_W = LF_POSITION_X + 3,
   LF_FRONT_FACE,
   LF_ANCILLARY,
   LF_SAMPLE_COVERAGE,
   LF_FIXED_POSITION,
   LF_NUM_PIXEL_INPUTS,
};

/* All zeros has the defaults. */
struct lf_rdna_settings {
   uint32_t values[LF_NUM_SETTINGS];
   bool is_given[LF_NUM_SETTINGS];
};

/* By the name that AMD has for the register. */
void lf_rdna_set(struct lf_context *ctx, struct lf_rdna_settings *settings, const char *name,
                 uint32_t value);

/* `count` bits of its value, from the bit `first`. */
uint32_t lf_rdna_setting(const struct lf_rdna_settings *settings, enum lf_rdna_setting setting,
                         unsigned first, unsigned count);

/* The first VGPR of that input, counted from v0, or where it would be if the shader had it. */
uint32_t lf_pixel_input_start(const struct lf_rdna_settings *settings, enum lf_pixel_input input);

static inline bool
lf_has_pixel_input(const struct lf_rdna_settings *settings, enum lf_pixel_input input)
{
   return lf_rdna_setting(settings, LF_SPI_PS_INPUT_ADDR, input, 1);
}

#endif
