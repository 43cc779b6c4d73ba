/* SPDX-License-Identifier: MIT */

/* After its header, a file is a row of entries:
 *
 *    tag (24 hex digits) | hash (16 hex digits) | stored size, format, checksum, size | payload
 */

#include "lab/fossil/archive.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "lab/io/files.h"

#define MAGIC \
   "\x81"     \
   "FOSSILIZEDB"
#define HEADER_SIZE   16
#define NAME_SIZE     40
#define ENTRY_SIZE    (NAME_SIZE + NUM_FIELDS * sizeof(uint32_t)) /* without its payload */
#define LEAST_VERSION 5
#define MOST_VERSION  6

#define MAX_IDENTIFIER_SIZE 32

/* The words of a payload's header. */
enum {
   STORED_SIZE,
   FORMAT,
   CHECKSUM,
   SIZE,
   NUM_FIELDS
};

enum {
   FORMAT_PLAIN = 1,
   FORMAT_DEFLATE = 2,
};

static uint32_t
field(const uint8_t *header, size_t index)
{
   return lf_read_u32(header + index * sizeof(uint32_t));
}

bool
lf_is_archive(struct lf_bytes start)
{
   return start.size >= strlen(MAGIC) && !memcmp(start.data, MAGIC, strlen(MAGIC));
}

bool
lf_is_blank_archive(struct lf_bytes start)
{
   static const uint8_t zeros[HEADER_SIZE];
   return start.size && !memcmp(start.data, zeros, LF_MIN(start.size, sizeof(zeros)));
}

static bool
read_hex(const uint8_t *digits, uint64_t *number)
{
   char text[LF_FOSSIL_HASH_DIGITS + 1] = {0};
   memcpy(text, digits, LF_FOSSIL_HASH_DIGITS);
   *number = strtoull(text, NULL, 16);
   return strspn(text, "0123456789abcdefABCDEF") == LF_FOSSIL_HASH_DIGITS;
}

static int
compare_entries(const void *left, const void *right)
{
   const struct lf_fossil_entry *a = left, *b = right;
   return a->tag != b->tag ? (a->tag > b->tag) - (a->tag < b->tag)
                           : (a->hash > b->hash) - (a->hash < b->hash);
}

/* Of two with one name, the earlier in the file goes first. */
static int
compare_entries_and_places(const void *left, const void *right)
{
   const struct lf_fossil_entry *a = left, *b = right;
   const int order = compare_entries(a, b);
   return order ? order : (a->header > b->header) - (a->header < b->header);
}

static void
sort_entries(struct lf_archive *archive)
{
   struct lf_fossil_entry *entries = archive->entries.data;
   uint32_t kept = 0;

   if (entries)
      qsort(entries, archive->entries.count, sizeof(*entries), compare_entries_and_places);
   for (uint32_t i = 0; entries && i < archive->entries.count; i++) {
      if (!kept || compare_entries(&entries[kept - 1], &entries[i]))
         entries[kept++] = entries[i];
   }
   archive->entries.count = kept;
}

/* Returns the size of the whole entry that starts at the byte, or 0 if none does. */
static size_t
read_entry(struct lf_bytes bytes, size_t at, struct lf_fossil_entry *entry)
{
   if (bytes.size - at < ENTRY_SIZE)
      return 0;

   const uint8_t *header = entry->header = bytes.data + at + NAME_SIZE;
   const bool is_whole =
      (field(header, FORMAT) == FORMAT_PLAIN || field(header, FORMAT) == FORMAT_DEFLATE) &&
      field(header, STORED_SIZE) <= bytes.size - at - ENTRY_SIZE &&
      read_hex(header - LF_FOSSIL_HASH_DIGITS, &entry->hash) &&
      read_hex(header - LF_FOSSIL_HASH_DIGITS - LF_FOSSIL_HASH_DIGITS, &entry->tag);
   return is_whole ? ENTRY_SIZE + field(header, STORED_SIZE) : 0;
}

static bool
has_wrong_checksum(const uint8_t *header)
{
   return field(header, CHECKSUM) &&
          field(header, CHECKSUM) !=
             crc32(0, header + NUM_FIELDS * sizeof(uint32_t), field(header, STORED_SIZE));
}

/* Whether the entry's header reached the disk and the end of its payload did not. Checksums are
 * slow, so only an entry that ends in a zero or has no successor is checked. Without a checksum the
 * damage shows only in plain JSON, which ends in no zero.
 */
