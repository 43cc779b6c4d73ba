/* SPDX-License-Identifier: MIT */
#include <leapfrog/leapfrog.h>
#include <stdio.h>

int
main(int argc, char **argv)
{
   static char dxil[16 << 20];
   FILE *in = argc == 3 ? fopen(argv[1], "rb") : NULL;
   if (!in) {
      fputs("Usage: translate IN.dxil OUT.spv\n", stderr);
      return 2;
   }
   const size_t size = fread(dxil, 1, sizeof(dxil), in);
   fclose(in);

   struct lf_error error;
   const struct lf_shader *shader = lf_translate(dxil, size, NULL, &error);
   if (!shader) {
      fprintf(stderr, "%s: %s\n", argv[1], error.message);
      return 1;
   }

   FILE *out = fopen(argv[2], "wb");
   const bool is_written = out && fwrite(shader->words, shader->size, 1, out);
   lf_free(shader);
   return out && !fclose(out) && is_written ? 0 : 1;
}
