/* SPDX-License-Identifier: MIT */

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/input_options.h"
#include "lab/input/folders.h"
#include "lab/io/console.h"
#include "lab/io/output.h"
#include "lab/translate/describe.h"

#define FORMAT_VERSION 1
#define LABEL          "  %-12s"
#define INDENT         14
#define WIDTH          100

static const char help[] =
   "Usage: leapfrog info PATH... [--json]\n"
   "\n"
   "Prints each shader's stage, model, bindings, Vulkan features and shape of graph.\n"
   "A folder means the shaders under it. OpenCL's kernels and libraries count as shaders.\n"
   "\n"
   "  --json  print JSON instead of text\n"
   "\n" INPUT_HELP "\n"
   "Example: leapfrog info examples/materials.dxil\n";

static void
print_entry_point(const json_object *entry)
{
   printf("%s: %s", json_string(entry, "name"), json_string(entry, "stage"));
   for (size_t i = 0; i < json_count(entry, "group_size"); i++)
      printf("%s%s%s", i ? "x" : ", ", json_object_get_string(json_item(entry, "group_size", i)),
             i == 2 ? " threads" : "");

   if (json_count(entry, "wave_size")) {
      const int least = json_object_get_int(json_item(entry, "wave_size", 0));
      const int most = json_object_get_int(json_item(entry, "wave_size", 1));
      printf(least == most ? ", waves of %d" : ", waves of %d to %d", least, most);
   }
}

static void
print_binding(const json_object *binding)
{
   const char *name = json_string(binding, "name"), *place = json_string(binding, "register");

   if (*name || place)
      printf("%s%s%s: ", place ? place : "", *name && place ? " " : "", name);
   fputs(json_string(binding, "kind"), stdout);
   if (json_string(binding, "set")) {
      const int64_t count = json_number(binding, "count");
      if (count != 1)
         printf("[%s]", count ? json_string(binding, "count") : "");
      printf(", set %s, binding %s", json_string(binding, "set"), json_string(binding, "binding"));
   }
   if (json_string(binding, "push_offset"))
      printf(", by byte %s of the push constants", json_string(binding, "push_offset"));
   if (json_string(binding, "block_offset"))
      printf(", by byte %s of the root block", json_string(binding, "block_offset"));
   if (json_string(binding, "record_offset"))
      printf(", by byte %s of the shader record", json_string(binding, "record_offset"));
}

static void
print_rows(const json_object *shader, const char *label, const char *key,
           void (*print)(const json_object *))
{
   for (size_t i = 0; i < json_count(shader, key); i++) {
      printf(LABEL, i ? "" : label);
      print(json_item(shader, key, i));
      putchar('\n');
   }
}

static void
print_words(const json_object *shader, const char *key)
{
   size_t column = WIDTH;
   for (size_t i = 0, count = json_count(shader, key); i < count; i++) {
      const char *word = json_object_get_string(json_item(shader, key, i));
      if (column + strlen(word) + 2 > WIDTH) {
         printf("%s" LABEL, i ? "\n" : "", i ? "" : key);
         column = INDENT;
      }
      column += printf("%s%s%s", column > INDENT ? " " : "", word, i + 1 < count ? "," : "\n");
   }
}

static void
print_count(const json_object *graph, const char *before, const char *key, const char *one,
            const char *many)
{
   printf("%s%" PRId64 " %s", before, json_number(graph, key),
          json_number(graph, key) == 1 ? one : many);
}

static void
print_call(const json_object *call)
{
   printf("%s calls %s%s, at depth %s", json_string(call, "site"),
          json_number(call, "fetch") ? "the fetch shader at " : "", json_string(call, "target"),
          json_string(call, "depth"));
}

static void
print_ambiguous_loop(const json_object *loop)
{
   printf("a waterfall loop at block %s of %s is followed by wave operations.\n" LABEL "%s",
          json_string(loop, "block"), json_string(loop, "function"), "",
          json_number(loop, "exits_kept")
             ? "They are kept inside it."
             : "If the source has them inside the loop, use --keep-waterfall-exits.");
}

