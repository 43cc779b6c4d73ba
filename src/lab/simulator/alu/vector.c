/* SPDX-License-Identifier: MIT */

/* Takes a vector instruction's operands through its modifiers, to and from its kernel. */

#include <fenv.h>

#include "lab/simulator/alu/alu.h"
#include "lab/simulator/alu/kernel.h"

#define MAX_OPERAND_SIZE 4
#define FEW_LANES        2

/* The two bits of a denormal mode. */
enum {
   KEEPS_DENORMAL_SOURCES = 1 << 0,
   KEEPS_DENORMAL_RESULTS = 1 << 1,
};

/* Of a float's top word. */
struct layout {
   uint32_t sign, exponent;
};

static bool
is_float(char type)
{
   return type == 'f' || type == 'e' || type == 'd';
}

static bool
is_pair(char type)
{
   return type == 'p' || type == 'P';
}

static struct layout
layout_of(char type)
{
   return type == 'e' ? (struct layout){0x8000, 0x7c00}
                      : (struct layout){0x80000000, type == 'd' ? 0x7ff00000 : 0x7f800000};
}

/* Halves and doubles share their modes. */
static enum sim_rounding
rounding_of(const struct sim_wave *wave, char type)
{
   return wave->float_mode >> (type == 'e' || type == 'd' ? 2 : 0) & 3;
}

static uint32_t
denormal_mode(const struct sim_wave *wave, char type)
{
   const struct sim_kernel *kernel = wave->step->row;
   return kernel->flags & SIM_ALWAYS_FLUSHES ? 0 : wave->float_mode >> (type == 'f' ? 4 : 6) & 3;
}

static void
flush(const struct sim_lanes *lanes, sim_vector *value, char type)
{
   const struct layout layout = layout_of(type);
   uint32_t *top = value[type == 'd'];

   sim_foreach_lane(lane, lanes) {
      if (!(top[lane] & layout.exponent)) {
         const uint32_t sign = top[lane] & layout.sign;
         value[0][lane] = 0;
         top[lane] = sign;
      }
   }
}

/* The first bit and the number of bits. */
static uint32_t
part_start(uint8_t part)
{
   return part >= LF_PART_WORD ? 16 * (part - LF_PART_WORD) : part ? 8 * (part - LF_PART_BYTE) : 0;
}

static uint32_t
part_size(uint8_t part)
{
   return part >= LF_PART_WORD ? 16 : part ? 8 : 32;
}

/* Filling all lanes is vectorized, and so is quicker than filling many. */
static inline void
broadcast(const struct sim_lanes *lanes, uint32_t word, sim_vector vector)
{
   if (lanes->count <= FEW_LANES) {
      sim_foreach_lane(lane, lanes)
         vector[lane] = word;
      return;
   }
#pragma GCC unroll 16
   for (uint32_t lane = 0; lane < SIM_MAX_LANES; lane++)
      vector[lane] = word;
}

/* Its registers, or `room` with the scalar in each active lane. */
static inline sim_vector *
raw_source(const struct sim_wave *wave, const struct lf_rdna_operand *source, sim_vector *room)
{
   if (lf_is_vgpr(source))
      return sim_vgprs(wave, source);

   for (uint32_t i = 0; i < source->size; i++) {
      const uint32_t word = source->reg != LF_CONSTANT ? wave->sgprs[source->reg + i]
                            : i < 2                    ? source->value >> 32 * i
                                                       : 0;
      broadcast(&wave->active, word, room[i]);
   }
   return room;
}

static bool
is_plain_source(const struct sim_kernel *kernel, const struct lf_rdna_operand *source)
{
   return !source->part && !source->is_absolute && !source->is_negated &&
          (!is_float(source->type) || kernel->flags & SIM_TAKES_BITS);
}

/* `room` may be `raw`. */
static void
modify_source(const struct sim_wave *wave, const struct sim_lanes *lanes,
              const struct lf_rdna_operand *source, sim_vector *raw, sim_vector *room)
{
   const struct sim_kernel *kernel = wave->step->row;
   const uint32_t start = part_start(source->part), sign = layout_of(source->type).sign;
   const uint32_t size = LF_MIN(part_size(source->part), source->type == 'e' ? 16 : 32);
   const uint32_t kept = sim_ones(size) & ~(source->is_absolute ? sign : 0);
   const uint32_t flipped = source->is_negated ? sign : 0, top = source->size - 1;
   const bool is_bits = !is_float(source->type) || kernel->flags & SIM_TAKES_BITS;
   const uint32_t extended = source->extends_sign && is_bits ? 1u << (size - 1) : 0;

   sim_foreach_lane(lane, lanes) {
      room[0][lane] = raw[0][lane];
      room[top][lane] = (((raw[top][lane] >> start & kept) ^ extended) - extended) ^ flipped;
   }

   if (is_bits)
      return;
   if (!(denormal_mode(wave, source->type) & KEEPS_DENORMAL_SOURCES))
      flush(lanes, room, source->type);
   if (source->type == 'e') {
      sim_foreach_lane(lane, lanes)
         room[0][lane] = sim_float_bits(sim_widen(room[0][lane], SIM_HALF_MANTISSA));
   }
}

