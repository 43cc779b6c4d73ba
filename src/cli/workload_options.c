/* SPDX-License-Identifier: MIT */

/* Reads the options that describe a workload, before any shader is known. */

#include "cli/workload_options.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "lab/io/console.h"
#include "lab/workload/dds.h"

#define ZEROS  "zeros:"
#define RANDOM "random:"

#define MAX_SAMPLES 64

const char *
split_name(struct lf_context *ctx, const char *text, const char **name)
{
   const size_t length = strcspn(text, "=/");
   *name = text[length] == '=' && length && access(text, F_OK)
              ? lf_format(ctx, "%.*s", (int)length, text)
              : NULL;
   return *name ? text + length + 1 : text;
}

static struct lf_bytes
read_content(struct lf_context *ctx, const struct arguments *args, const char *source)
{
   if (lf_has_prefix(source, ZEROS))
      return (struct lf_bytes){NULL,
                               parse_number(args, ZEROS, source + strlen(ZEROS), 1, UINT32_MAX)};

   blame(source);
   const struct lf_bytes content = read_input(ctx, source);
   if (!content.size)
      lf_malformed(ctx, "the file is empty");
   blame(NULL);
   return content;
}

/* The next word of a list, without the spaces around it. */
static char *
next_word(char **rest, const char *separators)
{
   char *word = strsep(rest, separators);
   word += strspn(word, " ");
   for (size_t end = strlen(word); end && word[end - 1] == ' ';)
      word[--end] = 0;
   return word;
}

static void
parse_buffer(struct lf_context *ctx, const struct arguments *args, const char *text,
             struct supply *buffer)
{
   const size_t length = strcspn(text, ":/");
   if (text[length] == ':' && access(text, F_OK)) {
      const char *word = lf_format(ctx, "%.*s", (int)length, text);
      buffer->format = lf_format_named(word);
      if (buffer->format)
         text += length + 1;
      else if (strchr(word, '_'))
         usage_error(args, "%s is no file, and %s no format", text, word);
   }

   if (lf_has_prefix(text, RANDOM) && access(text, F_OK)) {
      buffer->source = CONTENT_RANDOM;
      buffer->content.size = parse_number(args, RANDOM, text + strlen(RANDOM), 1, UINT32_MAX);
   } else {
      buffer->content = read_content(ctx, args, text);
      buffer->source = buffer->content.data ? CONTENT_FILE : CONTENT_ZEROS;
   }
}

static void
parse_texture_word(const struct arguments *args, char *word, struct supply *texture)
{
   uint32_t *const counts[] = {&texture->layers, &texture->levels, &texture->samples};
   static const char *const names[] = {"layers", "levels", "samples"};
   static const uint32_t most[] = {LF_MAX_TEXTURE_SIDE, LF_MAX_TEXTURE_LEVELS, MAX_SAMPLES};

   if (isdigit((unsigned char)*word) && !texture->extent[0]) {
      for (uint32_t i = 0; i < 3 && word; i++)
         texture->extent[i] =
            parse_number(args, "a texture's side", i < 2 ? next_word(&word, "xX") : word, 1,
                         LF_MAX_TEXTURE_SIDE);
   } else if (strchr(word, '=')) {
      const unsigned i =
         parse_name(args, "--texture", next_word(&word, "="), names, LF_ARRAY_SIZE(names));
      *counts[i] = parse_number(args, names[i], word, 1, most[i]);
   } else if (!texture->format && lf_format_named(word)) {
      texture->format = lf_format_named(word);
   } else {
      usage_error(
         args, "--texture takes one size and one format, such as 64x64,R8G8B8A8_UNORM, not \"%s\"",
         word);
   }
}

static void
read_texture_file(struct lf_context *ctx, const char *path, struct supply *texture)
{
   blame(path);
   const struct lf_bytes file = read_input(ctx, path);
   if (!is_dds(file))
      lf_unsupported(ctx, "this is not DDS. Plain texels need a size, as in %s=64x64:%s",
                     texture->name, path);
   read_dds(ctx, file, texture);
   blame(NULL);
}

static void
parse_texture(struct lf_context *ctx, const struct arguments *args, const char *text,
              struct supply *texture)
{
   texture->source = CONTENT_FILE;
   if (!access(text, F_OK) || (!strchr(text, ':') && strpbrk(text, "./"))) {
      read_texture_file(ctx, text, texture);
      return;
   }

