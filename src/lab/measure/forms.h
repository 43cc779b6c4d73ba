/* SPDX-License-Identifier: MIT */

/* Which of an item's files a side measures, and reading that file for a worker. */

#ifndef LF_LAB_MEASURE_FORMS_H
#define LF_LAB_MEASURE_FORMS_H

#include "lab/compiler/compiler.h"
#include "lab/experiment/experiment.h"
#include "lab/input/dumps.h"

/* The form of the bytecode that a dump's module was made of. It lasts as long as `lasting`. */
struct form make_dumped_form(struct lf_context *lasting, struct lf_context *ctx,
                             const char *module_path, const struct dump_role *role);

/* Has each of the side's results say which file it is of, where an item has several. */
void assign_forms(struct experiment *e, uint32_t side);

/* Says how many shaders of a dump the sides translate without their root signatures. */
void tell_of_default_bindings(const struct experiment *e);

struct subject read_form(struct lf_context *ctx, const struct item *item, const struct form *form);

#endif
