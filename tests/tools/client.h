/* SPDX-License-Identifier: MIT */

/* What the programs share that use the library as any caller would. */

#ifndef LF_TESTS_CLIENT_H
#define LF_TESTS_CLIENT_H

#include <leapfrog/leapfrog.h>
#include <stdio.h>
#include <stdlib.h>

_Noreturn void fail(int line, const char *condition);

#define check(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))

/* The caller frees its data. */
struct lf_blob load(const char *path);

bool is_same_shader(const struct lf_shader *a, const struct lf_shader *b);

/* For the programs of rdna/compiled. */
extern const struct lf_rdna2_options two_buffers;

/* Between them, these calls use every function and every front end. */
#define NUM_CALLS 15

struct inputs {
   struct lf_blob files[NUM_CALLS];
};

/* From the tests' folder. */
struct inputs load_inputs(void);
void free_inputs(const struct inputs *inputs);

/* Returns a hash of the result, which it frees, or 0 if the call failed. */
uint64_t make_call(const struct inputs *inputs, unsigned index, struct lf_error *error);

#endif
