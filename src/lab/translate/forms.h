/* SPDX-License-Identifier: MIT */

/* The forms in which `compile` writes a shader. */

#ifndef LF_LAB_TRANSLATE_FORMS_H
#define LF_LAB_TRANSLATE_FORMS_H

#include "lab/driver/driver.h"
#include "lab/input/shader.h"

enum form {
   FORM_SPIRV,
   FORM_UNSTRUCTURED,
   FORM_NIR,
   FORM_ISA,
   FORM_DOT,
   FORM_PLAN,
   FORM_DXIL,
};

struct form_request {
   enum form form;
   struct input_options input_options;
   struct choice structurizer;

   /* For NIR and ISA. A wave size of 0 leaves that to the driver. */
   const char *gpu;
   uint32_t wave_size;
};

struct form_answer {
   struct lf_bytes bytes;
   const char *needs_subgroups; /* as lf_needs_subgroups() says */
};

struct form_answer make_form(struct lf_context *ctx, struct lf_bytes input,
                             const struct form_request *request);

#endif
