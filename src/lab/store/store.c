/* SPDX-License-Identifier: MIT */

#include "lab/store/store.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lab/saved/saved.h"

/* SQLite's log gets slow to search when one transaction makes it long. */
#define RESULTS_AT_A_TIME 10000

/* 0 if it has none. */
static int64_t
find_side_id(struct lf_context *ctx, struct store *store, const char *key)
{
   sqlite3_stmt *row = key ? query(ctx, store, SQL_FIND_SIDE, "t", key) : NULL;
   const int64_t id = row ? sqlite3_column_int64(row, 0) : 0;

   sqlite3_reset(row);
   return id;
}

/* A result or a listing. The data is NULL if there is none. */
static struct lf_bytes
look_up(struct lf_context *ctx, struct store *store, enum statement statement, uint64_t hash,
        uint32_t tag, int64_t side)
{
   sqlite3_stmt *row = query(ctx, store, statement, "hii", hash, (int64_t)tag, side);
   struct lf_bytes bytes = {0};

   if (row) {
      bytes = column_bytes(ctx, row, 0);
      bytes.data = lf_copy(ctx, bytes.data, bytes.size);
      sqlite3_reset(row);
   }
   return bytes;
}

static json_object *
find_kept_result(struct lf_context *ctx, void *data, uint32_t side, uint32_t tag, uint64_t hash)
{
   struct store *store = data;
   const struct lf_bytes text =
      look_up(ctx, store, SQL_FIND_RESULT, hash, tag, store->side_ids[side]);
   return text.data ? json_parse(ctx, text) : NULL;
}

static void
add_listing_source(struct experiment *e, struct listing_source source)
{
   for (uint32_t i = 0; i < e->listing_sources.count; i++) {
      const struct listing_source *known = &e->listing_sources.data[i];
      if (known->side == source.side && known->store == source.store && known->id == source.id)
         return;
   }
   lf_push(e->ctx, &e->listing_sources, source);
}

static void
load_run(struct loader *l, struct store *store, int64_t id, const json_object *header,
         bool has_listings)
{
   struct lf_context *scratch = lf_scratch_create(l->ctx);

   load_sides(l, header);
   store->side_ids = lf_new(l->ctx, int64_t, l->sides.count);
   for (uint32_t i = 0; i < l->sides.count; i++) {
      store->side_ids[i] =
         find_side_id(l->ctx, store, json_string(json_item(header, "sides", i), "key"));
      if (has_listings)
         add_listing_source(l->e,
                            (struct listing_source){l->sides.data[i], store, store->side_ids[i]});
   }

   for (sqlite3_stmt *row = query(l->ctx, store, SQL_SHADERS, "i", id); row;
        row = next_row(l->ctx, store, row)) {
      load_item(scratch, l, json_parse(scratch, column_bytes(scratch, row, 0)));
      lf_scratch_free(scratch);
   }
   finish_loading(l, header);
}

/* It stays open only if it has listings, since a merge may read thousands of stores. */
void
load_store(struct lf_context *ctx, struct experiment *e, const char *path, bool is_baseline)
{
   struct lf_context *lasting = lf_scratch_create(e->ctx), *scratch = lf_scratch_create(ctx);
   struct store *store = open_store(ctx, lasting, path, false);

   query(ctx, store, SQL_BEGIN_READING, "");
   sqlite3_stmt *listing = query(ctx, store, SQL_ANY_LISTING, "");
   sqlite3_reset(listing);

   for (sqlite3_stmt *run = query(ctx, store, SQL_RUNS, ""); run; run = next_row(ctx, store, run)) {
      struct loader l = {scratch, e, is_baseline, find_kept_result, store};
      load_run(&l, store, sqlite3_column_int64(run, 0),
               json_parse(scratch, column_bytes(scratch, run, 1)), listing);
      lf_scratch_free(scratch);
   }
   query(ctx, store, SQL_COMMIT, "");

   store->side_ids = NULL;
   sqlite3_db_release_memory(store->db);
   if (!listing)
      lf_scratch_free(lasting);
}

static const char *
compact_text(struct lf_context *ctx, json_object *json)
{
   const struct lf_bytes line = json_text(ctx, json, false);
   return lf_copy(ctx, line.data, line.size - 1);
}

static void
put_result(struct lf_context *scratch, struct experiment *e, struct item *item, uint32_t side)
{
   json_object *json = json_create(scratch);

   save_outcome(e, known_outcome(item, side), FOR_STORE, json);
   query(scratch, e->store, SQL_PUT_RESULT, "hiit", form_of(item, side)->hash, (int64_t)item->tag,
         e->store->side_ids[side], compact_text(scratch, json));
}

static int
compare_hashes(const void *left, const void *right)
{
   const uint64_t a = (*(struct item *const *)left)->own.hash,
                  b = (*(struct item *const *)right)->own.hash;
   return (a > b) - (a < b);
}

/* Those that came from saved runs. In the order of the index, each of its pages is written once. */
static void
import_results(struct lf_context *ctx, struct experiment *e)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct item **order = lf_new(ctx, struct item *, e->items.count);
   uint32_t count = 0;

   for (uint32_t i = 0; i < e->items.count; i++)
      order[i] = &e->items.data[i];
   qsort(order, e->items.count, sizeof(struct item *), compare_hashes);

   for (uint32_t i = 0; i < e->items.count; i++) {
      for (uint32_t side = 0; side < e->sides.count; side++) {
         const struct outcome *outcome = known_outcome(order[i], side);
         const bool awaits_result = order[i]->is_live && e->sides.data[side].recipe;
         if (!outcome || !is_keyed(e, order[i], side) || (awaits_result && !outcome->is_fresh))
            continue;

         const struct lf_bytes listing = find_listing(scratch, e, order[i], side);
         put_result(scratch, e, order[i], side);
         if (listing.data)
            keep_listing(e, order[i], side, listing);
         lf_scratch_free(scratch);

         if (++count % RESULTS_AT_A_TIME == 0) {
            query(ctx, e->store, SQL_COMMIT, "");
            query(ctx, e->store, SQL_BEGIN, "");
         }
      }
   }
}

