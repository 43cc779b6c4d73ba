/* SPDX-License-Identifier: MIT */

/* The report is page/page.html with the saved run in it, which the page's scripts draw.
 *
 * Each side's details of an item are a block of their own, compressed, so that the
 * browser unpacks only those that are looked at.
 */

#include "lab/report/html.h"

#include <string.h>

#include "lab/io/base64.h"
#include "lab/io/output.h"
#include "lab/saved/saved.h"
#include "page.h"

#define MARKER "<!-- data -->"

/* No string in it can end the script. */
static void
put_json(void *out, const char *json)
{
   while (*json) {
      const size_t plain = strcspn(json, "<");
      put_output(out, (struct lf_bytes){(const uint8_t *)json, plain});
      for (json += plain; *json == '<'; json++)
         put_text(out, "\\u003c");
   }
}

void
write_html(const struct experiment *e, const comparison_vec *comparisons,
           const listing_vec *listings, const char *path)
{
   struct lf_context *ctx = lf_scratch_create(e->ctx), *scratch = lf_scratch_create(ctx);
   struct output_file *out = open_output(ctx, path);
   const char *marker = strstr(page, MARKER);

   put_output(out, (struct lf_bytes){(const uint8_t *)page, marker - page});
   put_text(out, "<script type=\"application/json\" id=\"run\">");
   save_run(e, comparisons, FOR_PAGE, put_json, out);
   put_text(out, "</script>\n");

   for (uint32_t i = 0; i < listings->count; i++) {
      const struct listing *listing = &listings->data[i];
      struct lf_text block = {scratch};

      lf_print(&block, "<script type=\"text/plain\" id=\"details-%u-%u\">", listing->item,
               listing->side);
      print_base64(&block, listing->bytes);
      lf_print(&block, "</script>\n");
      put_output(out, lf_text_bytes(&block));
      lf_scratch_free(scratch);
   }

   put_text(out, marker + strlen(MARKER));
   finish_output(out);
   lf_scratch_free(ctx);
}
