/* SPDX-License-Identifier: MIT */

/* A worker is a process that answers requests. If it crashes, that is the answer. */

#ifndef LF_LAB_DRIVER_WORKER_H
#define LF_LAB_DRIVER_WORKER_H

#include <sys/types.h>

#include "base/bytes.h"

/* Runs in the worker, with a context that lasts for one request. */
typedef struct lf_bytes (*worker_handler)(struct lf_context *ctx, struct lf_bytes request,
                                          void *data);

struct worker {
   const char *name; /* of what may crash, for messages */
   pid_t pid;        /* 0 if it is not running */
   int socket;
   int log;            /* what it prints */
   unsigned seconds;   /* that it has for a request, or 0 for no limit */
   unsigned mebibytes; /* of data that it may have, or 0 for no limit */
};

/* Forks a worker, in which `run` must call worker_serve() or exec a program that does. */
void worker_start(struct lf_context *ctx, struct worker *worker,
                  void (*run)(struct lf_context *ctx, void *data), void *data);

/* Calls `run` in a worker. If that fails, the failure is the worker's last answer. */
void worker_main(void (*run)(struct lf_context *ctx, void *data), void *data);

/* Returns when no more requests come. */
void worker_serve(worker_handler handler, void *data);

void worker_send(struct worker *worker, struct lf_bytes request);

/* Waits for the answer. Fails as the handler did, or with the cause of the crash. */
struct lf_bytes worker_receive(struct lf_context *ctx, struct worker *worker);

/* Whether a failure's message says that time or memory ran out, as it may not in another run. */
bool tells_of_exhaustion(const char *message);

/* Whether it says that a signal from outside ended the worker. */
bool tells_of_killing(const char *message);

/* Does nothing if it is not running. */
void worker_stop(struct worker *worker);

/* A worker that is stopped with the context. */
struct worker *worker_create(struct lf_context *ctx, const char *name, unsigned seconds);

/* One empty request, in a worker of its own. `seconds` may be 0. */
struct lf_bytes run_isolated(struct lf_context *ctx, const char *name, unsigned seconds,
                             worker_handler handler, void *data);

#endif
