/* SPDX-License-Identifier: MIT */

/* What a wave is given at its start, and what it leaves. */

#ifndef LF_RDNA_LOWER_STAGES_H
#define LF_RDNA_LOWER_STAGES_H

#include "rdna/lower/state/state.h"

/* Variables, each of which is 0 until it is needed. */
struct lf_rdna_interface {
   uint32_t attributes[LF_NUM_ATTRIBUTES];
   uint16_t barycentrics[LF_NUM_ATTRIBUTES]; /* with which each is read, as in a step */

   uint32_t targets[LF_NUM_TARGETS];
   uint32_t built_ins[8];
   uint32_t is_live; /* by the last valid mask */
};

static inline uint32_t
lf_setting(const struct lf_rdna_lowering *l, enum lf_rdna_setting setting, unsigned first,
           unsigned count)
{
   return lf_rdna_setting(&l->program->options->settings, setting, first, count);
}

/* inputs.c. The first is for once in an invocation, and the second for each of its waves. */
void lf_rdna_find_lane(struct lf_rdna_lowering *l);
void lf_rdna_start_wave(struct lf_rdna_lowering *l);

/* attributes.c */
void lf_rdna_survey_attributes(struct lf_rdna_lowering *l, struct lf_rdna_interface *interface);
void lf_rdna_lower_interpolation(struct lf_rdna_lowering *l, struct lf_rdna_interface *interface);

/* What the VGPRs of those barycentrics hold, in the place of numbers. */
static inline uint32_t
lf_barycentric_token(enum lf_pixel_input input)
{
   return 0x7fc00000 | input;
}

/* exports.c */
void lf_rdna_lower_export(struct lf_rdna_lowering *l, struct lf_rdna_interface *interface);
bool lf_rdna_may_kill(const struct lf_rdna_lowering *l, const struct lf_rdna_step *step);

/* turns.c: an emulated group's waves, which take turns on the invocations of one. */

struct lf_rdna_turns {
   uint32_t start;     /* the label at which a wave starts */
   uint32_t next;      /* and the one at which it hands over */
   uint32_t stop;      /* a variable for where it has stopped */
   lf_u32_vec resumes; /* a label for after each barrier */
};

/* The first starts the block of `start`. The others come after a flush. */
void lf_rdna_begin_turns(struct lf_rdna_lowering *l, struct lf_rdna_turns *turns);
void lf_rdna_yield(struct lf_rdna_lowering *l, struct lf_rdna_turns *turns);
void lf_rdna_end_turn(struct lf_rdna_lowering *l, struct lf_rdna_turns *turns);
void lf_rdna_finish_turns(struct lf_rdna_lowering *l, struct lf_rdna_turns *turns);

#endif
