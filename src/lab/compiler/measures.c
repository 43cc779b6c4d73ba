/* SPDX-License-Identifier: MIT */

#include "lab/compiler/measures.h"

#include <string.h>

/* The order of RADV's is that of the released CSV columns. */
const struct measure known_measures[] = {
   [MEASURE_MAX_WAVES] = {"MaxWaves",
                          {"Subgroups per SIMD", "Max Waves Per Core"},
                          .is_more_better = true},
   [MEASURE_INSTRUCTIONS] = {"Instrs", {"Instructions", "Instruction Count"}, .is_of_aco = true},
   [MEASURE_CODE_SIZE] = {"CodeSize", {"Code size"}},
   {"SGPRs"},
   {"VGPRs"},
   {"SpillSGPRs", {"Spilled SGPRs"}},
   {"SpillVGPRs", {"Spilled VGPRs"}},
   {"LDS", {"LDS size"}},
   {"Scratch", {"Scratch size"}},
   {"Latency", .is_of_aco = true},
   {"InvThroughput", {"Inverse Throughput"}, .is_of_aco = true},
   {"VClause", {"VMEM Clause"}, .is_of_aco = true},
   {"SClause", {"SMEM Clause"}, .is_of_aco = true},
   {"Copies", .is_of_aco = true},
   {"Branches", .is_of_aco = true},
   {"PreSGPRs", {"Pre-Sched SGPRs"}, .is_of_aco = true},
   {"PreVGPRs", {"Pre-Sched VGPRs"}, .is_of_aco = true},
   {"VALU", .is_of_aco = true},
   {"SALU", .is_of_aco = true},
   {"VMEM", .is_of_aco = true},
   {"SMEM", .is_of_aco = true},
   {"VOPD", .is_of_aco = true},
   {"Inputs", {"Combined inputs"}},
   {"Outputs", {"Combined outputs"}},

   [MEASURE_SELECTORS] = {"Selectors", .is_of_item = true},
   [MEASURE_BYPASSES] = {"Bypasses", .is_of_item = true},
   [MEASURE_DEPTH] = {"Depth", .is_of_item = true},
   [MEASURE_STRUCTURIZE_TIME] = {"StructurizeTime", .is_of_item = true, .is_time = true},
   [MEASURE_COMPILE_TIME] = {"CompileTime", .is_of_item = true, .is_time = true},
   [MEASURE_GPU_TIME] = {"GPUTime", .is_of_item = true, .is_time = true},
   [MEASURE_GPU_MARGIN] = {"margin", .is_of_item = true, .is_hidden = true},

   [MEASURE_EXECUTED] = {"ExecutedInstrs"},
   [MEASURE_EXECUTED_VALU] = {"ExecutedVALU"},
   [MEASURE_EXECUTED_SALU] = {"ExecutedSALU"},
   [MEASURE_EXECUTED_VMEM] = {"ExecutedVMEM"},
   [MEASURE_EXECUTED_SMEM] = {"ExecutedSMEM"},
   [MEASURE_EXECUTED_LDS] = {"ExecutedLDS"},
   [MEASURE_EXECUTED_BRANCHES] = {"ExecutedBranches"},
   [MEASURE_ACTIVE_SHARE] = {"ActiveLanes", .is_more_better = true,
                             .ratio_of = {MEASURE_LANES_ACTIVE, MEASURE_LANES_ISSUED}},
   [MEASURE_REACHED_SHARE] = {"Reached", .is_more_better = true,
                              .ratio_of = {MEASURE_INSTRUCTIONS_REACHED,
                                           MEASURE_INSTRUCTIONS_DECODED}},
   [MEASURE_LANES_ACTIVE] = {"LanesActive", .is_hidden = true},
   [MEASURE_LANES_ISSUED] = {"LanesIssued", .is_hidden = true},
   [MEASURE_INSTRUCTIONS_REACHED] = {"InstrsReached", .is_hidden = true},
   [MEASURE_INSTRUCTIONS_DECODED] = {"InstrsDecoded", .is_hidden = true},

   [MEASURE_NIR_INSTRUCTIONS] = {"NIRInstrs"},
   [MEASURE_NIR_PHIS] = {"NIRPhis"},
   [MEASURE_NIR_IFS] = {"NIRIfs"},
   [MEASURE_NIR_LOOPS] = {"NIRLoops"},

   /* Turnip's. */
   {"NOPs", {"NOPs Count"}},
   {"MOVs", {"MOV Count"}},
   {"COVs", {"COV Count"}},
   {"Full", {"Registers used"}},
   {"Half", {"Half-registers used"}},
   {"Last-baryf", {"Last interpolation instruction"}},
   {"Last-helper", {"Last helper instruction"}},
   {"(ss)", {"Instructions with SS sync bit"}},
   {"(sy)", {"Instructions with SY sync bit"}},
   {"(ss)-stall", {"Estimated cycles stalled on SS"}},
   {"(sy)-stall", {"Estimated cycles stalled on SY"}},
   {"STPs", {"STP Count"}},
   {"LDPs", {"LDP Count"}},
   {"Preamble", {"Preamble Instruction Count"}},
   {"Constlen", {"Const file size"}},

   /* Those of Mesa's other drivers of which more is better. */
   {"Threads", {"Threads", "Thread Count"}, .is_more_better = true},
   {"Max dispatch width", .is_more_better = true},
   {"Max warps/SM", .is_more_better = true},
};
const uint32_t num_known_measures = LF_ARRAY_SIZE(known_measures);

const struct measure hash_measures[NUM_HASHES] = {
   [HASH_OF_CODE] = {"Hash"},
   [HASH_OF_PIPELINE] = {"DriverHash", {"Driver pipeline hash"}},
};

const struct measure *
measure_reported_as(const char *name)
{
   for (uint32_t i = 0; i < num_known_measures + NUM_HASHES; i++) {
      const struct measure *measure =
         i < num_known_measures ? &known_measures[i] : &hash_measures[i - num_known_measures];
      if (!strcmp(reported_name(measure), name) ||
          (measure->reported[1] && !strcmp(measure->reported[1], name)))
         return measure;
   }
   return NULL;
}
