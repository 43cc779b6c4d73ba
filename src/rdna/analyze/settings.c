/* SPDX-License-Identifier: MIT */

#include "rdna/analyze/settings.h"

#include <string.h>

/* To nearest, with the denormals of halves and doubles. */
#define USUAL_FLOAT_MODE      (0xc0 << 12)
#define ALL_GROUP_IDS         (7 << 7)
#define HALVES_FOR_ALL_COLORS 0x44444444

static const struct {
   const char *name;
   uint32_t otherwise;
} registers[LF_CB_COLOR_INFO] = {
   {"COMPUTE_PGM_RSRC1", USUAL_FLOAT_MODE},
   {"COMPUTE_PGM_RSRC2", ALL_GROUP_IDS},
   {"COMPUTE_PGM_RSRC3", 0},
   {"SPI_SHADER_PGM_RSRC1_VS", USUAL_FLOAT_MODE},
   {"PA_CL_VS_OUT_CNTL", 0},
   {"SPI_SHADER_PGM_RSRC1_PS", USUAL_FLOAT_MODE},
   {"SPI_PS_INPUT_ADDR", 1 << LF_PERSPECTIVE_CENTER},
   {"SPI_BARYC_CNTL", 0},
   {"SPI_SHADER_COL_FORMAT", HALVES_FOR_ALL_COLORS},
   {"CB_SHADER_MASK", UINT32_MAX},
   {"DB_SHADER_CONTROL", 0},
   {"PA_SC_MODE_CNTL_1", 0},
};

static const char *
name_of(struct lf_context *ctx, uint32_t setting)
{
   if (setting >= LF_SPI_PS_INPUT_CNTL)
      return lf_format(ctx, "SPI_PS_INPUT_CNTL_%u", setting - LF_SPI_PS_INPUT_CNTL);
   if (setting >= LF_CB_COLOR_INFO)
      return lf_format(ctx, "CB_COLOR%u_INFO", setting - LF_CB_COLOR_INFO);
   return registers[setting].name;
}

void
lf_rdna_set(struct lf_context *ctx, struct lf_rdna_settings *settings, const char *name,
            uint32_t value)
{
   uint32_t setting = 0;

   while (setting < LF_NUM_SETTINGS && strcmp(name, name_of(ctx, setting)) != 0)
      setting++;
   if (setting == LF_NUM_SETTINGS)
      lf_fail(ctx, LF_ERROR_USAGE, "\"%s\" is not among the registers that docs/rdna.md lists",
              name);
   if (settings->is_given[setting])
      lf_fail(ctx, LF_ERROR_USAGE, "the register %s is given twice", name);

   settings->values[setting] = value;
   settings->is_given[setting] = true;
}

/* An attribute is by default the parameter with the same number. */
uint32_t
lf_rdna_setting(const struct lf_rdna_settings *settings, enum lf_rdna_setting setting,
                unsigned first, unsigned count)
{
   const uint32_t value = settings->is_given[setting]       ? settings->values[setting]
                          : setting >= LF_SPI_PS_INPUT_CNTL ? setting - LF_SPI_PS_INPUT_CNTL
                          : setting >= LF_CB_COLOR_INFO     ? 0
                                                            : registers[setting].otherwise;
   return value >> first & ((1ull << count) - 1);
}

uint32_t
lf_pixel_input_start(const struct lf_rdna_settings *settings, enum lf_pixel_input input)
{
   uint32_t start = 0;

   for (enum lf_pixel_input i = 0; i < input; i++) {
      if (lf_has_pixel_input(settings, i))
         start += i == LF_PULL_MODEL ? 3 : i < LF_LINE_STIPPLE ? 2 : 1;
   }
   return start;
}