static void
print_rdna_facts(const json_object *shader)
{
   const char *cause = json_string(shader, "runs_as_waves");
   const char *how = !cause ? "each runs on its own"
                     : json_string(shader, "needs_subgroups")
                        ? "each wave must be one subgroup, since "
                        : "each wave is emulated in shared memory, since ";

   print_rows(shader, "calls", "calls", print_call);
   printf(LABEL "%s bytes of scratch a lane, %s of LDS\n", "memory", json_string(shader, "scratch"),
          json_string(shader, "lds"));
   printf(LABEL "%s%s\n", "lanes", how, cause ? cause : "");
}

static void
print_shader(const json_object *shader)
{
   const json_object *graph = json_member(shader, "graph");
   const bool is_opencl = !strcmp(json_string(shader, "environment"), "OpenCL");

   printf("%s\n" LABEL "%s %s%s\n", json_string(shader, "file"), "language",
          json_string(shader, "language"), json_string(shader, "model"),
          is_opencl ? " for OpenCL" : "");
   print_rows(shader, "entry", "entry_points", print_entry_point);
   if (is_opencl && !json_count(shader, "entry_points")) {
      printf(LABEL, "library");
      print_count(graph, "", "functions", "function\n", "functions\n");
   }
   print_rows(shader, "bindings", "bindings", print_binding);
   if (json_string(shader, "calls"))
      print_rdna_facts(shader);
   print_words(shader, "features");

   printf(LABEL "%s", "graph", json_number(shader, "structured") ? "structured" : "unstructured");
   print_count(graph, ", ", "blocks", "block", "blocks");
   print_count(graph, " (", "convergent_blocks", "convergent)", "convergent)");
   print_count(graph, ", ", "edges", "edge", "edges");
   print_count(graph, ", ", "switches", "switch", "switches");
   print_count(graph, ", ", "loops", "loop", "loops");
   if (json_number(graph, "loops"))
      printf(" (%s deep, %s irreducible)", json_string(graph, "loop_depth"),
             json_string(graph, "irreducible_loops"));
   putchar('\n');
   print_rows(shader, "ambiguous", "ambiguous_loops", print_ambiguous_loop);
   print_words(shader, "operations");
}

struct job {
   const char *path;
   const struct input_options *options;
   json_object *out;
};

static void
describe(struct lf_context *ctx, void *data)
{
   const struct job *job = data;
   describe_shader(ctx, read_input(ctx, job->path), job->options, job->out);
}

static int
run(struct lf_context *ctx, const struct arguments *args)
{
   static const struct option options[] = {{"json", no_argument, NULL, 'J'}, INPUT_OPTIONS, {0}};
   struct input_options input_options = {0};
   bool as_json = false;
   path_vec paths = {0};

   for (int option; (option = next_option(args, ":", options)) != -1;) {
      if (option == 'J')
         as_json = true;
      else
         take_input_option(ctx, args, option, &input_options);
   }
   const path_vec given = remaining_paths(ctx, args);
   int status = find_all_shaders(ctx, &given, false, &paths) ? STATUS_DONE : STATUS_FAILED;

   json_object *document = json_document(ctx, "leapfrog-info", FORMAT_VERSION);
   json_object *shaders = json_add_array(document, "shaders");
   for (uint32_t i = 0, printed = 0; i < paths.count; i++) {
      struct job job = {paths.data[i], &input_options, json_add_object(shaders, NULL)};
      struct lf_error error;

      json_add_string(job.out, "file", job.path);
      if (!lf_try(&error, describe, &job)) {
         report_error(job.path, error.message);
         json_add_string(job.out, "error", error.message);
         status = STATUS_FAILED;
      } else if (!as_json) {
         fputs(printed++ ? "\n" : "", stdout);
         print_shader(job.out);
      }
   }

   if (as_json)
      write_output(ctx, "-", json_text(ctx, document, true));
   return status;
}

const struct command info_command = {
   "info", "Describe shaders: stage, bindings, features and graph", help, run};
