/* SPDX-License-Identifier: MIT */

#include <ctype.h>
#include <string.h>

#include "lab/graphs/graphs.h"
#include "structurize/graph/limits.h"
#include "structurize/print.h"

#define MAGIC      "leapfrog-graph"
#define VERSION    1
#define MAX_NUMBER 4000000
#define MAX_EDGES  1000000

struct parser {
   struct lf_context *ctx;
   const uint8_t *at, *end;
   uint32_t line;
};

static bool
accept(struct parser *p, const char *text)
{
   const size_t length = strlen(text);
   if ((size_t)(p->end - p->at) < length || memcmp(p->at, text, length) != 0)
      return false;
   p->at += length;
   return true;
}

/* Skips blanks and a comment. Returns whether the line has more. */
static bool
line_has_more(struct parser *p)
{
   while (accept(p, " ") || accept(p, "\t") || accept(p, ",") || accept(p, "\xc2\xa0"))
      continue;
   if (accept(p, "#")) {
      while (p->at < p->end && *p->at != '\n' && *p->at != '\r')
         p->at++;
   }
   return p->at < p->end && *p->at != '\n' && *p->at != '\r';
}

/* Goes to the next line that has something. Returns false at the end. */
static bool
find_line(struct parser *p)
{
   while (!line_has_more(p)) {
      if (!accept(p, "\r\n") && !accept(p, "\n") && !accept(p, "\r"))
         return false;
      p->line++;
   }
   return true;
}

static bool
start(struct parser *p, struct lf_bytes bytes)
{
   p->at = bytes.data;
   p->end = bytes.data + bytes.size;
   p->line = 1;
   accept(p, "\xef\xbb\xbf");
   return find_line(p) && accept(p, MAGIC);
}

bool
lf_is_graph_text(struct lf_bytes bytes)
{
   struct parser p;
   return start(&p, bytes);
}

static _Noreturn void
expected(const struct parser *p, const char *what)
{
   int length = 0;
   while (p->at + length < p->end && length < 20 && !isspace(p->at[length]))
      length++;
   if (!length)
      lf_malformed(p->ctx, "line %u: expected %s at the end of the line", p->line, what);
   lf_malformed(p->ctx, "line %u: expected %s, not \"%.*s\"", p->line, what, length, p->at);
}

static uint32_t
parse_number(struct parser *p, const char *what)
{
   if (!line_has_more(p) || !isdigit(*p->at))
      expected(p, what);

   uint32_t value = 0;
   for (; p->at < p->end && isdigit(*p->at); p->at++) {
      value = value * 10 + (*p->at - '0');
      if (value > MAX_NUMBER)
         lf_fail(p->ctx, LF_ERROR_LIMIT, "line %u: numbers go up to %u", p->line, MAX_NUMBER);
   }
   return value;
}

static uint32_t
parse_flag(struct parser *p)
{
   for (uint32_t i = 0; i < LF_NUM_BLOCK_FLAGS; i++) {
      if (accept(p, lf_block_flag_names[i]))
         return 1u << i;
   }
   expected(p, "\"->\" or a flag such as \"convergent\"");
}

struct lf_graph
lf_parse_graph(struct lf_context *ctx, struct lf_bytes bytes)
{
   struct parser p = {.ctx = ctx};
   if (!start(&p, bytes))
      expected(&p, MAGIC);

   const uint32_t version = parse_number(&p, "the format's version");
   if (version != VERSION)
      lf_unsupported(ctx, "this is version %u of the graph format, and only version %u is known",
                     version, VERSION);
   if (line_has_more(&p))
      expected(&p, "the end of the line");

   struct lf_edge_list list = {0};
   lf_u32_vec block_named = {0}, lines = {0};
   while (find_line(&p)) {
      const uint32_t name = parse_number(&p, "a block's number");
      while (block_named.count <= name)
         lf_push(ctx, &block_named, LF_NONE);
      if (block_named.data[name] != LF_NONE)
         lf_malformed(ctx, "line %u: block %u already has a line", p.line, name);
      block_named.data[name] = list.flags.count;

      uint32_t flags = 0;
      while (line_has_more(&p) && !accept(&p, "->"))
         flags |= parse_flag(&p);
      while (line_has_more(&p)) {
         if (list.to.count == MAX_EDGES)
            lf_fail(ctx, LF_ERROR_LIMIT, "the graph has more than %u edges", MAX_EDGES);
         lf_add_edge(ctx, &list, list.flags.count, parse_number(&p, "a successor's number"));
      }
      lf_push(ctx, &list.flags, flags);
      lf_push(ctx, &lines, p.line);
      lf_check_num_blocks(ctx, lines.count);
   }

   if (!lines.count)
      lf_malformed(ctx, "the graph has no blocks");
   for (uint32_t i = 0; i < list.to.count; i++) {
      const uint32_t name = list.to.data[i];
      if (name >= block_named.count || block_named.data[name] == LF_NONE)
         lf_malformed(ctx, "line %u: block %u has no line of its own",
                      lines.data[list.from.data[i]], name);
      list.to.data[i] = block_named.data[name];
   }
   return lf_graph_from_edges(ctx, &list);
}

struct lf_bytes
lf_print_graph(struct lf_context *ctx, const struct lf_graph *graph)
{
   struct lf_text text = {.ctx = ctx};

   lf_print(&text, "%s %u\n", MAGIC, VERSION);
   for (uint32_t block = 0; block < graph->num_blocks; block++) {
      lf_print_block(&text, graph, block, 0);
      lf_print(&text, "\n");
   }
   return lf_text_bytes(&text);
}