   char *source = lf_format(ctx, "%s", text);
   for (char *rest = strsep(&source, ":"); source && rest;)
      parse_texture_word(args, next_word(&rest, ","), texture);
   if (!source || !texture->extent[0])
      usage_error(
         args,
         "--texture takes a DDS file, or a size and a file such as t0=64x64:texels.bin, not \"%s\"",
         optarg);
   if (texture->samples & (texture->samples - 1))
      usage_error(args, "samples takes a power of two, not %u", texture->samples);

   if (!strcmp(source, "zeros")) {
      texture->source = CONTENT_ZEROS;
   } else if (!strcmp(source, "random")) {
      texture->source = CONTENT_RANDOM;
   } else {
      texture->content = read_content(ctx, args, source);
      if (texture->content.data && is_dds(texture->content))
         usage_error(args, "%s is DDS, which has its own size and format", source);
   }
}

static struct lf_sampler_state
parse_sampler(struct lf_context *ctx, const struct arguments *args, const char *text)
{
   /* Each of the three groups is in the order of Vulkan's numbers. */
   enum {
      FILTERS = 0,
      ADDRESS_MODES = 2,
      COMPARISONS = 6
   };
   static const char *const words[] = {
      "point", "linear", "wrap",       "mirror",  "clamp",     "border",        "never",
      "less",  "equal",  "less-equal", "greater", "not-equal", "greater-equal", "always"};
   struct lf_sampler_state state = {VK_FILTER_NEAREST, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
   uint32_t seen = 0;

   for (char *rest = lf_format(ctx, "%s", text); rest;) {
      const unsigned i =
         parse_name(args, "--sampler", next_word(&rest, ","), words, LF_ARRAY_SIZE(words));
      const unsigned group = i >= COMPARISONS     ? COMPARISONS
                             : i >= ADDRESS_MODES ? ADDRESS_MODES
                                                  : FILTERS;
      if (seen >> group & 1)
         usage_error(args,
                     "--sampler takes one filter, one address mode and one comparison, not \"%s\"",
                     text);
      seen |= 1u << group;

      if (group == FILTERS)
         state.filter = i;
      else if (group == ADDRESS_MODES)
         state.addressing = i - group;
      else
         state.comparison = i - group;
   }
   state.compares = seen >> COMPARISONS;
   return state;
}

static struct supply
parse_supply(struct lf_context *ctx, const struct arguments *args, int option)
{
   struct supply supply = {option - OPTION_BUFFER, .is_given = true};
   const char *text = split_name(ctx, optarg, &supply.name);

   if (option == OPTION_BUFFER) {
      parse_buffer(ctx, args, text, &supply);
   } else if (!supply.name) {
      usage_error(args, "%s starts with a name and =, and \"%s\" does not",
                  option_name(supply.kind), optarg);
   } else if (option == OPTION_TEXTURE) {
      parse_texture(ctx, args, text, &supply);
   } else if (option == OPTION_SAMPLER) {
      supply.sampler = parse_sampler(ctx, args, text);
   } else {
      supply.source = CONTENT_FILE;
      supply.content = read_content(ctx, args, text);
   }
   return supply;
}

void
take_workload_option(struct lf_context *ctx, const struct arguments *args, int option,
                     struct workload_options *options)
{
   if (option <= OPTION_SCENE) {
      lf_push(ctx, &options->supplies, parse_supply(ctx, args, option));
   } else if (option == OPTION_FILL) {
      options->fill =
         CONTENT_ZEROS + parse_name(args, "--fill", optarg, (const char *[]){"zeros", "random"}, 2);
   } else if (option == OPTION_GROUPS) {
      char *rest = lf_format(ctx, "%s", optarg);
      for (uint32_t i = 0; i < 3; i++)
         options->groups[i] =
            rest ? parse_number(args, "--groups", i < 2 ? strsep(&rest, ",") : rest, 1, UINT32_MAX)
                 : 1;
   } else if (option == OPTION_PUSH) {
      const struct lf_bytes content = read_content(ctx, args, optarg);
      const size_t size = (content.size + 3) / 4 * 4;
      uint8_t *padded = lf_new(ctx, uint8_t, size);
      if (content.data)
         memcpy(padded, content.data, content.size);
      options->push_constants = (struct lf_bytes){padded, size};
   } else if (option == OPTION_DEVICE) {
      options->device = parse_number(args, "--device", optarg, 0, UINT32_MAX);
   } else {
      options->is_lavapipe = true;
   }
}
