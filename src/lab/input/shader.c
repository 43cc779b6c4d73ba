/* SPDX-License-Identifier: MIT */

#include "lab/input/shader.h"

#include <string.h>

#include "base/text.h"
#include "lab/fossil/archive.h"
#include "lab/graphs/graphs.h"
#include "lab/graphs/probe.h"
#include "lab/io/result.h"

#define ELF_MAGIC "\177ELF"
#define PDB_MAGIC "Microsoft C/C++ MSF"

/* How the library starts a message about that option. */
#define ABOUT_PREVIOUS "previous_stage: "

bool
is_shader(struct lf_bytes bytes)
{
   return lf_identify(bytes.data, bytes.size) != LF_CODE_UNKNOWN || lf_is_graph_text(bytes);
}

static _Noreturn void
refuse(struct lf_context *ctx, struct lf_bytes bytes)
{
   const char *text = (const char *)bytes.data;

   if (!bytes.size)
      lf_malformed(ctx, "the file is empty");
   if (bytes.size < 4)
      lf_malformed(ctx, "the file ends at byte %zu, too soon to be a shader", bytes.size);
   if (lf_has_prefix(text, PDB_MAGIC))
      lf_unsupported(ctx,
                     "this is a shader's PDB: name the shader itself, which DXC writes with -Fo");
   if (lf_is_archive(bytes))
      lf_unsupported(ctx,
                     "this is a Fossilize archive, which only `ab` takes, and only from a file");
   if (!strncmp(text, "\xff\xfe", 2) || !strncmp(text, "\xfe\xff", 2))
      lf_unsupported(ctx, "this is text in UTF-16: a graph or a saved run must be in UTF-8");
   if (strlen(text) < bytes.size)
      lf_unsupported(ctx, "the file is neither DXIL nor SPIR-V. Machine code needs --from rdna2");
   if (strstr(text, "\"leapfrog-ab\""))
      lf_unsupported(
         ctx,
         "this holds a saved run, which only `ab` takes, and only with nothing before its \"{\"");
   if (strstr(text, "leapfrog-graph"))
      lf_unsupported(ctx, "only comments, which start with #, may come before \"leapfrog-graph\"");
   if (strstr(text, "OpCapability"))
      lf_unsupported(ctx, "this is SPIR-V assembly: assemble it with spirv-as first");
   lf_unsupported(
      ctx, "this is text, but not a leapfrog-graph: if it is HLSL, compile it with DXC first");
}

void
check_input(struct lf_context *ctx, struct lf_bytes bytes, const struct input_options *options)
{
   const bool is_dxil = lf_identify(bytes.data, bytes.size) == LF_CODE_DXIL;

   if (options->has_rdna_option && !options->is_rdna)
      lf_unsupported(ctx, "options for RDNA2 need --from rdna2");
   if (options->general.entry_point && (options->is_rdna || (!is_dxil && is_shader(bytes))))
      lf_unsupported(ctx, "--entry is only for DXIL");
   if (options->general.root_path && !options->general.root_signature.size)
      lf_unsupported(ctx, "--root-block needs a global --root-signature");
   if (options->is_rdna && is_shader(bytes))
      lf_unsupported(ctx, "this is not RDNA2 code: leave out --from");
   if (options->is_rdna && lf_has_prefix((const char *)bytes.data, ELF_MAGIC))
      lf_unsupported(ctx, "this is an ELF file: link it, and give the bytes of its .text section");
   if (!options->is_rdna && !is_shader(bytes))
      refuse(ctx, bytes);
}

struct lf_options
library_options(struct lf_context *ctx, const struct input_options *options)
{
   struct lf_options general = options->general;
   struct lf_rdna2_options rdna = options->rdna;

   rdna.size = sizeof(rdna);
   rdna.user_data = options->user_data.data;
   rdna.num_user_data = options->user_data.count;
   rdna.fetch_shaders = options->fetch_shaders.data;
   rdna.num_fetch_shaders = options->fetch_shaders.count;
   rdna.memory = options->memory.data;
   rdna.num_memory = options->memory.count;
   rdna.registers = options->registers.data;
   rdna.num_registers = options->registers.count;
   rdna.targets = options->targets.data;
   rdna.num_targets = options->targets.count;

   general.size = sizeof(general);
   general.structurizer = LF_STRUCTURIZER_NONE;
   general.rdna2 = options->is_rdna ? lf_copy(ctx, &rdna, sizeof(rdna)) : NULL;
   return general;
}

static const struct lf_shader *
translate(struct lf_context *ctx, struct lf_bytes code, const struct input_options *options)
{
   const struct lf_options given = library_options(ctx, options);
   struct lf_error error;
   const struct lf_shader *shader = lf_translate(code.data, code.size, &given, &error);

   if (!shader && lf_has_prefix(error.message, ABOUT_PREVIOUS))
      lf_fail(ctx, error.status, "--previous %s: %s", options->previous_path,
              error.message + strlen(ABOUT_PREVIOUS));
   return take_result(ctx, shader, &error);
}

struct lf_shader
read_shader(struct lf_context *ctx, struct lf_bytes bytes, const struct input_options *options)
{
   static const struct input_options defaults;
   const enum lf_code_kind kind = lf_identify(bytes.data, bytes.size);

   options = options ? options : &defaults;
   check_input(ctx, bytes, options);
   if (options->is_rdna || kind == LF_CODE_DXIL)
      return *translate(ctx, bytes, options);
   if (kind == LF_CODE_SPIRV)
      return (struct lf_shader){(const uint32_t *)bytes.data, bytes.size};

   const struct lf_graph graph = lf_parse_graph(ctx, bytes);
   const struct lf_probe probe = lf_probe_create(ctx, &graph);
   const lf_u32_vec words = lf_probe_shader(ctx, &probe);
   return (struct lf_shader){words.data, words.count * sizeof(uint32_t)};
}

struct lf_spv_module
parse_shader(struct lf_context *ctx, struct lf_bytes bytes)
{
   const struct lf_shader shader = read_shader(ctx, bytes, NULL);
   return lf_spv_parse(ctx, shader_bytes(&shader));
}
