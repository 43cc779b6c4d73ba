/* SPDX-License-Identifier: MIT */

/* The SQLite file of --db. docs/saved-runs.md describes its tables. */

#ifndef LF_LAB_STORE_DATABASE_H
#define LF_LAB_STORE_DATABASE_H

#include <sqlite3.h>

#include "base/bytes.h"

enum statement {
   SQL_BEGIN_READING,
   SQL_BEGIN,
   SQL_COMMIT,
   SQL_ADD_SIDE,
   SQL_FIND_SIDE,
   SQL_PUT_RESULT,
   SQL_FIND_RESULT,
   SQL_PUT_LISTING,
   SQL_FIND_LISTING,
   SQL_DROP_LISTING,
   SQL_ANY_LISTING,
   SQL_DROP_SHADERS,
   SQL_DROP_RUNS,
   SQL_ADD_RUN,
   SQL_ADD_SHADER,
   SQL_RUNS,
   SQL_SHADERS,
   NUM_STATEMENTS,
};

struct store {
   const char *path;
   bool is_written;
   sqlite3 *db;
   sqlite3_stmt *statements[NUM_STATEMENTS];
   int64_t *side_ids;      /* by the experiment's side, once begin_run() has been called */
   const char *new_lineup; /* of a run that has not yet taken the old one's place */
};

/* By its first bytes. It may be another program's. */
bool is_database(struct lf_bytes start);

/* Fails, without having touched the file, unless that is a store, or is empty or missing. */
void check_store(struct lf_context *ctx, const char *path);

/* It stays open as long as `owner`. Only one that `is_written` is made if it is missing. */
struct store *open_store(struct lf_context *ctx, struct lf_context *owner, const char *path,
                         bool is_written);

/* Runs the statement up to its first row, and returns it if it has one. `types` has a letter for
 * each argument: i for int64_t, t for text, h for a uint64_t hash, and b for struct lf_bytes.
 */
sqlite3_stmt *query(struct lf_context *ctx, struct store *store, enum statement statement,
                    const char *types, ...);

/* Returns the statement if it has another row. One that is left before its end must be reset. */
sqlite3_stmt *next_row(struct lf_context *ctx, const struct store *store, sqlite3_stmt *statement);

/* It lasts until the next row. */
struct lf_bytes column_bytes(struct lf_context *ctx, sqlite3_stmt *row, int column);

#endif