static bool
is_torn(struct lf_bytes bytes, const struct lf_fossil_entry *entry, size_t end)
{
   struct lf_fossil_entry next;

   if (bytes.data[end - 1])
      return !read_entry(bytes, end, &next) && has_wrong_checksum(entry->header);
   return has_wrong_checksum(entry->header) ||
          (field(entry->header, FORMAT) == FORMAT_PLAIN && entry->tag != LF_FOSSIL_SHADER);
}

/* Under the names of real entries, Fossilize also keeps files of notes: that a hash was replayed
 * (no payload), when it was last used (a time), or what a driver calls a shader (an identifier).
 */
static bool
is_note(const struct lf_fossil_entry *entry)
{
   const uint32_t size =
      field(entry->header, field(entry->header, FORMAT) == FORMAT_PLAIN ? STORED_SIZE : SIZE);
   return !size || size == sizeof(uint64_t) ||
          (entry->tag == LF_FOSSIL_SHADER && size <= MAX_IDENTIFIER_SIZE);
}

/* A later run of the game appends after damage, so the search goes on byte by byte, also inside a
 * torn entry. It does not look inside a second one there, which would take quadratic time.
 */
static void
find_entries(struct lf_context *ctx, struct lf_bytes bytes, struct lf_archive *archive)
{
   for (size_t at = HEADER_SIZE, torn_end = 0, size; at < bytes.size; at += size) {
      struct lf_fossil_entry entry;
      size = read_entry(bytes, at, &entry);

      if (size && (is_note(&entry) || entry.tag > LF_FOSSIL_RAY_TRACING))
         continue;
      if (size && !is_torn(bytes, &entry, at + size)) {
         lf_push(ctx, &archive->entries, entry);
         continue;
      }

      if (!size || at >= torn_end) {
         torn_end = LF_MAX(torn_end, at + size);
         size = 1;
      }
      if (!archive->num_damaged)
         archive->first_damaged = at;
      archive->num_damaged += size;
   }
}

static void
check_header(struct lf_context *ctx, struct lf_bytes bytes)
{
   if (bytes.size < HEADER_SIZE || !lf_is_archive(bytes))
      lf_malformed(ctx, "the file ends in the middle of the archive's header");
   if (bytes.data[HEADER_SIZE - 1] < LEAST_VERSION || bytes.data[HEADER_SIZE - 1] > MOST_VERSION)
      lf_unsupported(ctx, "the archive is of Fossilize's version %u, not %u or %u",
                     bytes.data[HEADER_SIZE - 1], LEAST_VERSION, MOST_VERSION);
}

struct lf_archive
lf_archive_open(struct lf_context *ctx, const char *path)
{
   return lf_archive_read(ctx, map_file(ctx, path));
}

struct lf_archive
lf_archive_read(struct lf_context *ctx, struct lf_bytes bytes)
{
   struct lf_archive archive = {.is_blank = lf_is_blank_archive(bytes)};

   if (!archive.is_blank)
      check_header(ctx, bytes);
   find_entries(ctx, bytes, &archive);
   sort_entries(&archive);
   return archive;
}

uint32_t
lf_archive_count_applications(const struct lf_archive *archive)
{
   uint32_t count = 0;
   while (count < archive->entries.count &&
          archive->entries.data[count].tag == LF_FOSSIL_APPLICATION)
      count++;
   return count;
}

const struct lf_fossil_entry *
lf_archive_find(const struct lf_archive *archive, uint64_t tag, uint64_t hash)
{
   const struct lf_fossil_entry key = {tag, hash};
   return archive->entries.count ? bsearch(&key, archive->entries.data, archive->entries.count,
                                           sizeof(key), compare_entries)
                                 : NULL;
}

struct lf_bytes
lf_fossil_payload(struct lf_context *ctx, const struct lf_fossil_entry *entry)
{
   const uint8_t *header = entry->header, *stored = header + NUM_FIELDS * sizeof(uint32_t);
   const uint32_t stored_size = field(header, STORED_SIZE), format = field(header, FORMAT);
   uLongf size = format == FORMAT_PLAIN ? stored_size : field(header, SIZE);

   const bool is_sound = size <= LF_MAX_FILE_SIZE && !has_wrong_checksum(header);
   uint8_t *data = lf_new(ctx, uint8_t, is_sound ? size + 1 : 1);
   int result = is_sound ? Z_OK : Z_DATA_ERROR;

   if (is_sound && format == FORMAT_PLAIN)
      memcpy(data, stored, size);
   else if (is_sound)
      result = uncompress(data, &size, stored, stored_size);

   if (result == Z_MEM_ERROR)
      lf_fail(ctx, LF_ERROR_MEMORY, "out of memory");
   if (result != Z_OK)
      lf_malformed(ctx, "the archive's entry %016" PRIx64 " is damaged", entry->hash);
   return (struct lf_bytes){data, size};
}
