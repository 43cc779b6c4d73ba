/* SPDX-License-Identifier: MIT */

/* The functions of layer.h. */

#include "api/options.h"
#include "dxil/shader/subobjects.h"

void
lf_suggest_wave_sizes(const struct lf_shader *shader, uint32_t *least, uint32_t *most)
{
   const bool is_known = shader && shader->origin;
   *least = is_known ? shader->origin->dxil.least_lanes : 0;
   *most = is_known ? shader->origin->dxil.most_lanes : 0;
}

static const struct lf_export *
keep_export(struct lf_context *kept, const struct lf_dxil_shader *shader)
{
   struct lf_export *out = lf_new(kept, struct lf_export, 1);

   out->name = lf_dxil_plain_name(kept, shader->mangled_name);
   out->mangled_name = lf_format(kept, "%s", shader->mangled_name);
   out->stage = shader->stage;
   memcpy(out->group_size, shader->group_size, sizeof(out->group_size));
   memcpy(out->wave_sizes, shader->wave_sizes, sizeof(out->wave_sizes));
   out->num_input_points = shader->domain ? shader->num_input_points : shader->num_input_vertices;
   if (shader->domain)
      out->num_point_rows =
         lf_count_rows(shader->stage == LF_DXIL_HULL ? &shader->outputs : &shader->inputs, 0);
   out->writes_layer =
      shader->stage != LF_DXIL_HULL &&
      lf_has_semantic(shader->stage == LF_DXIL_MESH ? &shader->third : &shader->outputs,
                      LF_SV_RENDER_TARGET_ARRAY_INDEX);
   return out;
}

static const struct lf_subobject *
keep_subobject(struct lf_context *kept, const struct lf_subobject *subobject)
{
   struct lf_subobject *out = lf_copy(kept, subobject, sizeof(*subobject));
   const char **names = lf_new(kept, const char *, subobject->num_names);

   for (uint32_t i = 0; i < subobject->num_names; i++)
      names[i] = lf_format(kept, "%s", subobject->names[i]);
   out->name = lf_format(kept, "%s", subobject->name);
   out->names = names;
   return out;
}

static void
inspect(struct lf_context *ctx, struct lf_context *kept, void *result, const void *arguments)
{
   const struct lf_bytes code = lf_take_blob(ctx, "the code", *(const struct lf_blob *)arguments);
   const struct lf_dxil_program program = lf_dxil_peek(ctx, code);
   const lf_subobject_vec found =
      lf_dxil_read_subobjects(lf_bounded_create(ctx, "reading the subobjects"), code);
   const struct lf_export **exports = lf_new(kept, const struct lf_export *, program.shaders.count);
   const struct lf_subobject **subobjects = lf_new(kept, const struct lf_subobject *, found.count);

   for (uint32_t i = 0; i < program.shaders.count; i++)
      exports[i] = keep_export(kept, &program.shaders.data[i]);
   for (uint32_t i = 0; i < found.count; i++)
      subobjects[i] = keep_subobject(kept, &found.data[i]);
   *(struct lf_contents *)result = (struct lf_contents){exports, subobjects, program.shaders.count,
                                                        found.count, program.is_library};
}

const struct lf_contents *
lf_inspect(const void *code, size_t size, struct lf_error *error)
{
   return lf_make_result(sizeof(struct lf_contents), inspect, &(struct lf_blob){code, size}, error);
}
