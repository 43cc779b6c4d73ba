/* SPDX-License-Identifier: MIT */

#include "lab/program/process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "lab/measure/progress.h"

#define NOT_STARTED 127
#define TAIL_SIZE   2048
#define TAIL_LINES  5

/* For what a launcher has started to make its device. A daemon that is left costs each run this. */
#define GRACE_SECONDS 5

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
become(const struct launch *launch, int log)
{
   char *const *command = launch->command;
   struct lf_error error;

   setpgid(0, 0);
   dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
   dup2(log, STDOUT_FILENO);
   dup2(log, STDERR_FILENO);
   signal(SIGPIPE, SIG_DFL);
   if (lf_try(&error, launch->prepare, launch->data)) {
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

/* Orphans become children of this process, so in a few rounds this reaches all. */
static void
kill_children(void)
{
   char *word = NULL;
   size_t size;
   FILE *file = fopen("/proc/thread-self/children", "re");

   while (file && getdelim(&word, &size, ' ', file) > 0) {
      const long pid = strtol(word, NULL, 10);
      if (pid > 0)
         kill((pid_t)pid, SIGKILL);
   }
   free(word);
   if (file)
      fclose(file);
}

/* Returns the status of the first process. */
static int
await_all(struct lf_context *ctx, const struct launch *launch, pid_t first, struct ending *ending)
{
   const double start = now();
   double patience = INFINITY;
   int first_status = 0, status;

   for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) >= 0;) {
      if (pid == first) {
         first_status = status;
         patience = now() + GRACE_SECONDS;
      }
      if (pid)
         continue;

      const bool is_late = now() - start > launch->seconds;
      const bool has_work = patience == INFINITY || launch->is_busy(ctx, launch->data);
      if (!has_work && now() > patience)
         break;
      ending->has_hung |= is_late && has_work;
      if (ending->has_hung || is_interrupted) {
         kill(-first, SIGKILL);
         kill_children();
      }
      nanosleep(&(struct timespec){0, PAUSE_NANOSECONDS}, NULL);
   }
   ending->seconds = now() - start;
   return first_status;
}

struct ending
run_program(struct lf_context *ctx, const struct launch *launch)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   int log = memfd_create("program", MFD_CLOEXEC);
   struct ending ending = {0};

   signal(SIGCHLD, SIG_DFL);
   prctl(PR_SET_CHILD_SUBREAPER, 1);
   fflush(NULL);
   const pid_t pid = log < 0 ? -1 : fork();
   if (!pid)
      become(launch, log);
   if (log >= 0)
      lf_defer(scratch, close_log, lf_copy(scratch, &log, sizeof(log)));
   if (pid < 0)
      lf_fail(ctx, LF_ERROR_IO, "cannot run %s: %s", launch->command[0], strerror(errno));

   setpgid(pid, pid);
   const int status = await_all(ctx, launch, pid, &ending);
   ending.output = read_tail(ctx, log);
   if (ending.has_hung)
      ending.failure = lf_format(
         ctx, "hung: it was still running after %u s, which is the --timeout", launch->seconds);
   else if (WIFSIGNALED(status))
      ending.failure = lf_format(ctx, "crashed: %s", strsignal(WTERMSIG(status)));
   else if (WEXITSTATUS(status))
      ending.failure = lf_format(ctx, "exited with status %d", WEXITSTATUS(status));
   lf_scratch_free(scratch);
   return ending;
}
