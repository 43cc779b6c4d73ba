/* SPDX-License-Identifier: MIT */

/* With RADV_DEBUG=nirdebuginfo, RADV carries source lines through NIR into ACO. That hinders ACO's
 * scheduling, so the listings to show come from a plain compile, and a second one traces them. It
 * gets a shader in which each block's source line is its number. ACO's IR then has a comment for
 * each NIR instruction, in their order, and its blocks are the ISA's labels:
 *
 *    NIR                   ACO's IR, traced             ISA
 *
 *    block b3:             BB5                          BB5:
 *    %7 = fmul %5, %6         // 0x4f0 block:13:1          v_fma_f32 v1, v1, v2, v3
 *                             %20 = v_mul_f32 %18, %19
 *    %9 = fadd %7, %8         // 0x52c block:15:1
 *                             %22 = v_add_f32 %20, %21
 *
 * So the fmul is from block 12 of function 0, the fadd from block 14, and BB5 from both. An
 * executable gets no origins unless both compiles made the same NIR of it.
 */

#include "lab/compiler/origins.h"

#include <stdlib.h>

#include "base/text.h"
#include "lab/vulkan/statistics.h"
#include "spirv/emit/builder.h"

#define FILE_NAME  "block"
#define BOUND_WORD 3

const struct lf_device *
open_tracing_device(struct lf_context *ctx, struct lf_device_choice choice)
{
   const char *flags = getenv("RADV_DEBUG"), *usual = lf_format(ctx, "%s", flags ? flags : "");

   setenv("RADV_DEBUG", lf_format(ctx, "nirdebuginfo,%s", usual), true);
   const struct lf_device *device = lf_device_open(ctx, choice);
   setenv("RADV_DEBUG", usual, true);
   return device;
}

static const uint32_t *
find_debug_section(const struct lf_spv_module *module)
{
   const uint32_t *start = module->globals;

   lf_spv_foreach(instruction, module->words + LF_SPV_HEADER_WORDS, module->globals) {
      const SpvOp op = lf_spv_op(instruction);
      if (op == SpvOpEntryPoint || op == SpvOpExecutionMode || op == SpvOpExecutionModeId)
         start = instruction + lf_spv_length(instruction);
   }
   return start;
}

/* Lines and columns count from 1, as NIR takes 0 for unknown. */
static void
mark_function(struct lf_context *ctx, const struct lf_spv_function *function, uint32_t column,
              lf_u32_vec *out)
{
   const uint32_t file = function->module->bound;

   lf_spv_foreach(instruction, function->start, function->end) {
      if (!lf_spv_is_debug_info(function->module, instruction))
         lf_append(ctx, out, instruction, lf_spv_length(instruction));
      if (lf_spv_op(instruction) == SpvOpLabel) {
         const uint32_t block = function->block_of[instruction[1]];
         const uint32_t line = column && block != LF_SPV_DROPPED ? block + 1 : 0;
         lf_spv_write(ctx, out, SpvOpLine, (uint32_t[]){file, line, column}, 3);
      }
   }
}

struct lf_spv_module
mark_blocks(struct lf_context *ctx, const struct lf_spv_module *module, uint32_t *num_functions)
{
   const lf_spv_function_vec functions = lf_spv_read_functions(ctx, module);
   const uint32_t *rest = find_debug_section(module);
   lf_u32_vec out = {0};

   lf_append(ctx, &out, module->words, rest - module->words);
   out.data[BOUND_WORD]++;
   lf_spv_write(ctx, &out, SpvOpString, &module->bound, 1);
   lf_spv_extend_string(ctx, &out, rest - module->words, FILE_NAME);

   for (uint32_t i = 0; i < functions.count; i++) {
      const struct lf_spv_function *function = &functions.data[i];
      lf_append(ctx, &out, rest, function->start - rest);
      mark_function(ctx, function, has_branches(function) ? ++*num_functions : 0, &out);
      rest = function->end;
   }
   lf_append(ctx, &out, rest, module->end - rest);
   return lf_spv_parse(ctx, lf_spv_bytes(&out));
}

