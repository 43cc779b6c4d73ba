/* SPDX-License-Identifier: MIT */

#include "lab/compiler/counts.h"

#include <stdlib.h>
#include <zlib.h>

#include "base/text.h"
#include "lab/compiler/measures.h"

/* How ACO's listing stands for more of the instruction above. */
#define REPEATED "\t(then repeated "

/* How it stands for a word that LLVM cannot disassemble. */
#define INVALID "(invalid instruction)"

static void
add(json_object *executable, uint32_t measure, uint64_t count)
{
   json_add_number(executable, known_measures[measure].name, (int64_t)count);
}

void
add_counts(const struct lf_sim_counts *counts, json_object *executable)
{
   static_assert(MEASURE_EXECUTED_VALU + LF_SIM_BRANCH == MEASURE_EXECUTED_BRANCHES,
                 "the measures are in the order of the kinds");

   add(executable, MEASURE_EXECUTED, lf_sim_total(counts));
   for (uint32_t kind = LF_SIM_VALU; kind <= LF_SIM_BRANCH; kind++)
      add(executable, MEASURE_EXECUTED_VALU + kind, counts->executed[kind]);
   add(executable, MEASURE_LANES_ACTIVE, counts->active_lanes);
   add(executable, MEASURE_LANES_ISSUED, counts->executed[LF_SIM_VALU] * counts->wave_size);
   add(executable, MEASURE_INSTRUCTIONS_REACHED, counts->num_reached);
   add(executable, MEASURE_INSTRUCTIONS_DECODED, counts->num_instructions);
}

const char *
checksum_outputs(struct lf_context *ctx, const struct lf_workload *workload,
                 const struct lf_bytes *resources)
{
   uLong sum = 0;

   for (uint32_t i = 0; i < workload->resources.count; i++) {
      if (workload->resources.data[i].is_writable)
         sum = crc32_z(sum, resources[i].data, resources[i].size);
   }
   return lf_format(ctx, "%08lx", sum);
}

/* An instruction's line ends in its words, as in "\ts_endpgm   ; bf810000". */
static uint32_t
count_words(const char *line, size_t length)
{
   const bool is_code = *line == '\t' || lf_has_prefix(line, INVALID);
   const char *encoding = is_code ? memrchr(line, ';', length) : NULL;
   return encoding ? (line + length - (encoding + 1)) / strlen(" 01234567") : 0;
}

json_object *
count_by_line(struct lf_context *ctx, const char *isa, const struct lf_sim_profile *profile)
{
   json_object *counts = json_own(ctx, json_object_new_array());
   uint32_t word = 0, last_size = 0;

   for (const char *line = isa; *line;) {
      const size_t length = strcspn(line, "\n");
      const uint32_t size = count_words(line, length);

      if (size && word < profile->num_words)
         json_add_number(counts, NULL, (int64_t)profile->executions[word]);
      else
         json_add_null(counts, NULL);

      if (lf_has_prefix(line, REPEATED))
         word += last_size * strtoul(line + strlen(REPEATED), NULL, 10);
      word += size;
      last_size = size;
      line += length + (line[length] == '\n');
   }
   return counts;
}
