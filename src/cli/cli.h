/* SPDX-License-Identifier: MIT */

#ifndef LF_CLI_CLI_H
#define LF_CLI_CLI_H

#include <getopt.h>
#include <stdio.h>

#include "base/file.h"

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

extern const struct command ab_command, compile_command, exec_command, fuzz_command, info_command,
   pipeline_command, reduce_command, run_command, radv_worker_command;

/* getopt_long(), which also answers --help and ends the program on a wrong option. */
int next_option(const struct arguments *args, const char *letters, const struct option *options);

_Noreturn void usage_error(const struct arguments *args, const char *format, ...) LF_PRINTF(2, 3);

uint64_t parse_number(const struct arguments *args, const char *option, const char *text,
                      uint64_t min, uint64_t max);

/* Returns which of the names it is. */
unsigned parse_name(const struct arguments *args, const char *option, const char *text,
                    const char *const *names, size_t count);

/* Returns `status`, unless what was printed could not be written. */
int finish_printing(int status);

/* Until it is called with NULL, an error that ends the command is about this file. */
void blame(const char *path);

enum colour {
   PLAIN = 0,
   BOLD = 1,
   RED = 31,
   GREEN = 32,
};

/* Does nothing unless the stream is a terminal that wants colour. */
void set_colour(FILE *stream, enum colour colour);

/* Prints "subject: message". */
void report_error(const char *subject, const char *message);

/* It is a usage error if the two are one file. `output` may be NULL. */
void protect_input(const struct arguments *args, const char *input, const char *output);

/* It may be there already. */
void make_folder(struct lf_context *ctx, const char *path);

/* The file appears whole or not at all. "-" is standard output. */
void write_output(struct lf_context *ctx, const char *path, struct lf_bytes bytes);

#endif
