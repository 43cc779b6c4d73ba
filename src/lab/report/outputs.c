/* SPDX-License-Identifier: MIT */

#include "lab/report/outputs.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lab/experiment/saved.h"
#include "lab/input/shader.h"
#include "lab/io/console.h"
#include "lab/io/output.h"

static void
check_writable(struct lf_context *ctx, const char *path)
{
   const char *slash = strrchr(path, '/');
   if (access(path, W_OK) &&
       access(slash ? lf_format(ctx, "%.*s/", (int)(slash - path), path) : ".", W_OK))
      lf_fail(ctx, LF_ERROR_IO, "cannot write %s: %s", path, strerror(errno));
}

/* `ab --json *.dxil` takes the first shader for the output. */
static const char *
check_file(struct lf_context *ctx, const char *path, bool is_html)
{
   struct stat status;
   if (!path || !strcmp(path, "-"))
      return NULL;
   if (!stat(path, &status) && S_ISDIR(status.st_mode))
      lf_fail(ctx, LF_ERROR_IO, "cannot write %s: it is a folder", path);
   check_writable(ctx, path);

   struct file_start buffer;
   const struct lf_bytes old = peek_at_file(path, &buffer);
   if (old.size && (is_shader(old) || lf_is_archive(old)))
      return lf_format(ctx, "the output would replace %s, which is a shader or an archive", path);
   if (old.size && is_html && is_saved_run(old) && strstr((const char *)old.data, SAVED_RUN_FORMAT))
      return lf_format(ctx, "--html would replace %s, which is a saved run", path);
   return NULL;
}

const char *
check_outputs(struct lf_context *ctx, const struct outputs *outputs)
{
   if (outputs->json && outputs->html && !strcmp(outputs->json, outputs->html))
      return "--json and --html name the same file";
   if (outputs->csv) {
      make_folder(ctx, outputs->csv);
      check_writable(ctx, lf_format(ctx, "%s/", outputs->csv));
   }

   const char *slip = check_file(ctx, outputs->json, false);
   return slip ? slip : check_file(ctx, outputs->html, true);
}

static bool
has_content(const char *path)
{
   struct stat status;
   return strcmp(path, "-") != 0 && strcmp(path, "/dev/stdout") != 0 && !stat(path, &status) &&
          S_ISREG(status.st_mode) && status.st_size;
}

static bool
has_tables(const char *path)
{
   DIR *folder = opendir(path);
   bool has_any = false;

   for (const struct dirent *entry; folder && !has_any && (entry = readdir(folder));)
      has_any = has_suffix(entry->d_name, ".csv");
   if (folder)
      closedir(folder);
   return has_any;
}

bool
spare_old_outputs(struct lf_context *ctx, struct outputs *outputs, const char *reason)
{
   const char **paths[] = {&outputs->json, &outputs->html, &outputs->csv};
   bool has_any = false;

   for (size_t i = 0; i < LF_ARRAY_SIZE(paths); i++) {
      if (*paths[i] && (paths[i] == &outputs->csv ? has_tables : has_content)(*paths[i])) {
         report_error(*paths[i], lf_format(ctx, "left as it was, since %s", reason));
         *paths[i] = NULL;
         has_any = true;
      }
   }
   return has_any;
}
