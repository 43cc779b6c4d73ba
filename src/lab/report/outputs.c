/* SPDX-License-Identifier: MIT */

#include "lab/report/outputs.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "lab/input/shader.h"
#include "lab/io/console.h"
#include "lab/io/output.h"
#include "lab/saved/saved.h"
#include "lab/store/database.h"

static void
check_writable(struct lf_context *ctx, const char *path)
{
   const char *slash = strrchr(path, '/');
   if (access(path, W_OK) &&
       access(slash ? lf_format(ctx, "%.*s/", (int)(slash - path), path) : ".", W_OK))
      lf_fail(ctx, LF_ERROR_IO, "cannot write %s: %s", path, strerror(errno));
}

enum output_kind {
   OUTPUT_JSON,
   OUTPUT_HTML,
   OUTPUT_CSV,
   NUM_OUTPUT_KINDS,
};

static const struct {
   const char *option, *name;
   const char *start, *mark; /* how such a file starts, and what follows soon after */
} kinds[NUM_OUTPUT_KINDS] = {
   [OUTPUT_JSON] = {"--json", "a saved run", "{", SAVED_RUN_FORMAT},
   [OUTPUT_HTML] = {"--html", "an HTML report", "<!doctype html>", "<title>Leapfrog"},
   [OUTPUT_CSV] = {"--csv", "a table of statistics", "Database,", "Pipeline hash"},
};

static bool
is_named_as_source(const char *path)
{
   static const char *const suffixes[] = {
      ".hlsl", ".hlsli", ".fx",    ".fxh",   ".usf",   ".ush",   ".shader", ".compute", ".cginc",
      ".glsl", ".vert",  ".tesc",  ".tese",  ".geom",  ".frag",  ".comp",   ".task",    ".mesh",
      ".rgen", ".rint",  ".rahit", ".rchit", ".rmiss", ".rcall", ".vs",     ".ps",      ".fs",
      ".vsh",  ".psh",   ".fsh",   ".slang", ".wgsl",  ".metal", ".spvasm", ".ll",      ".s",
   };

   for (size_t i = 0; i < LF_ARRAY_SIZE(suffixes); i++) {
      if (has_suffix(path, suffixes[i]))
         return true;
   }
   return false;
}

/* `ab --json *.dxil` takes the first shader for the output. */
static const char *
check_file(struct lf_context *ctx, const char *path, enum output_kind kind)
{
   struct stat status;
   if (!path || !strcmp(path, "-"))
      return NULL;
   if (!stat(path, &status) && S_ISDIR(status.st_mode))
      lf_fail(ctx, LF_ERROR_IO, "cannot write %s: it is a folder", path);
   check_writable(ctx, path);

   struct file_start buffer;
   const struct lf_bytes old = peek_at_file(path, &buffer);
   if (!old.size)
      return NULL;
   if (is_shader(old) || lf_is_archive(old))
      return lf_format(ctx, "the output would replace %s, which is a shader or an archive", path);

   const char *text = json_skip_blanks((const char *)old.data);
   const char *name = is_database(old)           ? "a store or another database"
                      : is_named_as_source(path) ? "named as a shader's source"
                                                 : NULL;
   for (enum output_kind k = 0; k < NUM_OUTPUT_KINDS; k++) {
      if (lf_has_prefix(text, kinds[k].start) && strstr(text, kinds[k].mark))
         name = k == kind ? NULL : kinds[k].name;
   }
   return name ? lf_format(ctx, "%s would replace %s, which is %s", kinds[kind].option, path, name)
               : NULL;
}

/* Neither need exist yet. */
static const char *
full_path(struct lf_context *ctx, const char *path)
{
   char *folder = lf_new(ctx, char, PATH_MAX);

   if (!realpath(dirname(lf_format(ctx, "%s", path)), folder))
      return path;
   return lf_format(ctx, "%s/%s", folder, basename(lf_format(ctx, "%s", path)));
}

static bool
are_one_path(struct lf_context *ctx, const char *a, const char *b)
{
   return a && b && !strcmp(full_path(ctx, a), full_path(ctx, b));
}

const char *
check_outputs(struct lf_context *ctx, const struct outputs *outputs)
{
   if (are_one_path(ctx, outputs->json, outputs->html))
      return "--json and --html name the same file";
   if (outputs->store && (!*outputs->store || !strcmp(outputs->store, "-")))
      return "--db takes the path of a file";
   if (are_one_path(ctx, outputs->store, outputs->json) ||
       are_one_path(ctx, outputs->store, outputs->html))
      return "--db names the same file as a report";
   if (outputs->csv) {
      make_folder(ctx, outputs->csv);
      check_writable(ctx, lf_format(ctx, "%s/", outputs->csv));
   }

   const char *slip = check_file(ctx, outputs->json, OUTPUT_JSON);
   return slip ? slip : check_file(ctx, outputs->html, OUTPUT_HTML);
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
   const char **paths[] = {&outputs->json, &outputs->html, &outputs->csv, &outputs->store};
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
