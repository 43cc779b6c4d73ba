/* SPDX-License-Identifier: MIT */

#include "lab/measure/inputs.h"

#include <inttypes.h>
#include <string.h>

#include "lab/fossil/set.h"
#include "lab/io/console.h"
#include "lab/measure/forms.h"
#include "lab/measure/pairing.h"
#include "lab/saved/saved.h"
#include "lab/store/store.h"

#define NUM_NAMED 5

struct reader {
   struct experiment *e;
   uint32_t num_inputs;
   path_vec passed_over; /* archives without pipelines */

   const struct input_file *file;
   bool is_fatal; /* a failure now is not only this file's, as when a saved run is half merged */
};

/* A saved run may know the item by another name, which is then the copy's. */
static void
take_form(struct item *item, struct form form)
{
   for (uint32_t i = 0; i < item->copies.count; i++) {
      if (!strcmp(item->copies.data[i], form.path))
         item->copies.data[i] = item->own.path;
   }
   item->own = form;
   item->is_live = true;
}

static void
add_paired(struct lf_context *ctx, struct reader *r, uint64_t tag, uint64_t hash, struct form form)
{
   struct experiment *e = r->e;
   struct item *item = find_item(e, tag, hash, NULL);

   if (!item || !item->forms) {
      item = find_item(e, tag, hash, form.path);
      take_form(item, (struct form){form.path, hash, form.size});
      item->forms = lf_new(e->ctx, struct form, r->num_inputs);
   }

   struct form *known = &item->forms[r->file->input];
   r->is_fatal = known->path && known->hash != form.hash;
   if (r->is_fatal)
      lf_unsupported(ctx, "it has the same name as %s, so it is not known which one pairs",
                     known->path);
   if (!known->path)
      *known = form;
}

/* A file that cannot be read is an item of every shard, so that none passes without it. */
static void
add_live(struct lf_context *ctx, struct reader *r, uint64_t tag, struct form form)
{
   struct experiment *e = r->e;
   const bool is_named = r->file->name && !tag;
   const uint64_t hash = is_named ? hash_bytes(lf_string_bytes(r->file->name)) : form.hash;

   e->inputs_hash += mix_hash(form.hash + tag);
   if (shard_of(hash, e->num_shards) != e->shard && (!form.error || is_named))
      return;
   if (r->file->name) {
      add_paired(ctx, r, tag, hash, form);
      return;
   }

   struct item *item = find_item(e, tag, hash, form.path);
   if (!item->is_live || (form.dumped && !item->own.dumped))
      take_form(item, form);
}

static void
add_archive(struct lf_context *ctx, struct reader *r)
{
   const char *path = r->file->path;
   const struct lf_archive archive = lf_archive_open(ctx, path);
   const uint32_t num_applications = lf_archive_count_applications(&archive);
   bool has_pipelines = false;

   for (uint32_t i = 0; i < archive.entries.count; i++) {
      const struct lf_fossil_entry *entry = &archive.entries.data[i];
      if (lf_fossil_is_pipeline(entry->tag)) {
         add_live(ctx, r, entry->tag, (struct form){path, entry->hash});
         has_pipelines = true;
      }
      r->e->archives_hash += mix_hash(entry->hash + entry->tag);
   }

   if (archive.entries.count)
      lf_print(&r->e->archives, "%s%c", path, '\0');
   if (!has_pipelines)
      lf_push(r->e->ctx, &r->passed_over, path);
   if (archive.is_blank)
      report_error(path, "warning: the archive has zeros for a header, as when a file is "
                         "allocated and never written");
   if (archive.num_damaged)
      report_error(
         path,
         lf_format(ctx,
                   "warning: %zu bytes are no whole entry and are left out, the first at byte %zu",
                   archive.num_damaged, archive.first_damaged));
   if (has_pipelines && num_applications > 1)
      report_error(path, lf_format(ctx,
                                   "warning: the archive records %u applications, and all its "
                                   "pipelines get the names and features of one",
                                   num_applications));
}

static void
refuse_as_input(struct lf_context *ctx, struct reader *r)
{
   r->is_fatal = r->file->name;
   if (r->is_fatal)
      lf_unsupported(ctx, "a saved run cannot be a side's input: name it with --baseline");
}

