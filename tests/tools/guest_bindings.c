/* SPDX-License-Identifier: MIT */

#include "guest_bindings.h"

#include "lab/simulator/texel/format.h"
#include "rdna/decode/descriptor.h"

/* The low bits of an image's address only vary its tiling. */
#define TILE_SIZE 65536

struct binder {
   struct lf_context *ctx;
   const struct staged *guest;
   uint32_t num_original;

   struct lf_workload out;
   LF_VEC(const uint8_t *) contents; /* by resource, in the guest's memory */
   struct lf_bytes *tables;          /* by binding */
};

struct lf_bytes
guest_bytes(const struct lf_sim_memory *memory, uint64_t address)
{
   struct lf_sim_mapping m;

   address &= LF_SIM_ADDRESS_MASK;
   if (!memory->find(memory->data, address, &m))
      return (struct lf_bytes){0};
   return (struct lf_bytes){m.data + (address - m.address), m.address + m.size - address};
}

static uint32_t
field(const uint32_t *words, struct lf_descriptor_field which)
{
   return lf_field_of(words[which.word], which);
}

/* The driver and the shim each map memory at an address of their own. */
static bool
is_same_memory(const volatile uint8_t *a, const volatile uint8_t *b)
{
   if (!b || *a != *b)
      return false;

   *(volatile uint8_t *)a ^= 1;
   const bool has_followed = *a == *b;
   *(volatile uint8_t *)a ^= 1;
   return has_followed;
}

static uint32_t
find_resource(const struct binder *b, const uint8_t *content, enum lf_resource_kind kind)
{
   for (uint32_t i = 0; i < b->contents.count; i++) {
      if (b->out.resources.data[i].kind == kind &&
          (i < b->num_original ? is_same_memory(b->contents.data[i], content)
                               : b->contents.data[i] == content))
         return i;
   }
   return LF_NONE;
}

static uint32_t
add_resource(struct binder *b, const uint8_t *content, struct lf_resource resource)
{
   lf_push(b->ctx, &b->contents, content);
   lf_push(b->ctx, &b->out.resources, resource);
   return b->contents.count - 1;
}

/* Memory that is no resource of the workload is the driver's, such as a set of descriptors. */
static uint32_t
bind_buffer(struct binder *b, struct lf_bytes bytes, bool may_add)
{
   const uint32_t found = find_resource(b, bytes.data, LF_RESOURCE_BUFFER);

   if (found != LF_NONE || !bytes.size || !may_add)
      return found;
   return add_resource(b, bytes.data,
                       (struct lf_resource){"the driver's memory", LF_RESOURCE_BUFFER, bytes});
}

/* The host's images keep each sample in its own place. */
static uint32_t
add_sample_map(struct binder *b, const struct lf_resource *texture)
{
   struct lf_resource map = {"FMASK", LF_RESOURCE_TEXTURE,
                             .format = lf_format_of_vulkan(VK_FORMAT_R32_UINT),
                             .shape = texture->shape};

   map.shape.samples = 1;
   map.content.size = lf_texture_size(&map.shape, map.format);

   uint32_t *texels = lf_alloc(b->ctx, 1, map.content.size);
   for (size_t i = 0; i < map.content.size / sizeof(*texels); i++)
      texels[i] = 0x76543210;
   map.content.data = (const uint8_t *)texels;
   return add_resource(b, NULL, map);
}

static bool
fits(const struct lf_resource *texture, const struct lf_descriptor *variable)
{
   const struct lf_image_type *image = &variable->image;
   const VkImageViewType type = texture->shape.type;
   const bool is_array = type >= VK_IMAGE_VIEW_TYPE_1D_ARRAY || type == VK_IMAGE_VIEW_TYPE_CUBE;

   return texture->format->numbers == image->numbers &&
          image->dim == (type & 3) + (type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY) &&
          image->is_array == is_array && image->is_multisampled == (texture->shape.samples > 1) &&
          (variable->kind == LF_BINDING_SAMPLED_IMAGE || texture->is_writable);
}

/* `before` is the descriptor of the image that an FMASK would belong to. */
static uint32_t
bind_image(struct binder *b, const uint32_t *words, const uint32_t *before,
           const struct lf_descriptor *variable)
{
   const bool is_map = sim_find_format(field(words, LF_IMAGE_FORMAT)).numbers == SIM_SAMPLE_MAP;
   const uint32_t *own = is_map ? before : words;
   const uint64_t address =
      (own[0] | (uint64_t)field(own, LF_IMAGE_ADDRESS_HIGH) << 32) << 8 & -TILE_SIZE;
   uint32_t found =
      find_resource(b, guest_bytes(&b->guest->memory, address).data, LF_RESOURCE_TEXTURE);

   if (found >= b->num_original || field(words, LF_IMAGE_TYPE) < LF_FIRST_IMAGE_TYPE)
      return LF_NONE;
   if (is_map)
      found = add_sample_map(b, &b->out.resources.data[found]);
   return fits(&b->out.resources.data[found], variable) ? found : LF_NONE;
}

