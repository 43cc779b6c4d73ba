/* SPDX-License-Identifier: MIT */

#include "lab/driver/builder.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

const char *
beside_program(struct lf_context *ctx, const char *path)
{
   char *own = lf_new(ctx, char, PATH_MAX);

   if (!realpath("/proc/self/exe", own))
      lf_fail(ctx, LF_ERROR_IO, "cannot find this program's folder: %s", strerror(errno));
   return lf_format(ctx, "%s/%s", dirname(own), path);
}

/* Returns the first line of the command's standard output, or NULL if the command fails. */
static const char *
run_builder(struct lf_context *ctx, const char *const *words)
{
   char *line = lf_new(ctx, char, PATH_MAX + 1);
   posix_spawn_file_actions_t actions;
   pid_t pid;
   int status;

   const int output = memfd_create("builder", MFD_CLOEXEC);
   if (output < 0)
      lf_fail(ctx, LF_ERROR_IO, "cannot run %s: %s", words[0], strerror(errno));

   signal(SIGCHLD, SIG_DFL);
   posix_spawn_file_actions_init(&actions);
   int error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
   if (!error)
      error = posix_spawn(&pid, words[0], &actions, NULL, (char *const *)words, environ);
   posix_spawn_file_actions_destroy(&actions);

   const bool has_succeeded =
      !error && waitpid(pid, &status, 0) == pid && !status && pread(output, line, PATH_MAX, 0) >= 0;
   close(output);
   if (error)
      lf_fail(ctx, LF_ERROR_DRIVER, "cannot run %s: %s", words[0], strerror(error));
   return has_succeeded ? strsep(&line, "\n") : NULL;
}

void
build_driver(struct lf_context *ctx, const char *name, bool is_32_bit)
{
   const char *words[] = {getenv("LEAPFROG_DRIVER_BUILDER"), name, is_32_bit ? "--32" : NULL, NULL};

   if (words[0] && *words[0] && !run_builder(ctx, words))
      lf_fail(ctx, LF_ERROR_DRIVER, "this needs %s%s, which could not be built",
              is_32_bit ? "the 32-bit " : "", name);
}

/* The program's build folder has a link to the script, and an installation has a copy. */
static const char *
find_tree_builder(struct lf_context *ctx)
{
   const char *given = getenv("LEAPFROG_TREE_BUILDER");
   if (given && *given)
      return given;

   const char *link = beside_program(ctx, "leapfrog-build-tree");
   return access(link, F_OK) ? beside_program(ctx, LF_DATA_DIR "/setup/build-tree") : link;
}

const char *
build_tree(struct lf_context *ctx, const char *tree, const char *name, bool needs_patches)
{
   const char *words[] = {find_tree_builder(ctx), tree, name, needs_patches ? "patched" : "plain",
                          NULL};
   const char *folder = run_builder(ctx, words);

   if (!folder || !*folder)
      lf_fail(ctx, LF_ERROR_DRIVER, "%s could not be built from %s", name, tree);
   return folder;
}
