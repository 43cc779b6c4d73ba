/* SPDX-License-Identifier: MIT */

/* The progress bar, and Ctrl-C. */

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "cli/ab/ab.h"

#define BAR        "##############################"
#define BAR_LENGTH ((int)sizeof(BAR) - 1)

volatile sig_atomic_t is_interrupted;

static void
interrupt(int signal_number)
{
   is_interrupted = true;
}

/* A second signal ends the program as usual. */
void
catch_interruption(void)
{
   const struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
   sigaction(SIGINT, &action, NULL);
   sigaction(SIGTERM, &action, NULL);
}

static double
now(void)
{
   struct timespec time;
   clock_gettime(CLOCK_MONOTONIC, &time);
   return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

struct progress
start_progress(const char *label, uint32_t total)
{
   return (struct progress){label, 0, total, now()};
}

void
show_progress(struct progress *p)
{
   if (!p->total || !isatty(STDERR_FILENO) || now() - p->shown < 0.1)
      return;

   const unsigned seconds = (unsigned)((p->shown = now()) - p->start);
   fprintf(stderr, "\r%s [%-*.*s] %u of %u, %u:%02u\033[K", p->label, BAR_LENGTH,
           (int)((uint64_t)BAR_LENGTH * p->done / p->total), BAR, p->done, p->total, seconds / 60,
           seconds % 60);
}

void
end_progress(void)
{
   if (isatty(STDERR_FILENO))
      fputs("\r\033[K", stderr);
}
