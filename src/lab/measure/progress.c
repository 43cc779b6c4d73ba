/* SPDX-License-Identifier: MIT */

#include "lab/measure/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define BAR          "########################"
#define BAR_LENGTH   ((int)sizeof(BAR) - 1)
#define ECHO_SECONDS 0.5

/* Until then the workers are starting, and the pace is not known. */
#define SETTLING_SECONDS 1

volatile sig_atomic_t is_interrupted;

static double
now(void)
{
   struct timespec time;
   clock_gettime(CLOCK_MONOTONIC, &time);
   return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* A second signal ends the program as usual, unless it is an echo: timeout(1) signals
 * the process and then its group.
 */
static void
interrupt(int signal_number)
{
   static double first;

   if (!is_interrupted) {
      first = now();
   } else if (now() - first > ECHO_SECONDS) {
      signal(signal_number, SIG_DFL);
      raise(signal_number);
   }
   is_interrupted = true;
}

void
catch_interruption(void)
{
   struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
   sigfillset(&action.sa_mask);
   sigaction(SIGINT, &action, NULL);
   sigaction(SIGTERM, &action, NULL);

   /* Under nohup(1) it stays ignored. */
   if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
      sigaction(SIGHUP, &action, NULL);
}

struct progress
start_progress(const char *label, uint32_t total)
{
   return (struct progress){label, 0, total, .start = now()};
}

void
advance_progress(struct progress *p, double effort)
{
   p->done++;
   p->effort += effort;
}

static void
print_duration(double time)
{
   const unsigned seconds = (unsigned)(time < 1e9 ? time : 1e9);
   if (seconds >= 3600)
      fprintf(stderr, "%u:%02u:%02u", seconds / 3600, seconds / 60 % 60, seconds % 60);
   else
      fprintf(stderr, "%u:%02u", seconds / 60, seconds % 60);
}

void
show_progress(struct progress *p)
{
   if (!p->total || !isatty(STDERR_FILENO) || now() - p->shown < 0.1)
      return;

   const double taken = (p->shown = now()) - p->start;
   fprintf(stderr, "\r%s [%-*.*s] %u of %u, ", p->label, BAR_LENGTH,
           (int)(BAR_LENGTH * p->effort / p->total_effort), BAR, p->done, p->total);
   print_duration(taken);
   if (p->effort && taken > SETTLING_SECONDS) {
      fputs(", ", stderr);
      print_duration(taken * (p->total_effort - p->effort) / p->effort + 0.5);
      fputs(" left", stderr);
   }
   fputs("\033[K", stderr);
   fflush(stderr);
}

void
end_progress(void)
{
   if (isatty(STDERR_FILENO))
      fputs("\r\033[K", stderr);
   fflush(stderr);
}
