# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# tools/series levels. The sources go into one folder of NIR, as they are.

: "${root:?}"

levels_message='nir: Add a structurizer that takes any graph

nir_lower_goto_ifs_levels() keeps a stack of the joins that are still
open, and leaves several loops at once with one selector.  It is not
recursive, takes close to linear time, and verifies each result against
the graph.  Run it on unstructured SPIR-V before nir_lower_goto_ifs(),
which gets whatever is left.

Generated-by: Claude'

export_levels() {
   local tree nir=src/compiler/nir spirv=src/compiler/spirv/spirv_to_nir.c
   tree=$(tree_or_release "$@")
   make_scratch
   printf '%s\n' "$nir/nir.h" "$nir/meson.build" "$spirv" | copy_paths "$tree" "${scratch:?}"
   make_repository "$scratch" base
   cd "$scratch" || exit

   mkdir "$nir/levels"
   find "$root"/src/{base,structurize,nir_bridge} -name '*.[ch]' -exec cp -t "$nir/levels" {} +
   rm "$nir"/levels/{bytes.h,file.[ch],text.[ch],print.[ch],load.c,hook.c,mesa_plugin.c}
   cp "$root"/include/leapfrog/{error,plugin}.h "$nir/levels"
   sed -i -E 's,^(#include ")(base|structurize(/[a-z]+)?|nir_bridge|leapfrog)/,\1,; s,^#include "(nir[a-z_]*\.h)",#include "../\1",' "$nir"/levels/*
   sed -i '/^bool nir_lower_goto_ifs_levels(.*;$/,+1d' "$nir/levels/levels_pass.c"

   # Only the series gives jumps their controls.
   if ! grep -q 'nir_block \*loop_merge;' "$nir/nir.h"; then
      rm "$nir/levels/read_hints.c"
      sed -i '/lf_nir_read_hints(ctx/d' "$nir/levels/pass.c"
      sed -i '/^\/\* Adds the controls/,+2d' "$nir/levels/bridge.h"
   fi

   (cd "$nir" && LC_ALL=C find levels -type f -printf "    '%p',\n" | LC_ALL=C sort) >.git/sources
   sed -i '/^ *files_libnir +\?= files($/r .git/sources' "$nir/meson.build"
   sed -i '/^bool nir_lower_goto_ifs(/a bool nir_lower_goto_ifs_levels(nir_shader *shader);' "$nir/nir.h"
   sed -i 's/^\( *\)nir_lower_goto_ifs(b->shader);/\1nir_lower_goto_ifs_levels(b->shader);\n&/' "$spirv"
   [ "$(git diff --name-only | wc -l)" = 3 ] || die "$tree is too unlike Mesa ${mesa_version:?} to add the pass to"

   git add -A
   git_in . -c commit.gpgsign=false commit -qm "$levels_message"
   git format-patch -1 --stdout --zero-commit --no-signature --no-signoff --src-prefix=a/ --dst-prefix=b/
}
