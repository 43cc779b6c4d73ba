/* SPDX-License-Identifier: MIT */

#include "lab/input/shader.h"

#include <string.h>

#include "lab/fossil/archive.h"
#include "lab/graphs/graphs.h"
#include "lab/graphs/probe.h"

#define ELF_MAGIC "\177ELF"
#define PDB_MAGIC "Microsoft C/C++ MSF"

bool
is_shader(struct lf_bytes bytes)
{
   return lf_is_dxil(bytes) || lf_is_spirv(bytes) || lf_is_graph_text(bytes);
}

static _Noreturn void
refuse(struct lf_context *ctx, struct lf_bytes bytes)
{
   const char *text = (const char *)bytes.data;

   if (!bytes.size)
      lf_malformed(ctx, "the file is empty");
   if (bytes.size < 4)
      lf_malformed(ctx, "the file ends at byte %zu, too soon to be a shader", bytes.size);
   if (!strncmp(text, PDB_MAGIC, strlen(PDB_MAGIC)))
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

struct lf_bytes
read_input(struct lf_context *ctx, const char *path)
{
   return lf_read_file(ctx, strcmp(path, "-") ? path : "/dev/stdin");
}

struct lf_spv_module
parse_shader(struct lf_context *ctx, struct lf_bytes bytes, const struct input_options *options,
             struct lf_origin *facts)
{
   static const struct input_options defaults;
   struct lf_origin unwanted = {0};
   lf_u32_vec words;

   options = options ? options : &defaults;
   if (options->has_rdna_option && !options->is_rdna)
      lf_unsupported(ctx, "options for RDNA2 need --from rdna2");
   if (options->dxil.entry_point && (options->is_rdna || (!lf_is_dxil(bytes) && is_shader(bytes))))
      lf_unsupported(ctx, "--entry is only for DXIL");
   if (options->dxil.lowering.root_path && !options->dxil.root_signature)
      lf_unsupported(ctx, "--root-block needs a global --root-signature");
   if (options->is_rdna && is_shader(bytes))
      lf_unsupported(ctx, "this is not RDNA2 code: leave out --from");
   if (options->is_rdna && !strncmp((const char *)bytes.data, ELF_MAGIC, strlen(ELF_MAGIC)))
      lf_unsupported(ctx, "this is an ELF file: link it, and give the bytes of its .text section");
   if (lf_is_spirv(bytes))
      return lf_spv_parse(ctx, bytes);

   if (options->is_rdna) {
      words = lf_rdna_to_spirv(ctx, bytes, &options->rdna, &(facts ? facts : &unwanted)->rdna);
   } else if (lf_is_dxil(bytes)) {
      words = lf_dxil_to_spirv(ctx, bytes, &options->dxil, facts ? &facts->dxil : NULL);
   } else if (lf_is_graph_text(bytes)) {
      const struct lf_graph graph = lf_parse_graph(ctx, bytes);
      const struct lf_probe probe = lf_probe_create(ctx, &graph);
      words = lf_probe_shader(ctx, &probe);
   } else {
      refuse(ctx, bytes);
   }
   return lf_spv_parse(ctx, lf_spv_bytes(&words));
}
