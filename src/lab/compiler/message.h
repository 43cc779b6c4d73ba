/* SPDX-License-Identifier: MIT */

/* A simulation and its result as bytes, for the worker. Both ends are this program. */

#ifndef LF_LAB_COMPILER_MESSAGE_H
#define LF_LAB_COMPILER_MESSAGE_H

#include "lab/simulator/simulation.h"

struct lf_bytes pack_settings(struct lf_context *ctx, const struct simulation_settings *settings);
struct simulation_settings unpack_settings(struct lf_context *ctx, struct lf_bytes message);

struct lf_bytes pack_simulation(struct lf_context *ctx, const struct simulation *simulation);
struct simulation unpack_simulation(struct lf_context *ctx, struct lf_bytes message);

/* Only the counts and the resources make the trip. */
struct lf_bytes pack_simulated(struct lf_context *ctx, const struct simulation *simulation,
                               const struct simulated *result);
struct simulated unpack_simulated(struct lf_context *ctx, const struct simulation *simulation,
                                  struct lf_bytes message);

#endif
