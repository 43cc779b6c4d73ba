/* SPDX-License-Identifier: MIT */

/* Calls of dx.op functions: each is checked against its row of the tables in ops/, and lowered. */

#ifndef LF_DXIL_LOWER_OPERATION_H
#define LF_DXIL_LOWER_OPERATION_H

#include "dxil/ops/call.h"

bool lf_is_operation(const struct lf_ir_module *ir, const struct lf_ir_instruction *call);

/* Lowers the current instruction, and sets its entry of `used_names`, which is by opcode. */
void lf_lower_operation(struct lf_lowering *l, const char **used_names);

/* An lf_call_classifier, whose data is the lowering. */
enum lf_call_kind lf_classify_call(void *data, const struct lf_ir_instruction *call);
bool lf_may_have_waves(const struct lf_ir_module *ir, const struct lf_dxil_program *program);

#endif
