/* SPDX-License-Identifier: MIT */

#include "dxil/interface/views.h"

#include "dxil/interface/builtins.h"
#include "dxil/values/scalars.h"

#define VIEW_ID_BITS  2
#define VIEWPORT_BITS 8
#define HALF_BITS     16

/* What is declared on its first use, or 0. */
struct lf_views {
   uint32_t ids, viewports, buffer;
};

static struct lf_views *
views_of(struct lf_lowering *l)
{
   if (!l->views)
      l->views = lf_new(l->ctx, struct lf_views, 1);
   return l->views;
}

/* Field `index` of a specialization constant. */
static uint32_t
field_of(struct lf_emitter *e, uint32_t *constant, uint32_t id, uint32_t index, uint32_t bits)
{
   if (!*constant)
      *constant = lf_specialization_constant(e, id, 0);
   return lf_op(e, SpvOpBitFieldUExtract, LF_I32, *constant,
                lf_op(e, SpvOpIMul, LF_I32, index, lf_uint(e, bits)), lf_uint(e, bits));
}

static uint32_t
load_half(struct lf_lowering *l, bool is_high)
{
   struct lf_emitter *e = l->e;
   struct lf_views *views = views_of(l);

   if (!views->buffer) {
      views->buffer =
         lf_declare(e, SpvStorageClassUniform, lf_spv_block_type(&e->b, lf_type(e, LF_I32), 16, 1));
      lf_spv_name(&e->b, views->buffer, "view");
      lf_decorate(e, views->buffer, SpvDecorationDescriptorSet, l->options->layer.view_set);
      lf_decorate(e, views->buffer, SpvDecorationBinding, l->options->layer.view_binding);
   }
   const uint32_t word = lf_op(e, SpvOpLoad, LF_I32,
                               lf_access(e, SpvStorageClassUniform, lf_type(e, LF_I32),
                                         views->buffer, lf_uint(e, 0), lf_uint(e, 0)));
   return lf_bit_field(e, word, is_high * HALF_BITS, HALF_BITS, false);
}

uint32_t
lf_view_id(struct lf_lowering *l)
{
   const struct lf_layer *layer = &l->options->layer;
   if (layer->view_id == LF_VIEW_ID_ZERO)
      return lf_uint(l->e, 0);
   if (layer->view_id == LF_VIEW_ID_IN_BUFFER)
      return load_half(l, false);

   const uint32_t index = lf_load_builtin(l, SpvBuiltInViewIndex, lf_type(l->e, LF_I32));
   return layer->view_id == LF_VIEW_ID_MAPPED
             ? field_of(l->e, &views_of(l)->ids, layer->view_ids_constant, index, VIEW_ID_BITS)
             : index;
}

static bool
is_moved(const struct lf_lowering *l, enum lf_dxil_semantic semantic)
{
   if (!lf_layer_asks(l, LF_LAYER_FEEDS_RASTERIZER))
      return false;
   if (semantic == LF_SV_VIEWPORT_ARRAY_INDEX)
      return lf_layer_asks(l, LF_LAYER_VIEW_VIEWPORTS);
   return semantic == LF_SV_RENDER_TARGET_ARRAY_INDEX &&
          l->options->layer.view_id == LF_VIEW_ID_IN_BUFFER;
}

static uint32_t
offset_of(struct lf_lowering *l, enum lf_dxil_semantic semantic)
{
   if (semantic == LF_SV_RENDER_TARGET_ARRAY_INDEX)
      return load_half(l, true);

   const uint32_t view = lf_view_id(l);
   return field_of(l->e, &views_of(l)->viewports, l->options->layer.viewports_constant, view,
                   VIEWPORT_BITS);
}

struct lf_scalar_value
lf_move_to_view(struct lf_lowering *l, enum lf_dxil_semantic semantic, struct lf_scalar_value value)
{
   if (!is_moved(l, semantic))
      return value;
   return (struct lf_scalar_value){LF_I32, lf_op(l->e, SpvOpIAdd, LF_I32,
                                                 lf_to_stored(l->e, value, LF_NUMBERS_UNSIGNED),
                                                 offset_of(l, semantic))};
}

/* The threads take the primitives in turns. */
static void
write_each_primitive(struct lf_lowering *l, SpvBuiltIn builtin, uint32_t value, uint32_t count)
{
   struct lf_emitter *e = l->e;
   const uint32_t *size = l->shader->group_size, word = lf_type(e, LF_I32);
   const bool is_known = lf_find_builtin(l, SpvStorageClassOutput, builtin);
   const uint32_t variable =
      lf_declare_builtin(l, SpvStorageClassOutput, builtin,
                         lf_spv_array_type(&e->b, word, l->shader->num_output_primitives));
   const uint32_t thread = lf_load_builtin(l, SpvBuiltInLocalInvocationIndex, word);

   if (!is_known)
      lf_decorate(e, variable, SpvDecorationPerPrimitiveEXT);
   for (uint32_t i = 0; i < l->shader->num_output_primitives; i += size[0] * size[1] * size[2]) {
      const uint32_t index = lf_op(e, SpvOpIAdd, LF_I32, thread, lf_uint(e, i));
      const uint32_t after = lf_begin_if(e, lf_op(e, SpvOpULessThan, LF_BOOL, index, count));
      lf_do(e, SpvOpStore, lf_access(e, SpvStorageClassOutput, word, variable, index), value);
      lf_end_if(e, after);
   }
}

static void
write_output(struct lf_lowering *l, enum lf_dxil_semantic semantic, SpvBuiltIn builtin,
             uint32_t num_primitives)
{
   const bool is_mesh = l->shader->stage == LF_DXIL_MESH;
   if (!is_moved(l, semantic) ||
       lf_has_semantic(is_mesh ? &l->shader->third : &l->shader->outputs, semantic))
      return;

   const uint32_t value = offset_of(l, semantic);
   if (is_mesh)
      write_each_primitive(l, builtin, value, num_primitives);
   else
      lf_do(l->e, SpvOpStore,
            lf_declare_builtin(l, SpvStorageClassOutput, builtin, lf_type(l->e, LF_I32)), value);
}

void
lf_write_view(struct lf_lowering *l, uint32_t num_primitives)
{
   write_output(l, LF_SV_RENDER_TARGET_ARRAY_INDEX, SpvBuiltInLayer, num_primitives);
   write_output(l, LF_SV_VIEWPORT_ARRAY_INDEX, SpvBuiltInViewportIndex, num_primitives);
}
