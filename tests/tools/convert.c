/* SPDX-License-Identifier: MIT */

/* Translates a shader through dxil-spirv's C interface, and prints what that tells of it.
 *
 *    convert FILE OUTPUT [WORD...]
 *
 * A word is a name and numbers, as in `root=1,4`. Numbers that are left out are 0.
 *
 *    option=TYPE,BYTE...       the bytes after the option's type
 *    swizzles=N..., source:NAME, entry:NAME, patch=LOCATION, meta=WHICH,KIND,SET,BINDING
 *    root=DESCRIPTORS,CONSTANTS
 *    constants=SPACE,REGISTER,WORDS, descriptor=CLASS,SPACE,REGISTER,
 *    range=CLASS,SPACE,REGISTER,COUNT,OFFSET, begin, end      the local root signature
 *    t1=SET,BINDING,TYPE,IS_IN_HEAP,ROOT_INDEX,OFFSET         a register, or t* for a heap
 *    t*11=...                                                 a heap as that kind of resource
 *    u1.counter=..., ranges=SET,BINDING, b0.push=WORD
 *    in.NAME0=LOCATION,COMPONENT,FLAGS, attribute.NAME0=LOCATION,
 *    stream.NAME0=BUFFER,OFFSET,STRIDE
 *    threads=N                 each converts too, from the one blob, and must get the same
 */

#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dxil_spirv_c.h"

#define MAX_NUMBERS 48
#define MAX_THREADS 16
#define MAX_FILE    (1 << 20)

struct numbers {
   unsigned count, at[MAX_NUMBERS];
};

static char **words;
static dxil_spv_parsed_blob blob;
static dxil_spv_compiled_spirv first_result;

static bool
read_word(const char *word, const char *name, struct numbers *out)
{
   const size_t length = strlen(name);
   if (strncmp(word, name, length) != 0 || (word[length] && word[length] != '='))
      return false;

   *out = (struct numbers){0};
   for (char *rest = (char *)word + length; *rest && out->count < MAX_NUMBERS;)
      out->at[out->count++] = strtoul(rest + 1, &rest, 0);
   return true;
}

static __attribute__((format(printf, 2, 3))) bool
find(struct numbers *out, const char *format, ...)
{
   char name[64];
   va_list args;

   va_start(args, format);
   vsnprintf(name, sizeof(name), format, args);
   va_end(args);
   for (char **word = words; *word; word++) {
      if (read_word(*word, name, out))
         return true;
   }
   return false;
}

static bool
find_binding(char letter, const dxil_spv_d3d_binding *from, const char *suffix,
             dxil_spv_vulkan_binding *to)
{
   struct numbers n;
   if (from->register_index == ~0u
          ? !find(&n, "%c*%u%s", letter, from->kind, suffix) && !find(&n, "%c*%s", letter, suffix)
          : !find(&n, "%c%u%s", letter, from->register_index, suffix))
      return false;

   *to = (dxil_spv_vulkan_binding){n.at[0], n.at[1], {n.at[4]}, {n.at[5], n.at[3]}, n.at[2]};
   return from->range_size != ~0u || to->bindless.use_heap;
}

static dxil_spv_vulkan_binding
find_ranges(void)
{
   struct numbers n;
   return find(&n, "ranges") ? (dxil_spv_vulkan_binding){n.at[0], n.at[1]}
                             : (dxil_spv_vulkan_binding){0};
}

static dxil_spv_bool
remap_srv(void *user, const dxil_spv_d3d_binding *from, dxil_spv_srv_vulkan_binding *to)
{
   to->offset_binding = find_ranges();
   return find_binding('t', from, "", &to->buffer_binding);
}

static dxil_spv_bool
remap_uav(void *user, const dxil_spv_uav_d3d_binding *from, dxil_spv_uav_vulkan_binding *to)
{
   to->offset_binding = find_ranges();
   return find_binding('u', &from->d3d_binding, "", &to->buffer_binding) &&
          (!from->has_counter ||
           find_binding('u', &from->d3d_binding, ".counter", &to->counter_binding));
}

static dxil_spv_bool
remap_cbv(void *user, const dxil_spv_d3d_binding *from, dxil_spv_cbv_vulkan_binding *to)
{
   struct numbers n;
   to->push_constant = find(&n, "b%u.push", from->register_index);
   if (to->push_constant)
      to->vulkan.push_constant.offset_in_words = n.at[0];
   return to->push_constant || find_binding('b', from, "", &to->vulkan.uniform_binding);
}

static dxil_spv_bool
remap_sampler(void *user, const dxil_spv_d3d_binding *from, dxil_spv_vulkan_binding *to)
{
   return find_binding('s', from, "", to);
}

static dxil_spv_bool
remap_attribute(void *user, const dxil_spv_d3d_vertex_input *from, dxil_spv_vulkan_vertex_input *to)
{
   struct numbers n;
   if (find(&n, "attribute.%s%u", from->semantic, from->semantic_index))
      to->location = n.at[0];
   return true;
}

