/* SPDX-License-Identifier: MIT */

/* A worker has its socket as standard input, and a file in memory as standard
 * output and error. Each message is a header and that many bytes.
 */

#include "lab/driver/worker.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_LOG_READ 65536
#define LAST_ANSWER  (1u << 31)

struct header {
   uint32_t detail; /* a request's seconds, or an answer's lf_status and LAST_ANSWER */
   uint32_t size;
};

static bool
send_all(int socket, const void *data, size_t size)
{
   for (ssize_t count; size; data = (const char *)data + count, size -= count) {
      count = send(socket, data, size, MSG_NOSIGNAL);
      if (count < 0)
         return false;
   }
   return true;
}

static bool
receive_all(int socket, void *data, size_t size)
{
   for (ssize_t count; size; data = (char *)data + count, size -= count) {
      count = recv(socket, data, size, 0);
      if (count <= 0)
         return false;
   }
   return true;
}

/* A peer that has gone shows when its answer is awaited. */
static void
send_message(int socket, uint32_t detail, struct lf_bytes bytes)
{
   const struct header header = {detail, bytes.size};
   if (send_all(socket, &header, sizeof(header)))
      send_all(socket, bytes.data, bytes.size);
}

static bool
receive_message(struct lf_context *ctx, int socket, uint32_t *detail, struct lf_bytes *bytes)
{
   struct header header;
   if (!receive_all(socket, &header, sizeof(header)))
      return false;

   uint8_t *data = lf_new(ctx, uint8_t, (size_t)header.size + 1);
   *detail = header.detail;
   *bytes = (struct lf_bytes){data, header.size};
   return receive_all(socket, data, header.size);
}

static void
send_error(const struct lf_error *error, bool is_last)
{
   send_message(STDIN_FILENO, error->status | (is_last ? LAST_ANSWER : 0),
                lf_string_bytes(error->message));
}

struct service {
   worker_handler handler;
   void *data;
   bool is_over;
};

static void
serve_one(struct lf_context *ctx, void *data)
{
   struct service *service = data;
   struct lf_bytes request;
   uint32_t seconds;

   alarm(0);
   service->is_over = !receive_message(ctx, STDIN_FILENO, &seconds, &request);
   if (!service->is_over) {
      alarm(seconds);
      send_message(STDIN_FILENO, LF_OK, service->handler(ctx, request, service->data));
   }
}

void
worker_serve(worker_handler handler, void *data)
{
   struct service service = {handler, data, false};
   while (!service.is_over) {
      struct lf_error error;
      if (lf_try(&error, serve_one, &service))
         continue;

      /* It may have read half of a request, and the driver may not recover. */
      service.is_over = error.status == LF_ERROR_MEMORY;
      send_error(&error, service.is_over);
   }
}

void
worker_main(void (*run)(struct lf_context *ctx, void *data), void *data)
{
   struct lf_error error;
   if (!lf_try(&error, run, data))
      send_error(&error, true);
}

static _Noreturn void
become_worker(const struct worker *worker, int socket,
              void (*run)(struct lf_context *ctx, void *data), void *data)
{
   prctl(PR_SET_PDEATHSIG, SIGKILL);
   signal(SIGINT, SIG_IGN);
   signal(SIGHUP, SIG_IGN);
   signal(SIGTERM, SIG_DFL);

   /* AddressSanitizer's shadow is beyond any limit. */
   if (worker->mebibytes && !LF_HAS_ASAN)
      setrlimit(RLIMIT_DATA,
                &(struct rlimit){(rlim_t)worker->mebibytes << 20, (rlim_t)worker->mebibytes << 20});
   setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
   dup2(socket, STDIN_FILENO);
   dup2(worker->log, STDOUT_FILENO);
   dup2(worker->log, STDERR_FILENO);

   worker_main(run, data);
   _exit(0);
}

void
worker_start(struct lf_context *ctx, struct worker *worker,
             void (*run)(struct lf_context *ctx, void *data), void *data)
{
   int sockets[2];
   worker->log = memfd_create("log", MFD_CLOEXEC);
   if (worker->log < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets))
      lf_fail(ctx, LF_ERROR_IO, "cannot start a worker: %s", strerror(errno));

   fflush(NULL);
   signal(SIGCHLD, SIG_DFL);
   const pid_t pid = fork();
   if (pid < 0)
      lf_fail(ctx, LF_ERROR_IO, "cannot start a worker: %s", strerror(errno));
   if (pid == 0) {
      close(sockets[0]);
      become_worker(worker, sockets[1], run, data);
   }

   close(sockets[1]);
   worker->pid = pid;
   worker->socket = sockets[0];
}

static void
run_service(struct lf_context *ctx, void *data)
{
   const struct service *service = data;
   worker_serve(service->handler, service->data);
}

