/* SPDX-License-Identifier: MIT */

/* Eight threads make every call at once, on small stacks, and must get what one thread gets. */

#include <pthread.h>

#include "client.h"

#define NUM_THREADS 8
#define NUM_ROUNDS  10
#define STACK_SIZE  (256 << 10)

static struct inputs inputs;
static uint64_t results[NUM_THREADS][NUM_CALLS];
static pthread_barrier_t start;

static void *
work(void *data)
{
   uint64_t *hashes = data;
   const unsigned first = (hashes - results[0]) / NUM_CALLS / 2;
   struct lf_error error;

   pthread_barrier_wait(&start);
   for (unsigned i = first; i < first + NUM_ROUNDS * NUM_CALLS; i++) {
      const uint64_t hash = make_call(&inputs, i % NUM_CALLS, &error);
      check(hash && (!hashes[i % NUM_CALLS] || hashes[i % NUM_CALLS] == hash));
      hashes[i % NUM_CALLS] = hash;

      check(!lf_translate(inputs.files[0].data, 100, NULL, &error));
      check(error.status == LF_ERROR_MALFORMED);
   }
   return NULL;
}

int
main(void)
{
   pthread_t threads[NUM_THREADS];
   pthread_attr_t attributes;

   inputs = load_inputs();
   check(!pthread_barrier_init(&start, NULL, NUM_THREADS) && !pthread_attr_init(&attributes) &&
         !pthread_attr_setstacksize(&attributes, STACK_SIZE));
   for (size_t i = 0; i < NUM_THREADS; i++)
      check(!pthread_create(&threads[i], &attributes, work, results[i]));
   for (size_t i = 0; i < NUM_THREADS; i++)
      check(!pthread_join(threads[i], NULL));

   for (unsigned call = 0; call < NUM_CALLS; call++) {
      const uint64_t alone = make_call(&inputs, call, NULL);
      for (size_t i = 0; i < NUM_THREADS; i++)
         check(results[i][call] == alone);
   }
   free_inputs(&inputs);
   return 0;
}
