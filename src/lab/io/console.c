/* SPDX-License-Identifier: MIT */

#include "lab/io/console.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *blamed;

void
set_colour(FILE *stream, enum colour colour)
{
   const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");

   if (!(refusal && *refusal) && terminal && strcmp(terminal, "dumb") != 0 &&
       isatty(fileno(stream)))
      fprintf(stream, "\033[%dm", colour);
}

void
report_error(const char *subject, const char *message)
{
   set_colour(stderr, BOLD);
   for (; *subject; subject++)
      fputc(iscntrl((unsigned char)*subject) ? '?' : *subject, stderr);
   fputc(':', stderr);
   set_colour(stderr, PLAIN);
   fprintf(stderr, " %s\n", message);
}

void
blame(const char *path)
{
   blamed = path;
}

void
report_fatal_error(const char *message)
{
   report_error(blamed ? blamed : "leapfrog", message);
}
