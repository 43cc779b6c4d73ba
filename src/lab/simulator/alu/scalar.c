/* SPDX-License-Identifier: MIT */

/* Scalar arithmetic. */

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "lab/simulator/alu/alu.h"
#include "lab/simulator/alu/kernel.h"

/* The sources are zero-extended, and `n` is the width that the name ends in. */
typedef uint64_t (*operation)(uint64_t a, uint64_t b, unsigned n, uint32_t *scc);

static uint64_t
with_carry(uint64_t exact, uint32_t *scc)
{
   *scc = exact > UINT32_MAX;
   return exact;
}

static uint64_t
with_overflow(int64_t exact, uint32_t *scc)
{
   *scc = exact != (int32_t)exact;
   return exact;
}

static uint64_t
choose(bool takes_first, uint64_t a, uint64_t b, uint32_t *scc)
{
   *scc = takes_first;
   return takes_first ? a : b;
}

static uint64_t
extract(uint64_t a, uint64_t b, unsigned n, bool is_signed)
{
   const unsigned first = b % n, count = LF_MIN(b >> 16 & 0x7f, n - first);
   return is_signed && count ? (uint64_t)sim_signed(a >> first, count)
                             : a >> first & sim_ones(count);
}

static uint64_t
whole_quads(uint64_t mask)
{
   return ((mask | mask >> 1 | mask >> 2 | mask >> 3) & 0x1111111111111111) * 0xf;
}

static uint64_t
replicate_bits(uint64_t a)
{
   uint64_t doubled = 0;
   for (unsigned i = 0; i < 32; i++)
      doubled |= (a >> i & 1) * 3 << 2 * i;
   return doubled;
}

/* A name is what lies between "s_" and the width. The second column is whether SCC says that the
 * result is not zero.
 */
/* clang-format off */
#define OPERATIONS(X)                                                            \
   X(mov_b, false, a)                                                            \
   X(movk_i, false, (int16_t)a)                                                  \
   X(cmov_b, false, *scc ? a : b)                                                \
   X(cmovk_i, false, *scc ? (uint64_t)(int16_t)b : a)                            \
   X(cselect_b, false, *scc ? a : b)                                             \
   X(not_b, true, ~a)                                                            \
   X(and_b, true, a & b)                                                         \
   X(or_b, true, a | b)                                                          \
   X(xor_b, true, a ^ b)                                                         \
   X(andn1_b, true, ~a & b)                                                      \
   X(andn2_b, true, a & ~b)                                                      \
   X(orn1_b, true, ~a | b)                                                       \
   X(orn2_b, true, a | ~b)                                                       \
   X(nand_b, true, ~(a & b))                                                     \
   X(nor_b, true, ~(a | b))                                                      \
   X(xnor_b, true, ~(a ^ b))                                                     \
   X(wqm_b, true, whole_quads(a))                                                \
   X(add_u, false, with_carry(a + b, scc))                                       \
   X(sub_u, false, with_carry(a - b, scc))                                       \
   X(addc_u, false, with_carry(a + b + *scc, scc))                               \
   X(subb_u, false, with_carry(a - b - *scc, scc))                               \
   X(add_i, false, with_overflow(sim_signed(a, n) + sim_signed(b, n), scc))      \
   X(sub_i, false, with_overflow(sim_signed(a, n) - sim_signed(b, n), scc))      \
   X(addk_i, false, with_overflow(sim_signed(a, n) + (int16_t)b, scc))           \
   X(lshl1_add_u, false, with_carry((a << 1) + b, scc))                          \
   X(lshl2_add_u, false, with_carry((a << 2) + b, scc))                          \
   X(lshl3_add_u, false, with_carry((a << 3) + b, scc))                          \
   X(lshl4_add_u, false, with_carry((a << 4) + b, scc))                          \
   X(mul_i, false, a * b)                                                        \
   X(mulk_i, false, a * (int16_t)b)                                              \
   X(mul_hi_u, false, a * b >> 32)                                               \
   X(mul_hi_i, false, sim_signed(a, n) * sim_signed(b, n) >> 32)                 \
   X(min_u, false, choose(a < b, a, b, scc))                                     \
   X(max_u, false, choose(a > b, a, b, scc))                                     \
   X(min_i, false, choose((int32_t)a < (int32_t)b, a, b, scc))                   \
   X(max_i, false, choose((int32_t)a > (int32_t)b, a, b, scc))                   \
   X(abs_i, true, llabs(sim_signed(a, n)))                                       \
   X(absdiff_i, true, llabs(sim_signed(a - b, n)))                               \
   X(lshl_b, true, a << b % n)                                                   \
   X(lshr_b, true, a >> b % n)                                                   \
   X(ashr_i, true, sim_signed(a, n) >> b % n)                                    \
   X(bfe_u, true, extract(a, b, n, false))                                       \
   X(bfe_i, true, extract(a, b, n, true))                                        \
   X(bfm_b, false, sim_ones(a % n) << b % n)                                     \
   X(brev_b, false, sim_reverse_bits(a, n))                                      \
   X(bcnt0_i32_b, true, n - __builtin_popcountll(a))                             \
   X(ff0_i32_b, false, __builtin_ffsll(~a & sim_ones(n)) - 1)                    \
   X(bcnt1_i32_b, true, __builtin_popcountll(a))                                 \
   X(ff1_i32_b, false, __builtin_ffsll(a) - 1)                                   \
   X(flbit_i32_b, false, sim_leading_zeros(a, n))                                \
   X(flbit_i, false, sim_leading_signs(a, n))                                    \
   X(flbit_i32_i, false, sim_leading_signs(a, n))                                \
   X(sext_i32_i, false, sim_signed(a, n))                                        \
   X(bitset0_b, false, b & ~(1ull << a % n))                                     \
   X(bitset1_b, false, b | 1ull << a % n)                                        \
   X(bitcmp0_b, true, ~a >> b % n & 1)                                           \
   X(bitcmp1_b, true, a >> b % n & 1)                                            \
   X(bitreplicate_b64_b, false, replicate_bits(a))                               \
   X(pack_ll_b32_b, false, (a & 0xffff) | b << 16)                               \
   X(pack_lh_b32_b, false, (a & 0xffff) | (b & 0xffff0000))                      \
   X(pack_hh_b32_b, false, a >> 16 | (b & 0xffff0000))
