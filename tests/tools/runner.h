/* SPDX-License-Identifier: MIT */

#ifndef LF_TESTS_RUNNER_H
#define LF_TESTS_RUNNER_H

#include "resources.h"

struct runner {
   struct lf_context *ctx;
   const struct lf_device *device;
   VkCommandBuffer commands;
   struct lf_program program;
   LF_VEC(struct resource) resources;

   uint32_t count; /* of groups, vertices or rays */
   struct resource push, record, table, vertices, target, stream;
   uint32_t samples, views, constant;
};

void draw(const struct runner *r);
void trace(const struct runner *r);

#endif