/* Returns a text that is the same for the shards of one run. */
static const char *
add_sides(struct lf_context *ctx, struct experiment *e)
{
   struct lf_text lineup = {ctx};

   e->store->side_ids = lf_new(e->ctx, int64_t, e->sides.count);
   lf_print(&lineup, "%u", LF_MAX(e->num_shards, e->num_saved_shards));
   if (e->num_shards > 1)
      lf_print(&lineup, " %016" PRIx64, e->inputs_hash);
   for (uint32_t i = 0; i < e->sides.count; i++) {
      const struct side *side = &e->sides.data[i];
      json_object *json = json_create(ctx);
      if (!side->key || side->is_baseline)
         continue;

      save_side(e, side, FOR_STORE, json);
      query(ctx, e->store, SQL_ADD_SIDE, "tt", side->key, compact_text(ctx, json));
      e->store->side_ids[i] = find_side_id(ctx, e->store, side->key);
      lf_print(&lineup, " %s %s", side->label, side->key);
   }
   return lineup.chars.data;
}

static void
replace_run(struct lf_context *ctx, struct experiment *e)
{
   struct lf_context *scratch = lf_scratch_create(ctx);
   struct store *store = e->store;
   const int64_t shard = e->num_shards > 1 ? e->shard + 1 : 0;

   query(ctx, store, SQL_DROP_SHADERS, "ti", store->new_lineup, shard);
   query(ctx, store, SQL_DROP_RUNS, "ti", store->new_lineup, shard);
   query(ctx, store, SQL_ADD_RUN, "tit", store->new_lineup, shard,
         compact_text(ctx, save_header(ctx, e, FOR_STORE)));
   store->new_lineup = NULL;

   const int64_t run = sqlite3_last_insert_rowid(store->db);
   for (uint32_t i = 0; i < e->items.count; i++) {
      query(scratch, store, SQL_ADD_SHADER, "iit", run, (int64_t)i,
            compact_text(scratch, save_item(scratch, e, &e->items.data[i], FOR_STORE)));
      lf_scratch_free(scratch);
   }
}

static bool
has_good_result(const struct experiment *e)
{
   for (uint32_t i = 0; i < e->items.count; i++) {
      for (uint32_t side = 0; side < e->sides.count; side++) {
         if (!e->sides.data[side].is_baseline && good_outcome(&e->items.data[i], side))
            return true;
      }
   }
   return false;
}

/* The old run goes in the same transaction that brings the new one. */
void
begin_run(struct experiment *e, const char *path)
{
   struct lf_context *ctx = lf_scratch_create(e->ctx);
   struct store *store = e->store = open_store(ctx, e->ctx, path, true);

   query(ctx, store, SQL_BEGIN, "");
   store->new_lineup = keep_text(e, add_sides(ctx, e));
   import_results(ctx, e);

   sqlite3_stmt *old_run = query(ctx, store, SQL_RUNS, "");
   sqlite3_reset(old_run);
   if (!old_run || e->num_shards > 1 || has_good_result(e))
      replace_run(ctx, e);
   query(ctx, store, SQL_COMMIT, "");

   for (uint32_t i = 0; i < e->sides.count; i++) {
      if (store->side_ids[i])
         add_listing_source(e, (struct listing_source){i, store, store->side_ids[i]});
   }
   lf_scratch_free(ctx);
}

void
confirm_run(struct experiment *e)
{
   if (!e->store->new_lineup)
      return;

   struct lf_context *ctx = lf_scratch_create(e->ctx);
   query(ctx, e->store, SQL_BEGIN, "");
   replace_run(ctx, e);
   query(ctx, e->store, SQL_COMMIT, "");
   lf_scratch_free(ctx);
}

json_object *
find_result(struct lf_context *ctx, const struct experiment *e, const struct item *item,
            uint32_t side)
{
   return find_kept_result(ctx, e->store, side, item->tag, form_of(item, side)->hash);
}

void
keep_result(struct experiment *e, struct item *item, uint32_t side)
{
   struct store *store = e->store;

   query(e->ctx, store, SQL_BEGIN, "");
   query(e->ctx, store, SQL_DROP_LISTING, "hii", form_of(item, side)->hash, (int64_t)item->tag,
         store->side_ids[side]);
   put_result(e->scratch, e, item, side);
   query(e->ctx, store, SQL_COMMIT, "");
   lf_scratch_free(e->scratch);
}

void
keep_listing(const struct experiment *e, const struct item *item, uint32_t side,
             struct lf_bytes listing)
{
   query(e->ctx, e->store, SQL_PUT_LISTING, "hiib", form_of(item, side)->hash, (int64_t)item->tag,
         e->store->side_ids[side], listing);
}

struct lf_bytes
find_listing(struct lf_context *ctx, const struct experiment *e, const struct item *item,
             uint32_t side)
{
   struct lf_bytes listing = {0};

   for (uint32_t i = 0; i < e->listing_sources.count && !listing.data; i++) {
      const struct listing_source *source = &e->listing_sources.data[i];
      if (source->side == side)
         listing = look_up(ctx, source->store, SQL_FIND_LISTING, form_of(item, side)->hash,
                           item->tag, source->id);
   }
   return listing;
}
