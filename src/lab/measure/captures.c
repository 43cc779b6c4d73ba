/* SPDX-License-Identifier: MIT */

/* `exec --dump` names a module after its content, so names do not pair what two builds of
 * vkd3d-proton made of one shader. But it has each module name its DXIL, in an OpString.
 *
 * One DXIL shader gives several modules if its pipelines differ. Partners have the same interface,
 * and since dxil-spirv numbers its values before it structurizes, nearly the same instructions.
 */

#include "lab/measure/captures.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/table.h"
#include "base/text.h"
#include "lab/input/dumps.h"

#define NAME_DIGITS 32

struct capture {
   struct input_file *file;
   lf_u32_vec instructions; /* their numbers, sorted */
   bool has_taken_name;     /* of a module of an earlier input */
   uint32_t last_partner;   /* the last input in which a module took its name, or 0 */
};

/* Modules with one source and one interface, in the order of their inputs. */
typedef LF_VEC(struct capture) family;

struct sorter {
   struct lf_context *ctx;
   LF_VEC(family) families;
   struct lf_table family_index;
   struct input_file *file; /* that is being read */
};

struct candidate {
   uint32_t distance;
   struct capture *earlier, *later;
};

static bool
is_of_interface(const uint32_t *instruction)
{
   switch (lf_spv_op(instruction)) {
   case SpvOpExecutionMode:
      return true;
   case SpvOpMemberDecorate:
      return instruction[3] == SpvDecorationOffset;
   case SpvOpDecorate:
      return instruction[2] == SpvDecorationDescriptorSet ||
             instruction[2] == SpvDecorationBinding || instruction[2] == SpvDecorationLocation;
   default:
      return false;
   }
}

static bool
names_dxil(const char *text)
{
   return skip_hash(text, VKD3D_HASH_DIGITS) && has_suffix(text, ".dxil");
}

static void
join_family(struct lf_context *ctx, void *data)
{
   struct sorter *s = data;
   const struct lf_spv_module module = lf_spv_parse(ctx, lf_read_file(ctx, s->file->path));
   const char *source = NULL;
   lf_u32_vec key = {0};

   lf_spv_foreach(instruction, module.words + LF_SPV_HEADER_WORDS, module.globals) {
      if (lf_spv_op(instruction) == SpvOpString && !source &&
          names_dxil(lf_spv_string(&module, instruction, 2)))
         source = lf_spv_string(&module, instruction, 2);
      else if (is_of_interface(instruction))
         lf_append(ctx, &key, instruction, lf_spv_length(instruction));
   }
   if (!source)
      return;

   /* As for any name, the folders under the input must be the same. */
   const int folder_length = strrchr(s->file->name, '/') - s->file->name;
   for (const char *c = lf_format(ctx, "%.*s/%s", folder_length, s->file->name, source); *c; c++)
      lf_push(ctx, &key, (unsigned char)*c);

   uint32_t *index = lf_table_at(s->ctx, &s->family_index, key.data, key.count);
   if (*index == UINT32_MAX) {
      *index = s->families.count;
      lf_push(s->ctx, &s->families, (family){0});
   }
   lf_push(s->ctx, &s->families.data[*index], (struct capture){s->file});
}

static int
compare_numbers(const void *left, const void *right)
{
   const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
   return (a > b) - (a < b);
}

/* `numbers` gives equal instructions equal numbers. */
static lf_u32_vec
number_instructions(struct lf_context *ctx, struct lf_table *numbers, const char *path)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   const struct lf_spv_module module = lf_spv_parse(scratch, lf_read_file(scratch, path));
   lf_u32_vec list = {0};

   lf_spv_foreach(instruction, module.words + LF_SPV_HEADER_WORDS, module.end) {
      uint32_t *number = lf_table_at(ctx, numbers, instruction, lf_spv_length(instruction));
      *number = LF_MIN(*number, numbers->num_entries);
      lf_push(ctx, &list, *number);
   }
   if (list.count)
      qsort(list.data, list.count, sizeof(uint32_t), compare_numbers);
   lf_scratch_free(scratch);
   return list;
}

/* How many instructions only one of the two has. */
static uint32_t
distance_between(const lf_u32_vec *a, const lf_u32_vec *b)
{
   uint32_t shared = 0;

   for (uint32_t i = 0, k = 0; i < a->count && k < b->count;) {
      const uint32_t left = a->data[i], right = b->data[k];
      shared += left == right;
      i += left <= right;
      k += right <= left;
   }
   return a->count + b->count - 2 * shared;
}

static int
compare_candidates(const void *left, const void *right)
{
   const struct candidate *a = left, *b = right;

   if (a->later->file->input != b->later->file->input)
      return a->later->file->input < b->later->file->input ? -1 : 1;
   if (a->distance != b->distance)
      return a->distance < b->distance ? -1 : 1;
   if (a->earlier != b->earlier)
      return a->earlier < b->earlier ? -1 : 1;
   return (a->later > b->later) - (a->later < b->later);
}

/* Input by input, the closest two become partners, then the closest two of the rest, and so on. */
static void
pair_family(struct lf_context *ctx, const family *members)
{
   struct capture *const end = members->data + members->count;
   LF_VEC(struct candidate) candidates = {0};
   struct lf_table numbers = {0};

   for (struct capture *later = members->data; later < end; later++) {
      later->instructions = number_instructions(ctx, &numbers, later->file->path);
      for (struct capture *c = members->data; c->file->input < later->file->input; c++) {
         const uint32_t distance = distance_between(&c->instructions, &later->instructions) +
                                   (strcmp(c->file->name, later->file->name) != 0);
         lf_push(ctx, &candidates, (struct candidate){distance, c, later});
      }
   }
   if (candidates.count)
      qsort(candidates.data, candidates.count, sizeof(struct candidate), compare_candidates);

   for (uint32_t i = 0; i < candidates.count; i++) {
      struct capture *earlier = candidates.data[i].earlier, *later = candidates.data[i].later;
      if (earlier->has_taken_name || later->has_taken_name ||
          earlier->last_partner == later->file->input)
         continue;
      later->file->name = earlier->file->name;
      later->has_taken_name = true;
      earlier->last_partner = later->file->input;
   }
}

void
pair_captures(struct lf_context *ctx, input_file_vec *files)
{
   struct sorter s = {lf_scratch_create(ctx)};
   struct lf_context *scratch = lf_scratch_create(s.ctx);

   for (uint32_t i = 0; i < files->count; i++) {
      const char *suffix = skip_hash(files->data[i].path, NAME_DIGITS);
      struct lf_error error;

      /* A file that cannot be read keeps its name, and the report says what is wrong with it. */
      s.file = &files->data[i];
      if (suffix && !strcmp(suffix, ".spv") && !lf_try(&error, join_family, &s) &&
          error.status == LF_ERROR_MEMORY)
         lf_fail(ctx, error.status, "%s", error.message);
   }

   for (uint32_t i = 0; i < s.families.count; i++) {
      pair_family(scratch, &s.families.data[i]);
      lf_scratch_free(scratch);
   }
   lf_scratch_free(s.ctx);
}
