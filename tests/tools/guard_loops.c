/* SPDX-License-Identifier: MIT */

/* Structurizes SPIR-V with LF_OPTION_GUARD_LOOPS, which no command has an option for.
 *
 *    guard_loops levels|dispatch INPUT OUTPUT
 */

#include <string.h>

#include "client.h"

int
main(int argc, char **argv)
{
   check(argc == 4);

   const struct lf_options options = {
      sizeof(options),
      LF_OPTION_GUARD_LOOPS,
      strcmp(argv[1], "dispatch") != 0 ? LF_STRUCTURIZER_LEVELS : LF_STRUCTURIZER_DISPATCH,
   };
   const struct lf_blob input = load(argv[2]);
   struct lf_error error;
   const struct lf_shader *shader = lf_structurize(input.data, input.size, &options, &error);

   free((void *)input.data);
   if (!shader) {
      fprintf(stderr, "%s\n", error.message);
      return 1;
   }

   FILE *file = fopen(argv[3], "wb");
   check(file && fwrite(shader->words, shader->size, 1, file) && !fclose(file));
   lf_free(shader);
   return 0;
}
