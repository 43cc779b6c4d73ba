/* SPDX-License-Identifier: MIT */

#ifndef LF_DXIL_INTERFACE_STREAM_OUTPUT_H
#define LF_DXIL_INTERFACE_STREAM_OUTPUT_H

#include "dxil/interface/signatures.h"

/* Asks the layer about each row of the outputs, which must have been declared. */
void lf_declare_stream_output(struct lf_lowering *l);

#endif