/* Puts the two halves that a pair selects side by side. */
static void
gather_pair(const struct sim_lanes *lanes, const struct lf_rdna_operand *source, sim_vector *raw,
            sim_vector *room)
{
   const uint32_t low = part_start(source->part), high = part_start(source->high_part);
   const uint32_t kept = source->is_absolute ? 0x7fff7fff : UINT32_MAX;
   const uint32_t flipped = source->is_negated << 15 | (uint32_t)source->is_high_negated << 31;

   sim_foreach_lane(lane, lanes)
      room[0][lane] =
         (((raw[0][lane] >> low & 0xffff) | raw[0][lane] >> high << 16) & kept) ^ flipped;
}

/* OMOD has no effect while denormal results are kept. */
static void
scale_and_clamp(const struct sim_wave *wave, const struct sim_lanes *lanes, sim_vector *value,
                char type)
{
   static const double scales[] = {1, 2, 4, 0.5};
   const struct lf_rdna_instr *instr = &wave->step->instr;
   const bool keeps_denormals = wave->float_mode >> (type == 'f' ? 4 : 6) & KEEPS_DENORMAL_RESULTS;
   const double scale = scales[keeps_denormals ? 0 : instr->scale];

   sim_foreach_lane(lane, lanes) {
      double number =
         scale * (type == 'd' ? sim_double(sim_wide(value, lane)) : sim_float(value[0][lane]));
      if (instr->clamps)
         number = sim_clamp_float(number, 0, 1);

      if (type == 'd')
         sim_set_wide(value, lane, sim_double_bits(number));
      else
         value[0][lane] = sim_float_bits((float)number);
   }
}

/* Every NaN becomes the same one, so that no result depends on the host's choice of payload. */
static void
finish_float(const struct sim_wave *wave, const struct sim_lanes *lanes, sim_vector *value,
             char type)
{
   const enum sim_rounding rounding = rounding_of(wave, type);

   if (wave->step->instr.scale || wave->step->instr.clamps)
      scale_and_clamp(wave, lanes, value, type);

   sim_foreach_lane(lane, lanes) {
      if (type == 'e')
         value[0][lane] = sim_narrow(sim_float(value[0][lane]), SIM_HALF_MANTISSA, rounding);
      else if (type == 'f' && isnan(sim_float(value[0][lane])))
         value[0][lane] = 0x7fc00000;
      else if (type == 'd' && isnan(sim_double(sim_wide(value, lane))))
         sim_set_wide(value, lane, 0x7ff8ull << 48);
   }
   if (!(denormal_mode(wave, type) & KEEPS_DENORMAL_RESULTS))
      flush(lanes, value, type);
}

/* The kernel is behind a pointer, so the compiler cannot move its arithmetic past fesetround(). */
static void
calculate(const struct sim_wave *wave, struct sim_operands *o, char type)
{
   static const int host_modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
   const struct sim_kernel *kernel = wave->step->row;
   const enum sim_rounding rounding = rounding_of(wave, type);

   if (rounding != SIM_TO_NEAREST_EVEN)
      fesetround(host_modes[rounding]);
   kernel->run(o);
   if (rounding != SIM_TO_NEAREST_EVEN)
      fesetround(FE_TONEAREST);

   if (is_float(type))
      finish_float(wave, o->lanes, o->out, type);
}

static bool
is_narrow(const struct lf_rdna_operand *result)
{
   return result->part || result->type == 'h' || result->type == 'H' || result->type == 'e';
}

/* A result of 16 bits leaves the register's other half, unless SDWA says otherwise. */
static void
write_part(const struct sim_lanes *lanes, const struct lf_rdna_operand *result,
           const sim_vector value, sim_vector target)
{
   const uint8_t part = result->part ? result->part : LF_PART_WORD;
   const uint32_t start = part_start(part), size = part_size(part), mask = sim_ones(size) << start;
   const uint32_t kept = !result->part || result->keeps_rest ? ~mask : 0;

   sim_foreach_lane(lane, lanes) {
      const uint32_t placed = (uint32_t)sim_signed(value[lane], size) << start;
      target[lane] =
         (target[lane] & kept) | (result->extends_sign && !kept ? placed : placed & mask);
   }
}

static void
calculate_halves(const struct sim_wave *wave, const struct sim_operands *pairs)
{
   const struct lf_rdna_instr *instr = &wave->step->instr;
   struct lf_rdna_operand half = {LF_VGPR, 1, instr->result.type == 'P' ? 'e' : 'h',
                                  .keeps_rest = true};
   sim_vector sources[SIM_MAX_SOURCES], result;
   struct sim_operands o = *pairs;

   o.out = &result;
   for (half.part = LF_PART_WORD; half.part <= LF_PART_WORD + 1; half.part++) {
      for (uint32_t i = 0; i < SIM_MAX_SOURCES && instr->sources[i].size; i++) {
         modify_source(wave, o.lanes, &half, pairs->in[i], &sources[i]);
         o.in[i] = &sources[i];
      }
      calculate(wave, &o, half.type);
      write_part(o.lanes, &half, result, *sim_vgprs(wave, &instr->result));
   }
}