/* One executable's lines of a listing: those from `first` up to `end`. */
struct part {
   char **lines;
   uint32_t count, first, end;
};

static struct part
split_lines(struct lf_context *ctx, const char *text)
{
   LF_VEC(char *) lines = {0};
   for (char *rest = lf_copy(ctx, text, strlen(text) + 1); rest;)
      lf_push(ctx, &lines, strsep(&rest, "\n"));
   return (struct part){lines.data, lines.count};
}

static bool
next_part(struct part *part)
{
   part->first = part->end;
   if (part->first == part->count)
      return false;

   do
      part->end++;
   while (part->end < part->count && !lf_has_prefix(part->lines[part->end], LF_LISTING_HEADING));
   return true;
}

/* A statement of NIR: an instruction, a block's label, or a line of an if or a loop. */
struct statement {
   uint32_t line;
   const char *verb; /* up to the next space */
   bool is_instruction;
};

typedef LF_VEC(struct statement) statement_vec;

static bool
has_verb(const struct statement *statement, const char *verb)
{
   const size_t length = strcspn(verb, " ");
   return strcspn(statement->verb, " ") == length && !strncmp(statement->verb, verb, length);
}

static statement_vec
read_statements(struct lf_context *ctx, const struct part *nir)
{
   statement_vec statements = {0};
   bool is_in_body = false;

   for (uint32_t i = nir->first; i < nir->end; i++) {
      const char *line = nir->lines[i], *text = line + strspn(line, " ");
      if (text == line)
         is_in_body = *line ? lf_has_prefix(line, "impl ") : is_in_body;
      if (text == line || !is_in_body || lf_has_prefix(text, "//") || lf_has_prefix(text, "decl_"))
         continue;

      /* Only a value or a label says whether it is divergent. */
      text += lf_has_prefix(text, "con ") || lf_has_prefix(text, "div ") ? strlen("con ") : 0;
      const char *equals = *text >= '0' && *text <= '9' ? strstr(text, " = ") : NULL;
      struct statement statement = {i, equals ? equals + strlen(" = ") : text};

      statement.is_instruction = !has_verb(&statement, "block") && !has_verb(&statement, "if") &&
                                 !has_verb(&statement, "loop") && !has_verb(&statement, "}");
      lf_push(ctx, &statements, statement);
   }
   return statements;
}

static bool
are_alike(const statement_vec *a, const statement_vec *b)
{
   bool is_alike = a->count == b->count;
   for (uint32_t i = 0; i < a->count && is_alike; i++)
      is_alike = has_verb(&a->data[i], b->data[i].verb);
   return is_alike;
}

/* What is known of one NIR instruction. */
struct trace {
   uint32_t aco_block;
   uint32_t function, block; /* both are LF_NONE if unknown */
   uint32_t line;            /* in the NIR listing */
};

typedef LF_VEC(struct trace) trace_vec;

/* The number of a label that starts the line, or LF_NONE. */
static uint32_t
read_label(const char *line)
{
   return lf_has_prefix(line, "BB") ? strtoul(line + strlen("BB"), NULL, 10) : LF_NONE;
}

static trace_vec
read_traces(struct lf_context *ctx, const struct part *aco)
{
   trace_vec traces = {0};
   uint32_t aco_block = 0;

   for (uint32_t i = aco->first; i < aco->end; i++) {
      const char *line = aco->lines[i];
      if (read_label(line) != LF_NONE)
         aco_block = read_label(line);
      if (!lf_has_prefix(line, "\t// "))
         continue;

      char *place = strstr(line, " " FILE_NAME ":");
      const uint32_t row = place ? strtoul(strchr(place, ':') + 1, &place, 10) : 0;
      const uint32_t column = row && *place ? strtoul(place + 1, NULL, 10) : 0;
      lf_push(ctx, &traces, (struct trace){aco_block, column - 1, column ? row - 1 : LF_NONE});
   }
   return traces;
}

