# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# What patches/ holds. Each folder is a series, with a cover letter in cover.txt.
#
# The patches of `levels` leave out the files that NIR takes from src/ as they are. A patch brings
# such a file by listing it in $levels_folder/meson.build.

: "${root:?}"

levels_folder=src/compiler/nir/levels
files_of_nir_alone=(meson.build base/context.h structurize/graph/types.h)

# The series that the drivers get, in order.
numbered_series() (
   cd "$root/patches" || exit
   LC_ALL=C
   printf '%s\n' [0-9]*/ | tr -d /
)

# find_series NAME: prints its folder's name. The number may be left out.
find_series() {
   local series
   for series in $(numbered_series) levels; do
      if [[ $1 = "$series" || $1 = "${series#[0-9]*-}" ]]; then
         echo "$series"
         return
      fi
   done
   die "there is no series $1, only $(numbered_series | cut -d- -f2- | xargs) levels"
}

is_copied_from_src() {
   [[ " ${files_of_nir_alone[*]} " != *" $1 "* ]]
}

# The patch's name, with its series.
name_of() {
   echo "$(basename "$(dirname "$1")")/${1##*/}"
}

# add_sources PATCH: prints a patch of `levels` in whole.
add_sources() {
   local file
   cat "$1"
   while read -r file; do
      is_copied_from_src "$file" || continue
      [ -f "$root/src/$file" ] || die "patches/$(name_of "$1") lists src/$file, which does not exist"
      git -C "$root/src" diff --no-index --no-color --no-ext-diff "--src-prefix=a/$levels_folder/" \
         "--dst-prefix=b/$levels_folder/" /dev/null "$file" || true
   done < <(sed -n "\,^+++ b/$levels_folder/meson.build,,/^diff /s/^+  '\(.*\)',$/\1/p" "$1")
}

# Fills $scratch/series with whole patches. The next two functions print paths in there.
gather_patches() {
   local patch
   cp -R "$root/patches" "${scratch:?}/series"
   for patch in "$root"/patches/*.patch; do
      [ ! -e "$patch" ] || say "patches/${patch##*/} is in no series, so only the drivers get it"
   done
   for patch in "$root"/patches/levels/*.patch; do
      add_sources "$patch" >"$scratch/series/$(name_of "$patch")"
   done
}

# patches_of SERIES...
patches_of() {
   local series
   for series in "$@"; do
      printf '%s\n' "$scratch/series/$series"/*.patch
   done
}

# needs_of SERIES [FOLDER]: the patches of other series that must come first. Its cover letter has a
# pattern.
needs_of() {
   local folder=${2:-$scratch/series} pattern
   pattern=$(sed -n 's/^Needs: //p' "$folder/$1/cover.txt")
   if [ -n "$pattern" ]; then
      compgen -G "$folder/$pattern" | LC_ALL=C sort || die "the series $1 needs $pattern, and there is no such patch"
   fi
}

all_patches() {
   local series
   for series in $(numbered_series) levels; do
      patches_of "$series"
   done
}
