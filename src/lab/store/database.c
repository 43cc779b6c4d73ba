/* SPDX-License-Identifier: MIT */

#include "lab/store/database.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "lab/io/files.h"

#define MAGIC "SQLite format 3"

#define APPLICATION_ID        "LFab"
#define APPLICATION_ID_OFFSET 68
#define SCHEMA_VERSION        1
#define WAIT_MILLISECONDS     600000

#define TEXT_OF(token) #token
#define TEXT(macro)    TEXT_OF(macro)

static const char schema[] =
   "PRAGMA application_id = 0x4c466162;"
   "PRAGMA user_version = " TEXT(
      SCHEMA_VERSION) ";"
                      "CREATE TABLE sides (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, side "
                      "TEXT NOT NULL);"
                      "CREATE TABLE results (hash TEXT NOT NULL, kind INTEGER NOT NULL, side "
                      "INTEGER NOT NULL,"
                      " result TEXT NOT NULL, UNIQUE (hash, kind, side));"
                      "CREATE TABLE listings (hash TEXT NOT NULL, kind INTEGER NOT NULL, side "
                      "INTEGER NOT NULL,"
                      " listing BLOB NOT NULL, UNIQUE (hash, kind, side));"
                      "CREATE TABLE runs (id INTEGER PRIMARY KEY, lineup TEXT NOT NULL, shard "
                      "INTEGER NOT NULL,"
                      " header TEXT NOT NULL);"
                      "CREATE TABLE shaders (run INTEGER NOT NULL, position INTEGER NOT NULL, item "
                      "TEXT NOT NULL,"
                      " PRIMARY KEY (run, position)) WITHOUT ROWID;";

#define OF_RESULT   " WHERE hash = ? AND kind = ? AND side = ?"
#define IS_REPLACED " WHERE lineup != ?1 OR ?2 IN (shard, 0)"

static const char *const statements[NUM_STATEMENTS] = {
   [SQL_BEGIN_READING] = "BEGIN",
   [SQL_BEGIN] = "BEGIN IMMEDIATE",
   [SQL_COMMIT] = "COMMIT",
   [SQL_ADD_SIDE] = "INSERT OR IGNORE INTO sides (key, side) VALUES (?, ?)",
   [SQL_FIND_SIDE] = "SELECT id FROM sides WHERE key = ?",
   [SQL_PUT_RESULT] = "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)",
   [SQL_FIND_RESULT] = "SELECT result FROM results" OF_RESULT,
   [SQL_PUT_LISTING] = "INSERT OR REPLACE INTO listings VALUES (?, ?, ?, ?)",
   [SQL_FIND_LISTING] = "SELECT listing FROM listings" OF_RESULT,
   [SQL_DROP_LISTING] = "DELETE FROM listings" OF_RESULT,
   [SQL_ANY_LISTING] = "SELECT 1 FROM listings LIMIT 1",
   [SQL_DROP_SHADERS] = "DELETE FROM shaders WHERE run IN (SELECT id FROM runs" IS_REPLACED ")",
   [SQL_DROP_RUNS] = "DELETE FROM runs" IS_REPLACED,
   [SQL_ADD_RUN] = "INSERT INTO runs (lineup, shard, header) VALUES (?, ?, ?)",
   [SQL_ADD_SHADER] = "INSERT INTO shaders VALUES (?, ?, ?)",
   [SQL_RUNS] = "SELECT id, header FROM runs ORDER BY shard",
   [SQL_SHADERS] = "SELECT item FROM shaders WHERE run = ? ORDER BY position",
};

static void
check(struct lf_context *ctx, const struct store *store, int result)
{
   const int cause = sqlite3_system_errno(store->db);

   if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
      return;
   if (result == SQLITE_NOMEM)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   if (!store->is_written)
      lf_fail(ctx, LF_ERROR_IO, "cannot read the store %s: %s", store->path,
              sqlite3_errmsg(store->db));

   const bool is_of_system = result == SQLITE_IOERR || result == SQLITE_CANTOPEN;
   lf_fail(ctx, LF_ERROR_IO, "cannot write the store %s: %s%s", store->path,
           is_of_system && cause ? strerror(cause) : sqlite3_errmsg(store->db),
           result == SQLITE_IOERR || result == SQLITE_FULL
              ? ". Its results are safe, and once there is room the same command goes on"
              : "");
}

