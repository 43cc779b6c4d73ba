/* SPDX-License-Identifier: MIT */

/* What a command is, and how it reads its arguments. */

#ifndef LF_CLI_ARGUMENTS_H
#define LF_CLI_ARGUMENTS_H

#include <getopt.h>

#include "lab/driver/driver.h"
#include "lab/io/files.h"

enum {
   STATUS_DONE,
   STATUS_FAILED,
   STATUS_USAGE,
};

/* A command's arguments, from its own name on. */
struct arguments {
   int count;
   char **values;
   const struct command *command;
};

struct command {
   const char *name;
   const char *summary; /* NULL for a command that only the program itself runs */
   const char *help;

   /* An error that it does not catch is printed, and is STATUS_FAILED. */
   int (*run)(struct lf_context *ctx, const struct arguments *args);
};

/* getopt_long(), which also answers --help and ends the program on a wrong option. */
int next_option(const struct arguments *args, const char *letters, const struct option *options);

_Noreturn void usage_error(const struct arguments *args, const char *format, ...) LF_PRINTF(2, 3);

uint64_t parse_number(const struct arguments *args, const char *option, const char *text,
                      uint64_t min, uint64_t max);

/* Returns which of the names it is. */
unsigned parse_name(const struct arguments *args, const char *option, const char *text,
                    const char *const *names, size_t count);

/* It is a usage error if the two are one file. `output` may be NULL. */
void protect_input(const struct arguments *args, const char *input, const char *output);

/* The arguments after the options. It is a usage error if there are none. */
path_vec remaining_paths(struct lf_context *ctx, const struct arguments *args);

/* A name that is none is a usage error, and a plugin that does not load a failure. */
struct choice choose_structurizer(struct lf_context *ctx, const struct arguments *args,
                                  const char *name);

/* Returns the name, if the shim can simulate that chip. */
const char *choose_gpu(const struct arguments *args, const char *name);

/* Returns `status`, unless what was printed could not be written. */
int finish_printing(int status);

#endif
