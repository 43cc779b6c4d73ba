/* SPDX-License-Identifier: MIT */

/* vkd3d-proton names each file of a dump after the hash of the game's bytecode:
 *
 *    HASH.dxil or HASH.dxbc   the bytecode       HASH.spv            what dxil-spirv made of it
 *    HASH.lib.dxil            a DXIL library     HASH.lib.NAME.spv   the same for one export
 *    HASH.rs                  a root signature, with a hash of its own
 *
 * Nothing in the names says which root signature a shader had. But DXIL may embed one, and with
 * ENABLE_VULKAN_RENDERDOC_CAPTURE=1 the module has the one that its pipeline was created with.
 */

#include "lab/input/dumps.h"

#include <stdlib.h>

#include "base/text.h"
#include "leapfrog/leapfrog.h"

/* OpExtInst %void %set BLOB %tag %word... %byte... */
#define SIGNATURE_SET  "NonSemantic.dxil-spirv.signature"
#define SIGNATURE_BLOB 1
#define SIGNATURE_TAG  "RootSignature"

const char *
skip_hash(const char *path, size_t digits)
{
   const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;

   return strspn(name, "0123456789abcdef") == digits && name[digits] == '.' ? name + digits : NULL;
}

static bool
is_global_root_signature(struct lf_context *ctx, struct lf_bytes bytes)
{
   struct lf_error error;
   const struct lf_root_layout *layout = lf_lay_out_root(bytes.data, bytes.size, &error);
   const bool is_global = layout && !layout->is_local;

   lf_free(layout);
   if (error.status == LF_ERROR_MEMORY)
      lf_fail(ctx, error.status, "%s", error.message);
   return is_global;
}

static bool
is_root_signature(const struct lf_spv_module *module, const uint32_t *instruction)
{
   if (!lf_spv_is_from_set(module, instruction, SIGNATURE_SET) ||
       instruction[4] != SIGNATURE_BLOB || lf_spv_length(instruction) < 6)
      return false;

   const uint32_t *tag = lf_spv_definition(module, instruction[5]);
   return lf_spv_op(tag) == SpvOpString && !strcmp(lf_spv_string(module, tag, 2), SIGNATURE_TAG);
}

/* A long blob is spread over several instructions. */
static struct lf_bytes
read_inlined(struct lf_context *ctx, const struct lf_spv_module *module)
{
   LF_VEC(uint8_t) blob = {0};

   lf_spv_foreach(instruction, module->globals, module->functions) {
      const uint32_t length =
         is_root_signature(module, instruction) ? lf_spv_length(instruction) : 0;

      for (uint32_t i = 6; i < length; i++) {
         const uint32_t *constant = lf_spv_definition(module, instruction[i]);
         const uint32_t *type = lf_spv_type_of(module, instruction[i]);
         if (lf_spv_op(constant) != SpvOpConstant || lf_spv_op(type) != SpvOpTypeInt)
            lf_malformed(ctx, "its root signature is not made of integer constants");
         for (uint32_t bit = 0; bit < LF_MIN(type[2], 32); bit += 8)
            lf_push(ctx, &blob, constant[3] >> bit);
      }
   }
   return (struct lf_bytes){blob.data, blob.count};
}

struct lf_bytes
find_root_signature(struct lf_context *ctx, struct lf_bytes dxil,
                    const struct lf_spv_module *module)
{
   const struct lf_bytes inlined = read_inlined(ctx, module);

   if (inlined.size)
      return inlined;
   return is_global_root_signature(ctx, dxil) ? dxil : (struct lf_bytes){0};
}

static int
compare_paths(const void *left, const void *right)
{
   return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Looks for the path that ends in `other` instead of `suffix`. Returns the one of `sorted`. */
static const char *
find_sibling(struct lf_context *ctx, const path_vec *sorted, const char *path, const char *suffix,
             const char *other)
{
   const char *wanted = lf_format(ctx, "%.*s%s", (int)(suffix - path), path, other);
   const char **found =
      bsearch(&wanted, sorted->data, sorted->count, sizeof(wanted), compare_paths);
   return found ? *found : NULL;
}

static struct dump_role
role_of_module(struct lf_context *ctx, struct lf_context *scratch, const path_vec *sorted,
               const char *path, const char *suffix)
{
   const int name_length = (int)strlen(suffix) - (int)strlen(".lib..spv");
   struct dump_role role = {0};

   if (!strcmp(suffix, ".spv")) {
      role.bytecode = find_sibling(scratch, sorted, path, suffix, ".dxil");
      if (!role.bytecode)
         role.bytecode = find_sibling(scratch, sorted, path, suffix, ".dxbc");
   } else if (name_length > 0 && lf_has_prefix(suffix, ".lib.") && has_suffix(suffix, ".spv")) {
      role.bytecode = find_sibling(scratch, sorted, path, suffix, ".lib.dxil");
      role.entry_point = lf_copy(ctx, suffix + strlen(".lib."), name_length);
   }
   return role;
}

const struct dump_role *
find_dump_roles(struct lf_context *ctx, const path_vec *paths)
{
   struct dump_role *roles = lf_new(ctx, struct dump_role, paths->count);
   struct lf_context *scratch = lf_scratch_create(ctx);
   path_vec sorted = {0}, covered = {0};

   for (uint32_t i = 0; i < paths->count; i++)
      lf_push(scratch, &sorted, paths->data[i]);
   if (sorted.count)
      qsort(sorted.data, sorted.count, sizeof(*sorted.data), compare_paths);

   for (uint32_t i = 0; i < paths->count; i++) {
      const char *suffix = skip_hash(paths->data[i], VKD3D_HASH_DIGITS);
      if (suffix)
         roles[i] = role_of_module(ctx, scratch, &sorted, paths->data[i], suffix);
      if (roles[i].bytecode)
         lf_push(scratch, &covered, roles[i].bytecode);
   }
   if (covered.count)
      qsort(covered.data, covered.count, sizeof(*covered.data), compare_paths);

   for (uint32_t i = 0; i < paths->count && covered.count; i++) {
      const char *suffix = skip_hash(paths->data[i], VKD3D_HASH_DIGITS);
      roles[i].is_covered =
         suffix && (!strcmp(suffix, ".rs") || bsearch(&paths->data[i], covered.data, covered.count,
                                                      sizeof(*covered.data), compare_paths));
   }
   lf_scratch_free(scratch);
   return roles;
}
