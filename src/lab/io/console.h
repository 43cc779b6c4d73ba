/* SPDX-License-Identifier: MIT */

/* What the user is told on standard error, and colour. */

#ifndef LF_LAB_IO_CONSOLE_H
#define LF_LAB_IO_CONSOLE_H

#include <stdio.h>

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

/* Until it is called with NULL, an error that ends the command is about this file. */
void blame(const char *path);

/* Reports the error that ends the command, as one about the blamed file or else the program. */
void report_fatal_error(const char *message);

#endif
