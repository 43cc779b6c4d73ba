/* SPDX-License-Identifier: MIT */

/* A fuzz target feeds bytes to one parser, and on through whatever takes its result.
 * A refusal is a pass. ci/fuzz runs them under libFuzzer.
 */

#ifndef LF_TESTS_FUZZERS_TARGET_H
#define LF_TESTS_FUZZERS_TARGET_H

#include "api/reflect.h"

/* Each target defines this. */
void fuzz(struct lf_context *ctx, struct lf_bytes bytes);

/* Reflects and structurizes a module. */
void use_module(struct lf_context *ctx, struct lf_bytes spirv, const struct lf_origin *origin);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
