/* SPDX-License-Identifier: MIT */

/* Usage: record OUTPUT < LIST
 *
 * Writes what the library makes of each shader that the list names: the SPIR-V, or the refusal.
 * Builds for different systems must write the same file. It runs in the tests' folder.
 */

#include <string.h>

#include "client.h"

/* Returns whether the shader was translated. */
static bool
record(FILE *out, const char *path)
{
   const struct lf_blob code = load(path);
   struct lf_rdna2_options rdna2 = two_buffers;
   struct lf_options options = {sizeof(options)};
   struct lf_error error;

   const enum lf_code_kind kind = lf_identify(code.data, code.size);
   if (kind == LF_CODE_UNKNOWN) {
      rdna2.wave_size = strstr(path, ".wave64") ? 64 : 32;
      options.rdna2 = &rdna2;
   }

   const struct lf_shader *shader = (kind == LF_CODE_SPIRV ? lf_structurize : lf_translate)(
      code.data, code.size, &options, &error);
   const bool is_translated = shader;

   fprintf(out, "\n%s: %s\n", path, error.message);
   if (shader)
      check(fwrite(shader->words, shader->size, 1, out));
   lf_free(shader);
   free((void *)code.data);
   return is_translated;
}

int
main(int argc, char **argv)
{
   FILE *out = argc == 2 ? fopen(argv[1], "wb") : NULL;
   unsigned count = 0, translated = 0;
   check(out);

   for (char path[256]; fgets(path, sizeof(path), stdin); count++) {
      path[strcspn(path, "\n")] = '\0';
      translated += record(out, path);
   }
   check(!fclose(out) && translated > count / 2);
   printf("%u of %u shaders translated\n", translated, count);
   return 0;
}
