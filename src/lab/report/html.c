/* SPDX-License-Identifier: MIT */

/* The report is page/page.html with the saved run in it, which page/page.js draws.
 *
 * Each side's details of an item are a block of their own, compressed, so that the
 * browser unpacks only those that are looked at.
 */

#include "lab/report/html.h"

#include <string.h>

#include "lab/experiment/saved.h"
#include "lab/io/base64.h"
#include "lab/io/output.h"
#include "page.h"

#define MARKER "<!-- data -->"

/* No string in it can end the script. */
static void
print_json(struct lf_text *out, const char *json)
{
   while (*json) {
      const size_t plain = strcspn(json, "<");
      lf_print(out, "%.*s", (int)plain, json);
      json += plain;
      for (; *json == '<'; json++)
         lf_print(out, "\\u003c");
   }
}

void
write_html(const struct experiment *e, const comparison_vec *comparisons, const char *path)
{
   const char *marker = strstr(page, MARKER);
   struct lf_text out = {e->ctx};

   lf_print(&out, "%.*s", (int)(marker - page), page);
   lf_print(&out, "<script type=\"application/json\" id=\"run\">");
   print_json(&out, (const char *)json_text(e->ctx, save_run(e, comparisons), false).data);
   lf_print(&out, "</script>\n");

   for (uint32_t i = 0; i < e->items.count; i++) {
      for (uint32_t side = 0; side < e->sides.count; side++) {
         const struct outcome *outcome = good_outcome(&e->items.data[i], side);
         if (!outcome || !outcome->details.size)
            continue;
         lf_print(&out, "<script type=\"text/plain\" id=\"details-%u-%u\">", i, side);
         print_base64(&out, outcome->details);
         lf_print(&out, "</script>\n");
      }
   }

   lf_print(&out, "%s", marker + strlen(MARKER));
   write_output(e->ctx, path, lf_text_bytes(&out));
}
