/* SPDX-License-Identifier: MIT */

#include "cli/arguments.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "lab/driver/structurizer.h"

void
usage_error(const struct arguments *args, const char *format, ...)
{
   va_list list;
   va_start(list, format);
   fprintf(stderr, "leapfrog %s: ", args->command->name);
   vfprintf(stderr, format, list);
   fprintf(stderr, " (see `leapfrog %s --help`)\n", args->command->name);
   va_end(list);
   exit(STATUS_USAGE);
}

int
next_option(const struct arguments *args, const char *letters, const struct option *options)
{
   opterr = 0;
   const int option = getopt_long(args->count, args->values, letters, options, NULL);
   const char *word = args->values[optind - 1];

   if (option == ':')
      usage_error(args, "%s needs a value", word);
   if (option != '?')
      return option;

   if (optopt == 'h' || !strcmp(word, "--help")) {
      fputs(args->command->help, stdout);
      exit(finish_printing(STATUS_DONE));
   }
   if (optopt > 0 && optopt < 128 && strncmp(word, "--", 2) != 0)
      usage_error(args, "there is no option -%c", optopt);
   usage_error(args, "there is no option %s", word);
}

uint64_t
parse_number(const struct arguments *args, const char *option, const char *text, uint64_t min,
             uint64_t max)
{
   char *end;
   errno = 0;
   const uint64_t value = strtoull(text, &end, 10);
   if (!isdigit((unsigned char)*text) || *end || errno || value < min || value > max)
      usage_error(args, "%s takes a number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", option,
                  min, max, text);
   return value;
}

unsigned
parse_name(const struct arguments *args, const char *option, const char *text,
           const char *const *names, size_t count)
{
   char known[512] = "";
   for (size_t i = 0; i < count; i++) {
      if (!strcasecmp(names[i], text))
         return i;

      const size_t length = strlen(known);
      snprintf(known + length, sizeof(known) - length, "%s%s",
               !i              ? ""
               : i + 1 < count ? ", "
                               : " or ",
               names[i]);
   }
   usage_error(args, "%s takes %s, not \"%s\"", option, known, text);
}

void
protect_input(const struct arguments *args, const char *input, const char *output)
{
   struct stat a, b;
   if (output && !stat(input, &a) && !stat(output, &b) && S_ISREG(a.st_mode) &&
       a.st_dev == b.st_dev && a.st_ino == b.st_ino)
      usage_error(args, "the output would replace the input, %s", input);
}

path_vec
remaining_paths(struct lf_context *ctx, const struct arguments *args)
{
   path_vec paths = {0};

   if (optind == args->count)
      usage_error(args, "name the shaders, or folders of them");
   for (int i = optind; i < args->count; i++)
      lf_push(ctx, &paths, args->values[i]);
   return paths;
}

struct choice
choose_structurizer(struct lf_context *ctx, const struct arguments *args, const char *name)
{
   if (!may_be_structurizer(name))
      usage_error(args,
                  "\"%s\" is no structurizer: expected mesa, levels, dispatch, source or the path "
                  "of a plugin",
                  name);
   return find_structurizer(ctx, name);
}

const char *
choose_gpu(const struct arguments *args, const char *name)
{
   return simulated_gpus[parse_name(args, "--gpu", name, simulated_gpus, num_simulated_gpus)];
}

int
finish_printing(int status)
{
   /* The errno of an earlier failure is long gone, so one more write asks for it again. */
   if (ferror(stdout))
      putchar('\n');

   const int error = fflush(stdout) ? errno : ferror(stdout) ? EIO : 0;
   if (!error)
      return status;
   fprintf(stderr, "leapfrog: cannot write to standard output: %s\n", strerror(error));
   return STATUS_FAILED;
}
