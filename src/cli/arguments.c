/* SPDX-License-Identifier: MIT */

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"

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
