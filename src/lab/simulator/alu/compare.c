/* SPDX-License-Identifier: MIT */

/* The kernels of vector comparisons. There is one for each type, and the condition is an operand.
 */

#include "base/text.h"
#include "lab/simulator/alu/kernel.h"

uint32_t
sim_condition_of(const char *name)
{
   static const struct {
      const char *word;
      uint32_t relations;
   } conditions[] = {
      {"_lt_", SIM_LESS},
      {"_eq_", SIM_EQUAL},
      {"_gt_", SIM_GREATER},
      {"_le_", SIM_LESS | SIM_EQUAL},
      {"_ge_", SIM_GREATER | SIM_EQUAL},
      {"_lg_", SIM_LESS | SIM_GREATER},
      {"_ne_", SIM_LESS | SIM_GREATER},
      {"_o_", SIM_LESS | SIM_EQUAL | SIM_GREATER},
      {"_u_", SIM_UNORDERED},
      {"_nge_", SIM_UNORDERED | SIM_LESS},
      {"_nlg_", SIM_UNORDERED | SIM_EQUAL},
      {"_nle_", SIM_UNORDERED | SIM_GREATER},
      {"_ngt_", SIM_UNORDERED | SIM_LESS | SIM_EQUAL},
      {"_nlt_", SIM_UNORDERED | SIM_GREATER | SIM_EQUAL},
      {"_neq_", SIM_UNORDERED | SIM_LESS | SIM_GREATER},
   };

   for (size_t i = 0; i < LF_ARRAY_SIZE(conditions); i++) {
      if (strstr(name, conditions[i].word))
         return conditions[i].relations;
   }
   return 0;
}

/* The bit of v_cmp_class's mask. From the top, the classes are +inf, a positive normal, a denormal,
 * +0, their negatives in the opposite order, and a quiet and a signalling NaN.
 */
static uint32_t
classify(uint64_t bits, unsigned exponent_bits, unsigned mantissa_bits)
{
   const uint64_t mantissa = bits & sim_ones(mantissa_bits);
   const uint64_t exponent = bits >> mantissa_bits & sim_ones(exponent_bits);
   const bool is_special = exponent == sim_ones(exponent_bits);
   const uint32_t rank = is_special ? 3 : exponent ? 2 : mantissa != 0;

   if (is_special && mantissa)
      return mantissa >> (mantissa_bits - 1);
   return bits >> (exponent_bits + mantissa_bits) & 1 ? 5 - rank : 6 + rank;
}

#define NARROW(i) o->in[i][0][lane]
#define WIDE(i)   sim_wide(o->in[i], lane)

/* The condition picks a test once, so that the loop has only that one. */
#define TEST_LANES(test)                   \
   do {                                    \
      uint64_t mask = 0;                   \
      sim_foreach_lane(lane, o->lanes)     \
         mask |= (uint64_t)(test) << lane; \
      o->mask_out = mask;                  \
   } while (0)

#define COMPARISON(name, convert, read)                                       \
   static void name(struct sim_operands *o)                                   \
   {                                                                          \
      const bool is_inverted = o->condition & SIM_UNORDERED;                  \
      switch ((is_inverted ? ~o->condition : o->condition) % SIM_UNORDERED) { \
      case SIM_LESS:                                                          \
         TEST_LANES(convert(read(0)) < convert(read(1)));                     \
         break;                                                               \
      case SIM_EQUAL:                                                         \
         TEST_LANES(convert(read(0)) == convert(read(1)));                    \
         break;                                                               \
      case SIM_GREATER:                                                       \
         TEST_LANES(convert(read(0)) > convert(read(1)));                     \
         break;                                                               \
      case SIM_LESS | SIM_EQUAL:                                              \
         TEST_LANES(convert(read(0)) <= convert(read(1)));                    \
         break;                                                               \
      case SIM_GREATER | SIM_EQUAL:                                           \
         TEST_LANES(convert(read(0)) >= convert(read(1)));                    \
         break;                                                               \
      case SIM_LESS | SIM_GREATER:                                            \
         TEST_LANES((convert(read(0)) < convert(read(1))) ||                  \
                    (convert(read(0)) > convert(read(1))));                   \
         break;                                                               \
      default:                                                                \
         TEST_LANES(SIM_RELATION(convert(read(0)), convert(read(1))) != 0);   \
      }                                                                       \
      o->mask_out ^= is_inverted ? o->lanes->mask : 0;                        \
   }

#define CLASS(name, read, exponent_bits, mantissa_bits)                             \
   static void name(struct sim_operands *o)                                         \
   {                                                                                \
      TEST_LANES(NARROW(1) >> classify(read(0), exponent_bits, mantissa_bits) & 1); \
   }

COMPARISON(compare_u16, (uint16_t), NARROW)
COMPARISON(compare_i16, (int16_t), NARROW)
COMPARISON(compare_u32, (uint32_t), NARROW)
COMPARISON(compare_i32, (int32_t), NARROW)
COMPARISON(compare_u64, (uint64_t), WIDE)
COMPARISON(compare_i64, (int64_t), WIDE)
COMPARISON(compare_f32, sim_float, NARROW)
COMPARISON(compare_f64, sim_double, WIDE)
CLASS(class_f16, NARROW, 5, 10)
CLASS(class_f32, NARROW, 8, 23)
CLASS(class_f64, WIDE, 11, 52)

static const struct sim_kernel kernels[] = {
   {"u16", compare_u16},
   {"i16", compare_i16},
   {"u32", compare_u32},
   {"i32", compare_i32},
   {"u64", compare_u64},
   {"i64", compare_i64},
   {"f16", compare_f32},
   {"f32", compare_f32},
   {"f64", compare_f64},
   {"class_f16", class_f16, SIM_TAKES_BITS},
   {"class_f32", class_f32, SIM_TAKES_BITS},
   {"class_f64", class_f64, SIM_TAKES_BITS},
};

const struct sim_kernel *
sim_find_comparison(const char *name)
{
   const char *class = strstr(name, "class_");

   if (!lf_has_prefix(name, "v_cmp"))
      return NULL;
   return SIM_FIND_ROW(kernels, class ? class : strrchr(name, '_') + 1);
}
