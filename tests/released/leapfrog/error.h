/* SPDX-License-Identifier: MIT */

#ifndef LEAPFROG_ERROR_H
#define LEAPFROG_ERROR_H

#include <stdint.h>

/* Later versions may add codes. */
enum lf_status {
   LF_OK = 0,
   LF_ERROR_MEMORY = 1,
   LF_ERROR_USAGE = 2,       /* an argument or an option is wrong */
   LF_ERROR_MALFORMED = 3,   /* the input breaks the rules of its format */
   LF_ERROR_UNSUPPORTED = 4, /* the input uses something that is not translated */
   LF_ERROR_LIMIT = 5,       /* the input is beyond a limit of docs/formats.md */
   LF_ERROR_PLUGIN = 6,      /* a plugin does not fit, or gave up */
   LF_ERROR_BAD_PLAN = 7,    /* a structurizer's plan failed the verifier */

   /* Only the leapfrog program has these. */
   LF_ERROR_IO = 8,
   LF_ERROR_DRIVER = 9,
   LF_ERROR_WRONG_RESULT = 10,
};

/* It never grows. */
struct lf_error {
   enum lf_status status;
   uint32_t shader;   /* the index of a pipeline's shader that it is about, or UINT32_MAX */
   char message[512]; /* one line for people to read, whose words may change */
};

#endif
