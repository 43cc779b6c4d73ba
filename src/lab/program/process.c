/* SPDX-License-Identifier: MIT */

#include "lab/program/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "lab/measure/progress.h"

#define NOT_STARTED 127
#define TAIL_SIZE   2048
#define TAIL_LINES  5

/* How often it looks whether the program has ended. */
#define PAUSE_NANOSECONDS 10000000

static double
now(void)
{
   struct timespec time;

   clock_gettime(CLOCK_MONOTONIC, &time);
   return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static _Noreturn void
become(char *const *command, int log, void (*prepare)(struct lf_context *ctx, void *data),
       void *data)
{
   struct lf_error error;

   setpgid(0, 0);
   dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
   dup2(log, STDOUT_FILENO);
   dup2(log, STDERR_FILENO);
   signal(SIGPIPE, SIG_DFL);
   if (lf_try(&error, prepare, data)) {
      execvp(command[0], command);
      snprintf(error.message, sizeof(error.message), "cannot run %s: %s", command[0],
               strerror(errno));
   }
   fprintf(stderr, "%s\n", error.message);
   _exit(NOT_STARTED);
}

static const char *
read_tail(struct lf_context *ctx, int log)
{
   char *text = lf_new(ctx, char, TAIL_SIZE + 1);
   ssize_t end = pread(log, text, TAIL_SIZE, LF_MAX(lseek(log, 0, SEEK_END) - TAIL_SIZE, 0)), start;

   while (end > 0 && text[end - 1] == '\n')
      text[--end] = '\0';
   for (unsigned lines = (start = LF_MAX(end, 0), 0); start > 0; start--) {
      if (text[start - 1] == '\n' && ++lines == TAIL_LINES)
         break;
      if (text[start - 1] != '\n' && (unsigned char)text[start - 1] < ' ')
         text[start - 1] = ' ';
   }
   return text + start;
}

static void
close_log(void *log)
{
   close(*(int *)log);
}

struct ending
run_program(struct lf_context *ctx, char *const *command, unsigned seconds,
            void (*prepare)(struct lf_context *ctx, void *data), void *data)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   int log = memfd_create("program", MFD_CLOEXEC), status = 0;
   const double start = now();
   struct ending ending = {0};

   signal(SIGCHLD, SIG_DFL);
   fflush(NULL);
   const pid_t pid = log < 0 ? -1 : fork();
   if (!pid)
      become(command, log, prepare, data);
   if (log >= 0)
      lf_defer(scratch, close_log, lf_copy(scratch, &log, sizeof(log)));
   if (pid < 0)
      lf_fail(ctx, LF_ERROR_IO, "cannot run %s: %s", command[0], strerror(errno));

   setpgid(pid, pid);
   while (waitpid(pid, &status, WNOHANG) == 0) {
      ending.has_hung |= now() - start > seconds;
      if (ending.has_hung || is_interrupted)
         kill(-pid, SIGKILL);
      nanosleep(&(struct timespec){0, PAUSE_NANOSECONDS}, NULL);
   }

   ending.seconds = now() - start;
   ending.output = read_tail(ctx, log);
   if (ending.has_hung)
      ending.failure =
         lf_format(ctx, "hung: it was still running after %u s, which is the --timeout", seconds);
   else if (WIFSIGNALED(status))
      ending.failure = lf_format(ctx, "crashed: %s", strsignal(WTERMSIG(status)));
   else if (WEXITSTATUS(status))
      ending.failure = lf_format(ctx, "exited with status %d", WEXITSTATUS(status));
   lf_scratch_free(scratch);
   return ending;
}
