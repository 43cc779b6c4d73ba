/* SPDX-License-Identifier: MIT */

/* The functions of leapfrog.h that print. */

#include "api/options.h"
#include "spirv/apply/transform.h"

static struct lf_dump
keep_text(struct lf_context *kept, const struct lf_text *text)
{
   return (struct lf_dump){lf_copy(kept, text->chars.data, text->chars.count), text->chars.count};
}

static void
dump_dxil(struct lf_context *ctx, struct lf_context *kept, void *result, const void *arguments)
{
   const struct lf_bytes code = lf_take_blob(ctx, "the code", *(const struct lf_blob *)arguments);
   struct lf_text text = {ctx};

   lf_dxil_print(&text, code);
   *(struct lf_dump *)result = keep_text(kept, &text);
}

const struct lf_dump *
lf_dump_dxil(const void *code, size_t size, struct lf_error *error)
{
   return lf_make_result(sizeof(struct lf_dump), dump_dxil, &(struct lf_blob){code, size}, error);
}

static void
dump_plans(struct lf_context *ctx, struct lf_context *kept, void *result, const void *arguments)
{
   const struct lf_request *request = arguments;
   const struct lf_options options = lf_take_options(ctx, request->options);
   const struct lf_spv_module module = lf_take_module(ctx, request->code);
   struct lf_text text = {lf_bounded_create(ctx, "printing the plan")};

   lf_spv_print_plans(&text, &module, lf_take_structurizer(ctx, &options));
   *(struct lf_dump *)result = keep_text(kept, &text);
}

const struct lf_dump *
lf_dump_plans(const void *spirv, size_t size, const struct lf_options *options,
              struct lf_error *error)
{
   return lf_make_result(sizeof(struct lf_dump), dump_plans,
                         &(struct lf_request){{spirv, size}, options}, error);
}
