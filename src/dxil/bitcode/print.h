/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_BITCODE_PRINT_H
#define LF_DXIL_BITCODE_PRINT_H

#include "base/text.h"
#include "dxil/bitcode/ir.h"

/* The module as the reader has it, in a notation like LLVM's. Blocks and instructions have the
 * numbers that errors give them. This reads every function's body.
 */
void lf_ir_print(struct lf_text *out, struct lf_ir_module *m);

#endif