static dxil_spv_bool
remap_input(void *user, const dxil_spv_d3d_shader_stage_io *from,
            dxil_spv_vulkan_shader_stage_io *to)
{
   struct numbers n;
   if (find(&n, "in.%s%u", from->semantic, from->semantic_index))
      *to = (dxil_spv_vulkan_shader_stage_io){n.at[0], n.at[1], n.at[2]};
   return true;
}

static dxil_spv_bool
print_output(void *user, const dxil_spv_d3d_shader_stage_io *from,
             dxil_spv_vulkan_shader_stage_io *to)
{
   if (!first_result.data)
      printf("in.%s%u=%u,%u,%u\n", from->semantic, from->semantic_index, to->location,
             to->component, to->flags);
   return true;
}

static dxil_spv_bool
remap_stream(void *user, const dxil_spv_d3d_stream_output *from, dxil_spv_vulkan_stream_output *to)
{
   struct numbers n;
   if (find(&n, "stream.%s%u", from->semantic, from->semantic_index))
      *to = (dxil_spv_vulkan_stream_output){n.at[1], n.at[2], n.at[0], true};
   return true;
}

static dxil_spv_result
add_bytes(dxil_spv_converter converter, const struct numbers *n)
{
   union {
      dxil_spv_option_instruction_instrumentation largest;
      unsigned char bytes[sizeof(dxil_spv_option_base) + MAX_NUMBERS];
   } option = {.bytes = {0}};

   option.largest.base.type = n->at[0];
   for (unsigned i = 1; i < n->count; i++)
      option.bytes[sizeof(dxil_spv_option_base) + i - 1] = n->at[i];
   return dxil_spv_converter_add_option(converter, &option.largest.base);
}

/* The options are gone before the converter runs, as vkd3d-proton's are. */
static dxil_spv_result
apply(dxil_spv_converter c, const char *word)
{
   struct numbers n;

   if (read_word(word, "option", &n))
      return add_bytes(c, &n);
   if (read_word(word, "swizzles", &n))
      return dxil_spv_converter_add_option(
         c,
         &(dxil_spv_option_output_swizzle){{DXIL_SPV_OPTION_OUTPUT_SWIZZLE}, n.at, n.count}.base);
   if (!strncmp(word, "source:", 7))
      return dxil_spv_converter_add_option(
         c, &(dxil_spv_option_shader_source_file){{DXIL_SPV_OPTION_SHADER_SOURCE_FILE}, word + 7}
                .base);
   if (read_word(word, "meta", &n))
      return dxil_spv_converter_set_meta_descriptor(c, n.at[0], n.at[1], n.at[2], n.at[3]);
   if (read_word(word, "begin", &n))
      return dxil_spv_converter_begin_local_root_descriptor_table(c);
   if (read_word(word, "end", &n))
      return dxil_spv_converter_end_local_root_descriptor_table(c);

   if (!strncmp(word, "entry:", 6)) {
      dxil_spv_converter_set_entry_point(c, word + 6);
   } else if (read_word(word, "patch", &n)) {
      dxil_spv_converter_set_patch_location_offset(c, n.at[0]);
   } else if (read_word(word, "root", &n)) {
      dxil_spv_converter_set_root_descriptor_count(c, n.at[0]);
      dxil_spv_converter_set_root_constant_word_count(c, n.at[1]);
   } else if (read_word(word, "constants", &n)) {
      dxil_spv_converter_add_local_root_constants(c, n.at[0], n.at[1], n.at[2]);
   } else if (read_word(word, "descriptor", &n)) {
      dxil_spv_converter_add_local_root_descriptor(c, n.at[0], n.at[1], n.at[2]);
   } else if (read_word(word, "range", &n)) {
      dxil_spv_converter_add_local_root_descriptor_table(c, n.at[0], n.at[1], n.at[2], n.at[3],
                                                         n.at[4]);
   }
   return DXIL_SPV_SUCCESS;
}

static dxil_spv_result
convert(dxil_spv_converter *made)
{
   dxil_spv_result result = dxil_spv_create_converter(blob, made);
   dxil_spv_converter c = *made;

   for (char **word = words; *word && result == DXIL_SPV_SUCCESS; word++)
      result = apply(c, *word);
   if (result != DXIL_SPV_SUCCESS)
      return result;

   dxil_spv_converter_set_srv_remapper(c, remap_srv, NULL);
   dxil_spv_converter_set_uav_remapper(c, remap_uav, NULL);
   dxil_spv_converter_set_cbv_remapper(c, remap_cbv, NULL);
   dxil_spv_converter_set_sampler_remapper(c, remap_sampler, NULL);
   dxil_spv_converter_set_vertex_input_remapper(c, remap_attribute, NULL);
   dxil_spv_converter_set_stage_input_remapper(c, remap_input, NULL);
   dxil_spv_converter_set_stage_output_remapper(c, print_output, NULL);
   dxil_spv_converter_set_stream_output_remapper(c, remap_stream, NULL);
   return dxil_spv_converter_run(c);
}