/* clang-format on */

#define DEFINE(name, tests, value)                                         \
   static uint64_t name(uint64_t a, uint64_t b, unsigned n, uint32_t *scc) \
   {                                                                       \
      return value;                                                        \
   }
OPERATIONS(DEFINE)

#define ROW(name, tests, value) {#name, name, tests},
static const struct row {
   const char *name;
   operation operation;
   bool tests_result;
} rows[] = {OPERATIONS(ROW)};

static uint64_t
calculate(struct sim_wave *wave, const struct sim_step *step)
{
   const struct row *row = step->row;
   const uint64_t result =
      row->operation(sim_get(wave, &step->instr.sources[0]), sim_get(wave, &step->instr.sources[1]),
                     step->detail, &wave->sgprs[LF_SCC]);

   if (row->tests_result)
      wave->sgprs[LF_SCC] = (result & sim_ones(step->detail)) != 0;
   return result;
}

static void
run_operation(struct sim_wave *wave, const struct sim_step *step)
{
   sim_set(wave, &step->instr.result, calculate(wave, step));
}

/* The second source of these two is EXEC. */
static void
save_exec(struct sim_wave *wave, const struct sim_step *step)
{
   const struct lf_rdna_operand *exec = &step->instr.sources[1];
   const uint64_t old = sim_get(wave, exec), result = calculate(wave, step);

   sim_set(wave, &step->instr.result, old);
   sim_set(wave, exec, result);
}

static void
write_exec(struct sim_wave *wave, const struct sim_step *step)
{
   const uint64_t result = calculate(wave, step);

   sim_set(wave, &step->instr.result, result);
   sim_set(wave, &step->instr.sources[1], result);
}

static void
compare_unsigned(struct sim_wave *wave, const struct sim_step *step)
{
   const struct lf_rdna_instr *instr = &step->instr;
   const uint64_t a = sim_get(wave, &instr->sources[0]);
   const uint64_t b =
      instr->op->encoding == LF_SOPK ? instr->immediate : sim_get(wave, &instr->sources[1]);

   wave->sgprs[LF_SCC] = (SIM_RELATION(a, b) & step->detail) != 0;
}

static void
compare_signed(struct sim_wave *wave, const struct sim_step *step)
{
   const struct lf_rdna_instr *instr = &step->instr;
   const int32_t a = sim_get(wave, &instr->sources[0]);
   const int32_t b = instr->op->encoding == LF_SOPK ? (int16_t)instr->immediate
                                                    : (int32_t)sim_get(wave, &instr->sources[1]);

   wave->sgprs[LF_SCC] = (SIM_RELATION(a, b) & step->detail) != 0;
}

bool
sim_bind_scalar(struct sim_step *step)
{
   const char *name = step->instr.op->name + strlen("s_"), *type = strrchr(name, '_');
   const char *saves = strstr(name, "_saveexec"), *writes = strstr(name, "_wrexec");
   char stem[32];

   if (!type)
      return false;
   step->kind = LF_SIM_SALU;
   if (lf_has_prefix(name, "cmp_") || lf_has_prefix(name, "cmpk_")) {
      step->run = type[1] == 'i' ? compare_signed : compare_unsigned;
      step->detail = sim_condition_of(name);
      return step->detail;
   }

   snprintf(stem, sizeof(stem), "%.*s_%c",
            (int)((saves    ? saves
                   : writes ? writes
                            : type) -
                  name),
            name, type[1]);
   step->run = saves ? save_exec : writes ? write_exec : run_operation;
   step->row = SIM_FIND_ROW(rows, stem);
   step->detail = strtoul(type + 2, NULL, 10);
   return step->row;
}
