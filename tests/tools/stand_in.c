/* SPDX-License-Identifier: MIT */

/* With a second build of src/dxil_spv, this stands in for the real dxil-spirv. That build sees no
 * environment, so it translates what is forwarded to it, and only from the calls that reach it.
 */

#include <stdlib.h>

#include "dxil_spirv_c.h"

DXIL_SPV_API dxil_spv_result dxil_spv_create_converter_with_reflection(
   dxil_spv_parsed_blob blob, dxil_spv_parsed_blob reflection, dxil_spv_converter *converter);

dxil_spv_result
dxil_spv_create_converter_with_reflection(dxil_spv_parsed_blob blob,
                                          dxil_spv_parsed_blob reflection,
                                          dxil_spv_converter *converter)
{
   return dxil_spv_create_converter(blob, converter);
}

/* The build gives this another name. */
char *
getenv(const char *name)
{
   return NULL;
}
