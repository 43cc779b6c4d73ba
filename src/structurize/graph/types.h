/* SPDX-License-Identifier: MIT */

/* Graphs and the ops of a plan are public here. In NIR, which has no plugins, patches/levels
 * declares them in a header of this name.
 */

#ifndef LF_STRUCTURIZE_GRAPH_TYPES_H
#define LF_STRUCTURIZE_GRAPH_TYPES_H

#include "leapfrog/plugin.h"

#endif