static void
execute(struct lf_context *ctx, const struct store *store, const char *sql)
{
   check(ctx, store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

bool
is_database(struct lf_bytes start)
{
   return start.size >= sizeof(MAGIC) && !memcmp(start.data, MAGIC, sizeof(MAGIC));
}

/* SQLite is not asked, since it may write to a file that it only opens. */
void
check_store(struct lf_context *ctx, const char *path)
{
   struct file_start buffer;
   struct stat status;

   if (stat(path, &status) && errno == ENOENT)
      return;

   const struct lf_bytes start = peek_at_file(path, &buffer);
   if (!start.data)
      lf_fail(ctx, LF_ERROR_IO, "%s cannot be a store: it is no file that can be read", path);
   if (start.size && (!is_database(start) || start.size < APPLICATION_ID_OFFSET + 4 ||
                      memcmp(start.data + APPLICATION_ID_OFFSET, APPLICATION_ID, 4) != 0))
      lf_malformed(ctx, "%s is %s, and is left as it was", path,
                   is_database(start) ? "another program's database" : "not a store");
}

/* Without its log a store is one file again, which can be copied, or read from a read-only folder.
 * That change fails at once if another process has the store open.
 */
static void
close_store(void *data)
{
   struct store *store = data;

   for (size_t i = 0; i < NUM_STATEMENTS; i++)
      sqlite3_finalize(store->statements[i]);
   if (store->is_written && store->side_ids) {
      sqlite3_busy_timeout(store->db, 0);
      sqlite3_exec(store->db, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
   }
   sqlite3_close(store->db);
}

static int
take_number(void *number, int count, char **values, char **names)
{
   return sscanf(values[0], "%" SCNd64, (int64_t *)number) != 1;
}

static int64_t
read_version(struct lf_context *ctx, const struct store *store)
{
   int64_t version = 0;

   check(ctx, store, sqlite3_exec(store->db, "PRAGMA user_version", take_number, &version, NULL));
   if (version < 0 || version > SCHEMA_VERSION)
      lf_unsupported(
         ctx, "the store %s is of version %" PRId64 ", and this Leapfrog reads up to version %d",
         store->path, version, SCHEMA_VERSION);
   return version;
}

/* With a log, a result costs no wait for the disk, and a power cut loses only the last few. The
 * tables come first, so that the file itself says whose it is.
 */
static void
prepare_to_write(struct lf_context *ctx, struct store *store)
{
   execute(ctx, store, "BEGIN IMMEDIATE");
   if (!read_version(ctx, store))
      execute(ctx, store, schema);
   execute(ctx, store, "COMMIT");

   /* This does not wait for another process that is making the same change. */
   int result;
   for (int waited = 0; (result = sqlite3_exec(store->db, "PRAGMA journal_mode = WAL", NULL, NULL,
                                               NULL)) == SQLITE_BUSY &&
                        waited < WAIT_MILLISECONDS;)
      waited += sqlite3_sleep(10);
   check(ctx, store, result);
   execute(ctx, store, "PRAGMA synchronous = NORMAL");
}

struct store *
open_store(struct lf_context *ctx, struct lf_context *owner, const char *path, bool is_written)
{
   struct store *store = lf_new(owner, struct store, 1);

   check_store(ctx, path);
   *store = (struct store){path, is_written};
   lf_defer(owner, close_store, store);

   /* To SQLite some relative names are not those of files. */
   const int result =
      sqlite3_open_v2(*path == '/' ? path : lf_format(ctx, "./%s", path), &store->db,
                      SQLITE_OPEN_READWRITE | (is_written ? SQLITE_OPEN_CREATE : 0), NULL);
   check(ctx, store, result);
   sqlite3_busy_timeout(store->db, WAIT_MILLISECONDS);
   execute(ctx, store, "PRAGMA trusted_schema = OFF");

   if (!read_version(ctx, store) && !is_written)
      lf_malformed(ctx, "the store %s is empty", path);
   if (is_written)
      prepare_to_write(ctx, store);
   return store;
}

static int
bind(sqlite3_stmt *statement, int index, char type, va_list *arguments)
{
   if (type == 'i')
      return sqlite3_bind_int64(statement, index, va_arg(*arguments, int64_t));
   if (type == 't')
      return sqlite3_bind_text(statement, index, va_arg(*arguments, const char *), -1,
                               SQLITE_TRANSIENT);
   if (type == 'b') {
      const struct lf_bytes bytes = va_arg(*arguments, struct lf_bytes);
      return sqlite3_bind_blob64(statement, index, bytes.data, bytes.size, SQLITE_TRANSIENT);
   }

   char text[2 * sizeof(uint64_t) + 1];
   snprintf(text, sizeof(text), "%016" PRIx64, va_arg(*arguments, uint64_t));
   return sqlite3_bind_text(statement, index, text, -1, SQLITE_TRANSIENT);
}

sqlite3_stmt *
query(struct lf_context *ctx, struct store *store, enum statement which, const char *types, ...)
{
   sqlite3_stmt **statement = &store->statements[which];
   int result = SQLITE_OK;
   va_list arguments;

   if (!*statement)
      check(ctx, store, sqlite3_prepare_v2(store->db, statements[which], -1, statement, NULL));
   sqlite3_reset(*statement);

   va_start(arguments, types);
   for (int i = 0; types[i] && result == SQLITE_OK; i++)
      result = bind(*statement, i + 1, types[i], &arguments);
   va_end(arguments);
   check(ctx, store, result);
   return next_row(ctx, store, *statement);
}

sqlite3_stmt *
next_row(struct lf_context *ctx, const struct store *store, sqlite3_stmt *statement)
{
   const int result = sqlite3_step(statement);
   check(ctx, store, result);
   return result == SQLITE_ROW ? statement : NULL;
}

struct lf_bytes
column_bytes(struct lf_context *ctx, sqlite3_stmt *row, int column)
{
   const uint8_t *data = sqlite3_column_blob(row, column);

   if (!data && sqlite3_errcode(sqlite3_db_handle(row)) == SQLITE_NOMEM)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   return (struct lf_bytes){data ? data : (const uint8_t *)"", sqlite3_column_bytes(row, column)};
}
