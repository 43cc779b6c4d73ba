/* SPDX-License-Identifier: MIT */

#include "fossil/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define MAGIC \
   "\x81"     \
   "FOSSILIZEDB"
#define HEADER_SIZE   16
#define NAME_SIZE     40
#define HASH_DIGITS   16
#define LEAST_VERSION 5
#define MOST_VERSION  6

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

static void
unmap(void *data)
{
   const struct lf_bytes *bytes = data;
   munmap((void *)bytes->data, bytes->size);
}

static struct lf_bytes
map_file(struct lf_context *ctx, const char *path)
{
   struct lf_bytes *bytes = lf_new(ctx, struct lf_bytes, 1);
   const int file = open(path, O_RDONLY | O_CLOEXEC);
   struct stat status;
   void *data = file < 0 || fstat(file, &status)
                   ? MAP_FAILED
                   : mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
   const int error = errno;

   if (file >= 0)
      close(file);
   if (data == MAP_FAILED)
      lf_fail(ctx, LF_ERROR_IO, "cannot map the archive: %s", strerror(error));

   *bytes = (struct lf_bytes){data, status.st_size};
   lf_defer(ctx, unmap, bytes);
   return *bytes;
}

static bool
read_hex(const uint8_t *digits, uint64_t *number)
{
   char text[HASH_DIGITS + 1] = {0};
   memcpy(text, digits, HASH_DIGITS);
   *number = strtoull(text, NULL, 16);
   return strspn(text, "0123456789abcdefABCDEF") == HASH_DIGITS;
}

static int
compare_entries(const void *left, const void *right)
{
   const struct lf_fossil_entry *a = left, *b = right;
   return a->tag != b->tag ? (a->tag > b->tag) - (a->tag < b->tag)
                           : (a->hash > b->hash) - (a->hash < b->hash);
}

struct lf_archive
lf_archive_open(struct lf_context *ctx, const char *path)
{
   return lf_archive_read(ctx, map_file(ctx, path));
}

struct lf_archive
lf_archive_read(struct lf_context *ctx, struct lf_bytes bytes)
{
   const size_t entry_size = NAME_SIZE + NUM_FIELDS * sizeof(uint32_t);
   struct lf_archive archive = {0};
   size_t at = HEADER_SIZE;

   if (bytes.size < HEADER_SIZE || !lf_is_archive(bytes))
      lf_malformed(ctx, "the file ends in the middle of the archive's header");
   if (bytes.data[HEADER_SIZE - 1] < LEAST_VERSION || bytes.data[HEADER_SIZE - 1] > MOST_VERSION)
      lf_unsupported(ctx, "the archive is of Fossilize's version %u, not %u or %u",
                     bytes.data[HEADER_SIZE - 1], LEAST_VERSION, MOST_VERSION);

   while (bytes.size - at >= entry_size &&
          bytes.size - at - entry_size >= field(bytes.data + at + NAME_SIZE, STORED_SIZE)) {
      struct lf_fossil_entry entry = {.header = bytes.data + at + NAME_SIZE};
      if (!read_hex(entry.header - HASH_DIGITS, &entry.hash) ||
          !read_hex(entry.header - HASH_DIGITS - HASH_DIGITS, &entry.tag))
         lf_malformed(ctx, "the archive has no entry at byte %zu, where one must start", at);
      lf_push(ctx, &archive.entries, entry);
      at += entry_size + field(entry.header, STORED_SIZE);
   }
   archive.is_cut_short = at != bytes.size;

   if (archive.entries.count)
      qsort(archive.entries.data, archive.entries.count, sizeof(*archive.entries.data),
            compare_entries);
   uint32_t kept = 0;
   for (uint32_t i = 0; i < archive.entries.count; i++) {
      if (!kept || compare_entries(&archive.entries.data[kept - 1], &archive.entries.data[i]))
         archive.entries.data[kept++] = archive.entries.data[i];
   }
   archive.entries.count = kept;
   return archive;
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

   bool is_sound =
      size <= LF_MAX_FILE_SIZE &&
      (!field(header, CHECKSUM) || field(header, CHECKSUM) == crc32(0, stored, stored_size));
   uint8_t *data = lf_new(ctx, uint8_t, is_sound ? size + 1 : 1);
   if (is_sound && format == FORMAT_PLAIN)
      memcpy(data, stored, size);
   else
      is_sound = is_sound && format == FORMAT_DEFLATE &&
                 uncompress(data, &size, stored, stored_size) == Z_OK;

   if (!is_sound)
      lf_malformed(ctx, "the archive's entry %016" PRIx64 " is damaged", entry->hash);
   return (struct lf_bytes){data, size};
}
