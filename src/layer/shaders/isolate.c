/* SPDX-License-Identifier: MIT */

/* Mesa's pass and plugins may crash or hang, and must not take the program with them. So they run
 * in a fork of it, which leaves its answer in a file in memory.
 */

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "layer/shaders/hooks.h"

#define SECONDS 60

/* The module follows it. It is written last, because the program may reap the child itself. */
struct answer {
   bool is_whole;
   size_t size;
   struct lf_error error;
};

/* The program's handlers would take a crash for its own. */
static _Noreturn void
run_child(int file, struct lf_bytes code, const struct lf_options *options)
{
   struct answer answer = {true};
   sigset_t none;

   for (int number = 1; number < NSIG; number++)
      signal(number, SIG_DFL);
   sigemptyset(&none);
   sigprocmask(SIG_SETMASK, &none, NULL);
   prctl(PR_SET_DUMPABLE, 0);
   alarm(SECONDS);

   const struct lf_shader *shader = lf_structurize(code.data, code.size, options, &answer.error);
   answer.size = shader ? shader->size : 0;
   _exit((shader &&
          pwrite(file, shader->words, answer.size, sizeof(answer)) != (ssize_t)answer.size) ||
         pwrite(file, &answer, sizeof(answer), 0) < 0);
}

static void
close_file(void *file)
{
   close(*(int *)file);
}

struct lf_bytes
layer_structurize_apart(struct lf_context *ctx, struct lf_bytes code,
                        const struct lf_options *options, struct lf_error *error)
{
   int *file = lf_new(ctx, int, 1), status = 0;
   struct answer answer = {0};

   *file = memfd_create("leapfrog", MFD_CLOEXEC);
   if (*file >= 0)
      lf_defer(ctx, close_file, file);

   const pid_t child = *file < 0 ? -1 : fork();
   if (!child)
      run_child(*file, code, options);

   error->status = LF_ERROR_PLUGIN;
   if (child < 0) {
      snprintf(error->message, sizeof(error->message), "cannot start the plugin: %s",
               strerror(errno));
      return (struct lf_bytes){0};
   }
   while (waitpid(child, &status, 0) < 0 && errno == EINTR)
      ;

   if (pread(*file, &answer, sizeof(answer), 0) != sizeof(answer) || !answer.is_whole) {
      if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
         snprintf(error->message, sizeof(error->message), "the plugin took over %u s", SECONDS);
      else
         snprintf(error->message, sizeof(error->message), "the plugin crashed%s%s",
                  WIFSIGNALED(status) ? ": " : "",
                  WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "");
      return (struct lf_bytes){0};
   }

   uint8_t *words = lf_alloc(ctx, answer.size, 1);
   *error = answer.error;
   return answer.size && pread(*file, words, answer.size, sizeof(answer)) == (ssize_t)answer.size
             ? (struct lf_bytes){words, answer.size}
             : (struct lf_bytes){0};
}
