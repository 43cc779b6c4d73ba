/* SPDX-License-Identifier: MIT */

/* What the files of this folder share. A function that takes the timer needs its lock held.
 *
 *    timer.c        the device's timer, and its file
 *    names.c        which pipeline an object is
 *    marks.c        timestamps round each draw, in the program's command buffers
 *    batches.c      timestamps round each batch, in two command buffers of the layer's own
 *    submissions.c  adds those to the program's submissions, and reads them once they are done
 */

#ifndef LF_LAYER_TIMING_TIMER_H
#define LF_LAYER_TIMING_TIMER_H

#include <pthread.h>
#include <stdio.h>

#include "layer/timing/timing.h"

struct layer_family {
   uint64_t valid_bits; /* of a timestamp, or 0 if it cannot be timed */
   VkCommandPool pool;
   struct layer_batch *free_batches;
};

struct layer_queue {
   VkQueue handle;
   uint32_t family;
   struct layer_submission *oldest, *newest; /* of those that have not been read */
};

struct layer_timer {
   const struct layer_device *device;
   pthread_mutex_t lock;
   FILE *file;
   double nanoseconds_per_tick;
   VkPhysicalDeviceMemoryProperties memory;

   struct layer_family *families;
   struct layer_queue *queues;
   uint32_t num_families, num_queues;

   /* Trees for tsearch(). */
   void *objects, *rows, *commands_by_handle;
   uint32_t num_rows;

   struct layer_commands *commands;
   struct layer_chunk *free_chunks;
   uint32_t max_views; /* of any render pass so far */

   struct layer_submission *free_submissions;
   unsigned long long num_submissions, num_frames;
};

/* Takes any object of the device. */
struct layer_timer *layer_lock(const void *object);

static inline void
layer_unlock(struct layer_timer *t)
{
   pthread_mutex_unlock(&t->lock);
}

/* Writes a line that ends with the program's or the driver's own text. */
void layer_log_text(struct layer_timer *t, const char *start, const char *text);

VkQueryPool layer_create_timestamps(struct layer_timer *t, uint32_t count);

static inline unsigned long long
layer_nanoseconds(const struct layer_timer *t, uint32_t family, uint64_t ticks)
{
   return (unsigned long long)((double)(ticks & t->families[family].valid_bits) *
                               t->nanoseconds_per_tick);
}

/* names.c */

/* A pipeline in the file, with what the batch that is being read has spent in it. */
struct layer_row {
   struct layer_identity identity;
   uint32_t number, count;
   unsigned long long nanoseconds;
   struct layer_row *next;
};

/* Either is NULL if there is none, or no memory. */
const struct layer_identity *layer_find_identity(struct layer_timer *t, VkObjectType type,
                                                 uint64_t handle);
struct layer_row *layer_find_row(struct layer_timer *t, const struct layer_identity *identity);

/* marks.c */

/* A list of recordings of command buffers, which it keeps alive. */
struct layer_use {
   struct layer_recording *recording;
   struct layer_use *next;
};

/* Adds the command buffer's recording, and those that it executes. */
void layer_use_commands(struct layer_timer *t, struct layer_use **uses, VkCommandBuffer commands);
void layer_release_uses(struct layer_timer *t, struct layer_use **uses);

/* Whether running that command buffer would write the same marks again. */
bool layer_repeats_marks(struct layer_timer *t, const struct layer_use *uses,
                         VkCommandBuffer commands);

/* The first two record commands, and the last reads what the second has copied. */
void layer_reset_marks(struct layer_timer *t, const struct layer_use *uses,
                       VkCommandBuffer commands);
void layer_copy_marks(struct layer_timer *t, const struct layer_use *uses, VkCommandBuffer commands,
                      VkBuffer buffer);
void layer_read_marks(struct layer_timer *t, const struct layer_use *uses, uint32_t family,
                      const uint64_t *ticks);
size_t layer_count_marks(const struct layer_use *uses);
void layer_free_marks(struct layer_timer *t);

extern const struct layer_hook layer_command_hooks[], layer_work_hooks[];

/* batches.c */

struct layer_batch {
   VkCommandBuffer before, after;
   VkQueryPool pool;
   uint32_t family;
   struct layer_use *uses;

   /* Where `after` copies the marks of those, since they may run again before they are read. */
   VkBuffer buffer;
   VkDeviceMemory memory;
   uint64_t *ticks;
   size_t max_marks;

   bool is_empty; /* it measures the timestamps themselves */
   struct layer_batch *next;
};

/* One for these command buffers of the program's, or NULL. It lowers `count` to leave out the first
 * that repeats a mark, and those after it.
 */
struct layer_batch *layer_begin_batch(struct layer_timer *t, uint32_t family,
                                      const VkCommandBuffer *commands, uint32_t *count);
void layer_read_batch(struct layer_timer *t, const struct layer_batch *batch,
                      unsigned long long submission, unsigned long long frame);
void layer_end_batch(struct layer_timer *t, struct layer_batch *batch);
void layer_free_batches(struct layer_timer *t);

/* submissions.c */
void layer_free_submissions(struct layer_timer *t);

extern const struct layer_hook layer_queue_hooks[];

#endif