static struct lf_sampler_state
read_sampler(const uint32_t *words)
{
   static const VkSamplerAddressMode modes[8] = {
      VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
      VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, [6] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER};
   const VkCompareOp comparison = words[0] >> 12 & 7;

   return (struct lf_sampler_state){words[2] >> 20 & 1, modes[words[0] & 7],
                                    comparison != VK_COMPARE_OP_NEVER, comparison};
}

static uint32_t
find_view(struct binder *b, struct lf_resource_view view)
{
   for (uint32_t i = 0; i < b->out.views.count; i++) {
      const struct lf_resource_view *old = &b->out.views.data[i];
      if (old->kind == view.kind && old->resource == view.resource &&
          old->sampler.filter == view.sampler.filter &&
          old->sampler.addressing == view.sampler.addressing &&
          old->sampler.comparison == view.sampler.comparison)
         return i;
   }
   lf_push(b->ctx, &b->out.views, view);
   return b->out.views.count - 1;
}

static uint32_t
bind_element(struct binder *b, const struct lf_binding_info *binding,
             const struct lf_descriptor *variable, uint32_t element)
{
   struct lf_resource_view view = {variable->kind, LF_NONE};
   uint32_t words[16] = {0}; /* the descriptor is in the second half */
   uint64_t address = binding->address;

   memcpy(words + 8, binding->descriptor, sizeof(binding->descriptor));
   if (binding->parent != LF_NONE) {
      const struct lf_bytes table = b->tables[binding->parent];
      const uint64_t start = binding->address + (uint64_t)element * binding->stride;

      for (uint64_t i = 0, at = start - 32; i < LF_ARRAY_SIZE(words); i++, at += 4)
         words[i] = at < table.size ? lf_read_u32(table.data + at) : 0;
      if (binding->num_descriptor_words)
         words[9] = binding->descriptor[1];
      address = words[8] | (uint64_t)field(words + 8, LF_BASE_HIGH) << 32;
   }

   if (variable->kind == LF_BINDING_SAMPLER) {
      view.sampler = read_sampler(words + 8);
   } else if (variable->kind == LF_BINDING_STORAGE_BUFFER) {
      b->tables[binding->binding] = guest_bytes(&b->guest->memory, address);
      view.resource = bind_buffer(b, b->tables[binding->binding], !binding->stride);
   } else {
      view.resource = bind_image(b, words + 8, words, variable);
      view.format = view.resource == LF_NONE ? NULL : b->out.resources.data[view.resource].format;
   }
   return find_view(b, view);
}

static void
bind_variable(struct binder *b, const struct lf_binding_info *binding,
              const struct lf_descriptor *variable)
{
   const uint32_t length =
      binding->stride ? LF_MAX(b->tables[binding->parent].size / binding->stride, 1) : 1;
   const struct lf_bound_variable bound = {binding->name, variable->variable, variable->kind,
                                           length, lf_new(b->ctx, uint32_t, length)};

   for (uint32_t i = 0; i < length; i++)
      bound.views[i] = bind_element(b, binding, variable, i);
   lf_push(b->ctx, &b->out.variables, bound);
}

struct lf_workload
bind_as_guest(struct lf_context *ctx, const struct lf_shader_info *info,
              const struct lf_spv_module *module, const struct lf_workload *original,
              const struct staged *guest)
{
   const struct lf_reflection reflection = lf_spv_reflect(ctx, module);
   struct binder b = {ctx, guest, original->resources.count,
                      .tables = lf_new(ctx, struct lf_bytes, info->num_bindings)};

   memcpy(b.out.groups, original->groups, sizeof(b.out.groups));
   for (uint32_t i = 0; i < original->resources.count; i++) {
      struct lf_resource resource = original->resources.data[i];
      if (resource.shape.type == VK_IMAGE_VIEW_TYPE_CUBE)
         resource.shape.type = VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
      add_resource(&b, guest->resources[i].data, resource);
   }

   /* A parent comes before what it describes. */
   for (uint32_t i = 0; i < info->num_bindings; i++) {
      for (uint32_t k = 0; k < reflection.descriptors.count; k++) {
         if (reflection.descriptors.data[k].binding == info->bindings[i]->binding)
            bind_variable(&b, info->bindings[i], &reflection.descriptors.data[k]);
      }
   }
   return b.out;
}