static inline struct sim_operands
begin(const struct sim_wave *wave, const struct sim_step *step)
{
   const struct lf_rdna_operand *result = &step->instr.result;

   return (struct sim_operands){
      &wave->active,
      {wave->vgprs, wave->vgprs, wave->vgprs}, /* a kernel may read sources that it does not use */
      lf_is_vgpr(result) ? sim_vgprs(wave, result) : NULL,
      .condition = step->detail,
      .clamps = step->instr.clamps,
      .keeps_half_denormals = wave->float_mode >> 6 & KEEPS_DENORMAL_RESULTS,
   };
}

static void
end(struct sim_wave *wave, const struct lf_rdna_instr *instr, const struct sim_operands *o)
{
   sim_set(wave, instr->result.type == 'm' ? &instr->result : &instr->carry, o->mask_out);
}

/* For integers without modifiers, which most instructions are. */
static void
run_plain(struct sim_wave *wave, const struct sim_step *step)
{
   const struct sim_kernel *kernel = step->row;
   const struct lf_rdna_operand *sources = step->instr.sources;
   sim_vector rooms[SIM_MAX_SOURCES][MAX_OPERAND_SIZE];
   struct sim_operands o = begin(wave, step);

   for (uint32_t i = 0; i < SIM_MAX_SOURCES && sources[i].size; i++) {
      if (sources[i].type == 'm')
         o.mask_in = sim_get(wave, &sources[i]);
      else
         o.in[i] = raw_source(wave, &sources[i], rooms[i]);
   }
   kernel->run(&o);
   end(wave, &step->instr, &o);
}

static void
run_modified(struct sim_wave *wave, const struct sim_step *step)
{
   const struct lf_rdna_instr *instr = &step->instr;
   sim_vector rooms[SIM_MAX_SOURCES][MAX_OPERAND_SIZE], result;
   struct sim_operands o = begin(wave, step);
   struct sim_lanes written;

   o.mask_in = sim_get(wave, &instr->sources[SIM_MAX_SOURCES]); /* v_div_fmas_f32's VCC */
   if (instr->dpp.form) {
      sim_list_lanes(&written, sim_apply_dpp(wave, instr, rooms[0][0]));
      o.lanes = &written;
   }

   for (uint32_t i = 0; i < SIM_MAX_SOURCES && instr->sources[i].size; i++) {
      const struct lf_rdna_operand *source = &instr->sources[i];
      if (source->type == 'm') {
         o.mask_in = sim_get(wave, source);
         continue;
      }

      o.in[i] = !i && instr->dpp.form ? rooms[0] : raw_source(wave, source, rooms[i]);
      if (is_plain_source(step->row, source))
         continue;
      if (is_pair(source->type))
         gather_pair(o.lanes, source, o.in[i], rooms[i]);
      else
         modify_source(wave, o.lanes, source, o.in[i], rooms[i]);
      o.in[i] = rooms[i];
   }

   if (is_pair(instr->result.type)) {
      calculate_halves(wave, &o);
   } else if (is_narrow(&instr->result)) {
      o.out = &result;
      calculate(wave, &o, instr->result.type);
      write_part(o.lanes, &instr->result, result, *sim_vgprs(wave, &instr->result));
   } else {
      calculate(wave, &o, instr->result.type);
   }
   end(wave, instr, &o);
}

bool
sim_bind_vector(struct lf_context *ctx, struct sim_step *step)
{
   const struct lf_rdna_instr *instr = &step->instr;
   const char *name = instr->op->name, type = instr->result.type;
   const struct sim_kernel *kernel = sim_find_comparison(name);

   if (kernel)
      step->detail = sim_condition_of(name);
   else if (!(kernel = sim_find_integer_kernel(name)) && !(kernel = sim_find_float_kernel(name)))
      return false;

   if (!is_float(type) && type != 'P' &&
       (instr->scale || (instr->clamps && !(kernel->flags & SIM_SATURATES))))
      lf_rdna_refuse(ctx, instr, "clamps or scales an integer, which is not simulated");

   /* ACO's notes say that DPP then seems to move the second source. */
   if (instr->dpp.form && type == 'i' && strstr(name, "rev_") && !strstr(name, "bfrev"))
      lf_rdna_refuse(ctx, instr, "uses DPP with reversed sources, which is not simulated");

   bool is_plain = !instr->dpp.form && !is_float(type) && !is_narrow(&instr->result);
   for (uint32_t i = 0; i < SIM_MAX_SOURCES; i++)
      is_plain &= is_plain_source(kernel, &instr->sources[i]);

   step->run = is_plain ? run_plain : run_modified;
   step->row = kernel;
   step->kind = LF_SIM_VALU;
   return true;
}
