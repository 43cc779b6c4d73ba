/* SPDX-License-Identifier: MIT */

#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "lab/io/console.h"

static const struct command *const commands[] = {
   &ab_command,   &compile_command, &exec_command,
   &run_command,  &info_command,    &pipeline_command,
   &fuzz_command, &reduce_command,  &compiler_worker_command,
};

static void
print_overview(FILE *out)
{
   fputs("Usage: leapfrog COMMAND [ARGUMENT...]\n       leapfrog --help | --version\n\n", out);
   for (size_t i = 0; i < LF_ARRAY_SIZE(commands); i++) {
      if (commands[i]->summary)
         fprintf(out, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
   }
   fputs("\n`leapfrog COMMAND --help` says more.\n", out);
}

struct invocation {
   struct arguments args;
   int status;
};

static void
invoke(struct lf_context *ctx, void *data)
{
   struct invocation *invocation = data;
   invocation->status = invocation->args.command->run(ctx, &invocation->args);
}

static void
do_nothing(int signal_number)
{
}

int
main(int argc, char **argv)
{
   const char *name = argc > 1 ? argv[1] : "";

   /* So that a message is one write, and those of several processes do not mix. */
   static char messages[BUFSIZ];
   setvbuf(stderr, messages, _IOLBF, sizeof(messages));

   /* A failed write is an error like any other. Unlike SIG_IGN, a handler is not
    * passed on to the programs that we start.
    */
   const struct sigaction ignore = {.sa_handler = do_nothing};
   sigaction(SIGPIPE, &ignore, NULL);
   sigaction(SIGXFSZ, &ignore, NULL);

   for (size_t i = 0; i < LF_ARRAY_SIZE(commands); i++) {
      if (strcmp(commands[i]->name, name) != 0)
         continue;

      struct invocation invocation = {{argc - 1, argv + 1, commands[i]}, STATUS_DONE};
      struct lf_error error;
      if (lf_try(&error, invoke, &invocation))
         return finish_printing(invocation.status);
      report_fatal_error(error.message);
      return STATUS_FAILED;
   }

   if (!strcmp(name, "--version")) {
      puts("leapfrog " LF_VERSION);
      return finish_printing(STATUS_DONE);
   }
   if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help")) {
      print_overview(stdout);
      return finish_printing(STATUS_DONE);
   }

   if (*name)
      fprintf(stderr, "leapfrog: there is no command \"%s\"\n", name);
   print_overview(stderr);
   return STATUS_USAGE;
}