static void
read_file(struct lf_context *ctx, void *data)
{
   struct reader *r = data;
   const char *path = r->file->path;
   struct file_start buffer;
   const struct lf_bytes start = peek_at_file(path, &buffer);

   if (r->file->dump.bytecode) {
      add_live(ctx, r, 0, make_dumped_form(r->e->ctx, ctx, path, &r->file->dump));
      return;
   }

   if (lf_is_archive(start) || (has_suffix(path, ".foz") && lf_is_blank_archive(start))) {
      add_archive(ctx, r);
      return;
   }

   /* Fossilize and Mesa create a file before they have anything for it. */
   if (start.data && !start.size && has_suffix(path, ".foz")) {
      lf_push(r->e->ctx, &r->passed_over, path);
      return;
   }

   if (is_database(start)) {
      refuse_as_input(ctx, r);
      r->is_fatal = true;
      load_store(ctx, r->e, path, false);
      return;
   }

   const struct lf_bytes bytes = is_saved_run(start) ? start : read_input(ctx, path);
   if (is_saved_run(bytes)) {
      refuse_as_input(ctx, r);
      load_runs(ctx, r->e, start.data ? json_read_file(ctx, path) : json_read_bytes(ctx, bytes),
                false, &r->is_fatal);
      return;
   }

   add_live(ctx, r, 0,
            (struct form){path, hash_bytes(bytes), bytes.size,
                          start.data ? NULL : lf_copy(r->e->ctx, bytes.data, bytes.size)});
}

static bool
add_input(struct reader *r)
{
   const char *path = r->file->path;
   struct lf_error error;

   r->is_fatal = false;
   blame(path);
   if (lf_try(&error, read_file, r))
      return true;
   if (r->is_fatal || error.status == LF_ERROR_MEMORY)
      lf_fail(r->e->ctx, error.status, "%s", error.message);

   add_live(r->e->ctx, r, 0,
            (struct form){path, hash_bytes(lf_string_bytes(path)),
                          .error = keep_text(r->e, error.message)});
   return false;
}

static void
report_passed_over(struct lf_context *ctx, const path_vec *paths)
{
   struct lf_text line = {ctx};

   for (uint32_t i = 0; i < LF_MIN(paths->count, NUM_NAMED); i++)
      lf_print(&line, "%s%s", i ? ", " : "", paths->data[i]);
   if (paths->count > NUM_NAMED)
      lf_print(&line, " and %u more", paths->count - NUM_NAMED);
   report_error(lf_format(ctx, "%.*s", (int)line.chars.count, line.chars.data),
                paths->count == 1 ? "passed over, as the archive has no pipelines"
                                  : "passed over, as these archives have no pipelines");
}

/* A pipeline's code also depends on its application, which may be in another archive. */
static void
note_application(struct experiment *e, struct form *form, struct form *last)
{
   if (form->path && form->path != last->path) {
      struct lf_context *scratch = lf_scratch_create(e->ctx);
      struct lf_archive_set set =
         lf_archive_set_create(scratch, form->path, lf_text_bytes(&e->archives));
      const struct lf_fossil_entry *entry = lf_archive_set_application(&set);

      last->path = form->path;
      last->context =
         entry ? keep_text(e, lf_format(scratch, "application %016" PRIx64, entry->hash)) : NULL;
      lf_scratch_free(scratch);
   }
   form->context = last->context;
}

void
add_inputs(struct experiment *e, const path_vec *inputs, uint32_t num_inputs)
{
   struct reader r = {e, num_inputs};
   input_file_vec files = {0};
   struct form last = {0};

   e->lacks_input = !find_input_files(e->ctx, inputs, num_inputs, &files);
   for (uint32_t i = 0; i < files.count; i++) {
      r.file = &files.data[i];
      e->lacks_input |= !add_input(&r) && r.file->is_given;
   }
   blame(NULL);

   for (uint32_t k = 0; k < num_inputs; k++) {
      for (uint32_t i = 0; i < e->items.count; i++) {
         struct item *item = &e->items.data[i];
         if (item->tag && item->is_live)
            note_application(e, item->forms ? &item->forms[k] : &item->own, &last);
      }
   }

   if (r.passed_over.count)
      report_passed_over(e->ctx, &r.passed_over);
   e->lacks_input |= files.count && r.passed_over.count == files.count;
}

void
add_saved(struct experiment *e, const char *path, bool is_baseline)
{
   struct lf_context *ctx = lf_scratch_create(e->ctx);
   struct file_start buffer;
   const struct lf_bytes start = peek_at_file(path, &buffer);

   for (uint32_t i = 0; i < e->items.count && is_baseline; i++)
      e->items.data[i].is_outside_baseline = true;

   blame(path);
   if (is_database(start))
      load_store(ctx, e, path, is_baseline);
   else
      load_runs(ctx, e,
                start.data ? json_read_file(ctx, path)
                           : json_read_bytes(ctx, read_input(ctx, path)),
                is_baseline, &(bool){false});
   blame(NULL);
   lf_scratch_free(ctx);
}