/* Returns NULL if it has got the same as the first thread. */
static void *
convert_again(void *unused)
{
   bool is_same = true;

   for (unsigned i = 0; i < 10; i++) {
      dxil_spv_converter c = NULL;
      dxil_spv_compiled_spirv spirv;

      dxil_spv_begin_thread_allocator_context();
      is_same &= convert(&c) == DXIL_SPV_SUCCESS &&
                 dxil_spv_converter_get_compiled_spirv(c, &spirv) == DXIL_SPV_SUCCESS &&
                 spirv.size == first_result.size &&
                 !memcmp(spirv.data, first_result.data, spirv.size);
      dxil_spv_converter_free(c);
      dxil_spv_end_thread_allocator_context();
   }
   return is_same ? NULL : &first_result;
}

static bool
agree_on_threads(void)
{
   pthread_t threads[MAX_THREADS];
   struct numbers n;
   unsigned count = 0;
   bool is_same = true;

   while (find(&n, "threads") && count < n.at[0] && count < MAX_THREADS) {
      if (pthread_create(&threads[count++], NULL, convert_again, NULL))
         abort();
   }
   while (count) {
      void *fault;
      is_same &= !pthread_join(threads[--count], &fault) && !fault;
   }
   return is_same;
}

static void
print_blob(const char *data)
{
   unsigned count = 0;

   dxil_spv_parsed_blob_get_num_entry_points(blob, &count);
   for (unsigned i = 0; i < count; i++) {
      const char *name, *mangled;
      dxil_spv_parsed_blob_get_entry_point_demangled_name(blob, i, &name);
      dxil_spv_parsed_blob_get_entry_point_name(blob, i, &mangled);
      printf("export %s %u\n", name,
             dxil_spv_parsed_blob_get_shader_stage_for_entry(blob, mangled));
   }

   for (unsigned i = 0; i < dxil_spv_parsed_blob_get_num_rdat_subobjects(blob); i++) {
      dxil_spv_rdat_subobject s;
      dxil_spv_parsed_blob_get_rdat_subobject(blob, i, &s);
      printf("subobject %s %u %u %u %u", s.subobject_name, s.kind, s.hit_group_type, s.args[0],
             s.args[1]);
      for (unsigned k = 0; k < s.num_exports; k++)
         printf(" [%s]", s.exports[k]);
      if (s.payload)
         printf(" %u+%u", (unsigned)((const char *)s.payload - data), (unsigned)s.payload_size);
      printf("\n");
   }
}

static void
print_facts(dxil_spv_converter c)
{
   unsigned n[3];
   dxil_spv_bool suits;

   dxil_spv_converter_get_compute_workgroup_dimensions(c, &n[0], &n[1], &n[2]);
   printf("group %u %u %u\n", n[0], n[1], n[2]);
   dxil_spv_converter_get_compute_wave_size_range(c, &n[0], &n[1], &n[2]);
   printf("waves %u %u %u\n", n[0], n[1], n[2]);
   dxil_spv_converter_get_compute_heuristic_min_wave_size(c, &n[0]);
   dxil_spv_converter_get_compute_heuristic_max_wave_size(c, &n[1]);
   printf("suggested %u %u\n", n[0], n[1]);
   dxil_spv_converter_get_patch_vertex_count(c, &n[0]);
   dxil_spv_converter_get_patch_location_offset(c, &n[1]);
   printf("points %u\npatch=%u\n", n[0], n[1]);
   dxil_spv_converter_is_multiview_compatible(c, &suits);
   printf("multiview %u\n", suits);
}

static bool
save(const char *path)
{
   FILE *file = fopen(path, "wb");
   const bool is_whole = file && fwrite(first_result.data, first_result.size, 1, file);
   return file && !fclose(file) && is_whole;
}

static void
print_message(void *user, dxil_spv_log_level level, const char *message)
{
   fputs(message, user);
}

int
main(int argc, char **argv)
{
   static char data[MAX_FILE];
   FILE *file = argc < 3 ? NULL : fopen(argv[1], "rb");
   if (!file)
      return 2;

   const size_t size = fread(data, 1, sizeof(data), file);
   dxil_spv_converter c = NULL;
   fclose(file);
   words = argv + 3;

   dxil_spv_set_thread_log_callback(print_message, stderr);
   dxil_spv_begin_thread_allocator_context();
   bool is_done = dxil_spv_parse_dxil_blob(data, size, &blob) == DXIL_SPV_SUCCESS;
   if (is_done) {
      print_blob(data);
      is_done = convert(&c) == DXIL_SPV_SUCCESS;
   }
   if (is_done) {
      print_facts(c);
      dxil_spv_converter_get_compiled_spirv(c, &first_result);
      is_done = save(argv[2]) && agree_on_threads();
   }
   dxil_spv_converter_free(c);
   dxil_spv_parsed_blob_free(blob);
   dxil_spv_end_thread_allocator_context();
   return !is_done;
}