void
worker_send(struct worker *worker, struct lf_bytes request)
{
   if (ftruncate(worker->log, 0) == 0)
      lseek(worker->log, 0, SEEK_SET);
   send_message(worker->socket, worker->seconds, request);
}

/* Returns the wait status. */
static int
reap(struct worker *worker, struct rusage *usage)
{
   int status = 0;
   wait4(worker->pid, &status, 0, usage);
   close(worker->socket);
   close(worker->log);
   worker->pid = 0;
   return status;
}

void
worker_stop(struct worker *worker)
{
   if (worker->pid) {
      kill(worker->pid, SIGKILL);
      reap(worker, NULL);
   }
}

/* The line of the log that best says what went wrong: the first of Mesa's
 * complaints, or else the last line.
 */
static const char *
find_cause(char *log)
{
   static const char *const complaints[] = {"MESA: error", "Assertion", "validation failed"};
   const char *cause = "";
   bool follows_heading = false;

   for (char *line; (line = strsep(&log, "\n"));) {
      line += strspn(line, " \t");
      if (!*line || strstr(line, "In file "))
         continue;
      if (follows_heading)
         return line;

      cause = line;
      follows_heading = strstr(line, "parsing FAILED") || strstr(line, "ACO ERROR");
      for (size_t i = 0; i < LF_ARRAY_SIZE(complaints); i++) {
         if (strstr(line, complaints[i]))
            return strstr(line, "src/") ? strstr(line, "src/") : line;
      }
   }
   return cause;
}

static _Noreturn void
report_death(struct lf_context *ctx, struct worker *worker)
{
   char *log = lf_new(ctx, char, MAX_LOG_READ + 1);
   const char *cause = pread(worker->log, log, MAX_LOG_READ, 0) > 0 ? find_cause(log) : "";
   const char *colon = *cause ? ": " : "";
   struct rusage usage = {0};
   const int status = reap(worker, &usage);

   /* A program that runs out seldom says so. One last allocation may be as large as all before. */
   if (worker->mebibytes && usage.ru_maxrss / 1024 > worker->mebibytes / 2)
      lf_fail(ctx, LF_ERROR_MEMORY, "%s died with %ld MiB in use, near its limit of %u%s%s",
              worker->name, usage.ru_maxrss / 1024, worker->mebibytes, colon, cause);
   if (!WIFSIGNALED(status))
      lf_fail(ctx, LF_ERROR_DRIVER, "%s exited with status %d%s%s", worker->name,
              WEXITSTATUS(status), colon, cause);
   if (WTERMSIG(status) == SIGKILL)
      lf_fail(ctx, LF_ERROR_MEMORY, "%s was killed, as happens when the machine is out of memory",
              worker->name);
   if (WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGQUIT)
      lf_fail(ctx, LF_ERROR_DRIVER, "%s was killed (%s)", worker->name,
              strsignal(WTERMSIG(status)));
   if (WTERMSIG(status) == SIGALRM)
      lf_fail(ctx, LF_ERROR_LIMIT, "%s took more than %u s", worker->name, worker->seconds);
   lf_fail(ctx, LF_ERROR_DRIVER, "%s crashed (%s)%s%s", worker->name, strsignal(WTERMSIG(status)),
           colon, cause);
}

struct lf_bytes
worker_receive(struct lf_context *ctx, struct worker *worker)
{
   struct lf_bytes answer;
   uint32_t status;

   if (!receive_message(ctx, worker->socket, &status, &answer))
      report_death(ctx, worker);
   if (status & LAST_ANSWER)
      worker_stop(worker);

   status &= ~LAST_ANSWER;
   if (status == LF_ERROR_MEMORY && worker->mebibytes)
      lf_fail(ctx, status, "%s (--memory allows %u MiB)", (const char *)answer.data,
              worker->mebibytes);
   if (status != LF_OK)
      lf_fail(ctx, status, "%s", (const char *)answer.data);
   return answer;
}

bool
tells_of_exhaustion(const char *message)
{
   return strstr(message, " took more than ") || strstr(message, "out of memory") ||
          strstr(message, "near its limit of ");
}

bool
tells_of_killing(const char *message)
{
   return strstr(message, " was killed");
}

static void
stop_deferred(void *worker)
{
   worker_stop(worker);
}

struct worker *
worker_create(struct lf_context *ctx, const char *name, unsigned seconds)
{
   struct worker *worker = lf_new(ctx, struct worker, 1);
   worker->name = name;
   worker->seconds = seconds;
   lf_defer(ctx, stop_deferred, worker);
   return worker;
}

struct lf_bytes
run_isolated(struct lf_context *ctx, const char *name, unsigned seconds, worker_handler handler,
             void *data)
{
   struct worker *worker = worker_create(ctx, name, seconds);
   worker_start(ctx, worker, run_service, &(struct service){handler, data, false});
   worker_send(worker, (struct lf_bytes){0});

   const struct lf_bytes answer = worker_receive(ctx, worker);
   worker_stop(worker);
   return answer;
}