/* Gives each trace its line, and drops those that say nothing. A constant, an undef or a phi has
 * the source line of whatever was next to it when it was made.
 */
static bool
place_traces(const statement_vec *statements, trace_vec *traces)
{
   uint32_t seen = 0, kept = 0;

   for (uint32_t i = 0; i < statements->count; i++) {
      const struct statement *statement = &statements->data[i];
      if (!statement->is_instruction)
         continue;
      if (seen == traces->count)
         return false;

      struct trace trace = traces->data[seen++];
      trace.line = statement->line;
      if (trace.block != LF_NONE && !has_verb(statement, "load_const") &&
          !has_verb(statement, "undefined") && !has_verb(statement, "phi"))
         traces->data[kept++] = trace;
   }

   const bool is_complete = seen == traces->count;
   traces->count = kept;
   return is_complete;
}

static void
add_range(json_object *ranges, uint32_t first, uint32_t end, const struct trace *trace)
{
   json_object *range = json_add_array(ranges, NULL);
   json_add_number(range, NULL, first);
   json_add_number(range, NULL, end - first);
   json_add_number(range, NULL, trace->function);
   json_add_number(range, NULL, trace->block);
}

static void
add_nir_ranges(const trace_vec *traces, json_object *ranges)
{
   for (uint32_t i = 0, end = 0; i < traces->count; i = end) {
      const struct trace *first = &traces->data[i];
      while (end < traces->count && traces->data[end].line == first->line + end - i &&
             traces->data[end].function == first->function &&
             traces->data[end].block == first->block)
         end++;
      add_range(ranges, first->line, first->line + end - i, first);
   }
}

static int
compare_traces(const void *left, const void *right)
{
   const struct trace *a = left, *b = right;
   if (a->aco_block != b->aco_block)
      return a->aco_block < b->aco_block ? -1 : 1;
   if (a->function != b->function)
      return a->function < b->function ? -1 : 1;
   return (a->block > b->block) - (a->block < b->block);
}

static void
add_isa_ranges(struct lf_context *ctx, const struct part *isa, trace_vec *traces,
               json_object *ranges)
{
   qsort(traces->data, traces->count, sizeof(struct trace), compare_traces);

   /* ACO may lay its blocks out in another order, and add some after the last. */
   const uint32_t num_blocks = lf_top(traces).aco_block + 1;
   uint32_t *line_of = lf_new_unset(ctx, num_blocks);
   for (uint32_t i = isa->first; i < isa->end; i++) {
      if (read_label(isa->lines[i]) < num_blocks)
         line_of[read_label(isa->lines[i])] = i;
   }

   for (uint32_t i = 0; i < traces->count; i++) {
      const struct trace *trace = &traces->data[i];
      const uint32_t first = line_of[trace->aco_block];
      if (first == LF_NONE || (i && !compare_traces(trace - 1, trace)))
         continue;

      uint32_t end = first + 1;
      while (end < isa->end && isa->lines[end][0] == '\t')
         end++;
      add_range(ranges, first, end, trace);
   }
}

void
add_origins(struct lf_context *ctx, const struct listings *listings, json_object *details)
{
   json_object *origins = json_add_object(details, "origins");
   json_object *of_nir = json_add_array(origins, "nir"), *of_isa = json_add_array(origins, "isa");
   struct part nir = split_lines(ctx, listings->nir), isa = split_lines(ctx, listings->isa),
               traced_nir = split_lines(ctx, listings->traced_nir),
               aco = split_lines(ctx, listings->traced_aco);

   while (next_part(&nir) && next_part(&isa) && next_part(&traced_nir) && next_part(&aco)) {
      const statement_vec statements = read_statements(ctx, &nir),
                          traced_statements = read_statements(ctx, &traced_nir);
      trace_vec traces = read_traces(ctx, &aco);

      if (are_alike(&statements, &traced_statements) && place_traces(&statements, &traces) &&
          traces.count) {
         add_nir_ranges(&traces, of_nir);
         add_isa_ranges(ctx, &isa, &traces, of_isa);
      }
   }
}
