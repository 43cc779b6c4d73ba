# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Gets Mesa's source and keeps a patched copy of it up to date.
#
# The original is $mesa_dir/pristine, which is Mesa as released, or else a user's tree.
# The copy is $mesa_dir/source. It shares the release's files through hard links.

: "${root:?}" "${cache:?}" "${mesa_dir:?}" "${mesa_version:?}" "${mesa_sha256:?}" "${driver_folders:?}"
: "${all_drivers:?}" "${driver:?}" "${flavor:?}" "${takes_patches:?}" "${user_tree?}" "${patch_advice?}" "${skipped_patches?}"

tarball=$cache/mesa-$mesa_version.tar.xz

is_pinned_tarball() {
   [ -f "$1" ] && [ "$(sha256sum <"$1")" = "$mesa_sha256  -" ]
}

download_from_mesa() {
   curl -fsSL --connect-timeout 15 -o "$tarball.new" \
      "https://archive.mesa3d.org/mesa-$mesa_version.tar.xz" 2>"$cache/download.log" &&
      is_pinned_tarball "$tarball.new" && mv "$tarball.new" "$tarball"
}

download_from_debian() {
   local folder=$cache/debian-source found
   is_debian || return
   rm -rf "$folder"
   mkdir "$folder"
   (cd "$folder" && private_apt deb-src trixie-backports source --download-only mesa) >>"$cache/download.log" 2>&1 || return

   found=$(find "$folder" -name 'mesa_*.orig.tar.?z')
   if ! is_pinned_tarball "$found"; then
      offer_other_version "$found"
   fi
   mv "$found" "$tarball"
   rm -r "$folder"
}

offer_other_version() {
   local tree=$cache/other-mesa
   say "Debian's trixie-backports no longer has Mesa $mesa_version: it has $(basename "$1")"
   rm -rf "$tree"
   extract "$1" "$tree"
   if patch_files "$tree" "$cache/other-mesa.patched" >/dev/null 2>&1; then
      die "the patches apply to that version. To use it, export LEAPFROG_MESA=$tree"
   fi
   die "the patches do not apply to it. Get mesa-$mesa_version.tar.xz and set LEAPFROG_MESA to its path"
}

# extract TARBALL FOLDER
extract() {
   mkdir -p "$2"
   tar -xf "$1" -C "$2" --strip-components=1 --no-same-owner
}

unpack_mesa() {
   local new=$mesa_dir/new
   if [ ! -d "$mesa_dir/pristine" ]; then
      rm -rf "$new"
      mkdir -p "$new"
      if [ -n "${LEAPFROG_MESA:-}" ]; then
         is_pinned_tarball "$LEAPFROG_MESA" ||
            die "LEAPFROG_MESA: $LEAPFROG_MESA is neither a folder nor mesa-$mesa_version.tar.xz (SHA-256 $mesa_sha256)"
         extract "$LEAPFROG_MESA" "$new"
      else
         if ! is_pinned_tarball "$tarball"; then
            say "downloading Mesa $mesa_version (78 MB)"
            download_from_mesa || download_from_debian ||
               die "cannot download Mesa (see $cache/download.log). Get mesa-$mesa_version.tar.xz and set LEAPFROG_MESA to its path"
         fi
         extract "$tarball" "$new"
      fi
      mv "$new" "$mesa_dir/pristine"
   fi

   if [ ! -d "$mesa_dir/source" ]; then
      rm -rf "$new"
      cp -al "$mesa_dir/pristine" "$new"
      mv "$new" "$mesa_dir/source"
   fi
}

# The next steps run each time that a tree is used. A version manager's python3 is slow to start.
any_python=/usr/bin/python3
[ -x "$any_python" ] || any_python=python3

# patch_files TREE OUT [OPTION...]: see patching.py.
patch_files() {
   local patch patches=()
   for patch in "$root"/patches/*.patch; do
      [[ -n $skipped_patches && ${patch##*/} =~ $skipped_patches ]] || patches+=("$patch")
   done
   rm -rf "$2"
   mkdir -p "$2"
   "$any_python" "$root/setup/patching.py" "${@:3}" -- "$1" "$2" "${patches[@]}"
}

# unwanted_paths NAME...: prints a pattern for the files of Mesa that those drivers do not need.
# Builds that share the copy count too.
unwanted_paths() {
   local name
   printf '^docs/|/tests/'
   for name in "${all_drivers[@]}"; do
      if [[ " $* " != *" $name "* && -z $(find "$mesa_dir"/driver-* -name "${manifest_of[$name]:?}*" 2>/dev/null) ]]; then
         printf '|^%s/' "${folder_of[$name]:?}"
      fi
   done
}

# update_source NAME...: brings the copy to what the original and this checkout describe. Only
# files whose content changes get a new date, so only they are compiled again.
update_source() {
   local original=${user_tree:-$mesa_dir/pristine} overlay=$mesa_dir/overlay options=() folder
   local ours=$overlay/src/compiler/spirv/structurizers applied=0
   rm -rf "$overlay"
   mkdir -p "$overlay"

   if $takes_patches; then
      if [ -n "$user_tree" ]; then
         options=("--unwanted=$(unwanted_paths "$@")")
      fi
      if ! applied=$(patch_files "$original" "$overlay" "${options[@]}"); then
         [ -z "$patch_advice" ] || say "$patch_advice"
         exit 1
      fi

      for folder in "${driver_folders[@]}"; do
         mkdir -p "$ours/$folder"
         cp -r --no-preserve=mode "$root/$folder/." "$ours/$folder"
      done
      mv "$ours/src/nir_bridge/in-mesa.build" "$ours/meson.build"
   fi

   "$any_python" "$root/setup/mirror.py" "$original" "$overlay" "$mesa_dir/source" >"$mesa_dir/source.digest"
   echo "$applied" >"$mesa_dir/source.patches"
   rm -r "$overlay"
}

version_of_source() {
   grep -so '^[[:graph:]]*' "$mesa_dir/source/VERSION" || echo unknown
}

# Without these options, git would refresh the tree's index, or start a daemon for it.
describe_commit() {
   local git=(git -C "$user_tree" --no-optional-locks -c core.fsmonitor=false) commit
   if [ -e "$user_tree/.git" ] && commit=$("${git[@]}" rev-parse --short=12 HEAD 2>/dev/null); then
      printf ' at commit %s' "$commit"
      [ -z "$("${git[@]}" status --porcelain --untracked-files=normal 2>/dev/null)" ] || printf ' with uncommitted changes'
   fi
}

# Leaves a line for reports beside the drivers, and a mark if they have assertions.
write_origin() {
   local line
   line="Mesa $(version_of_source)"
   if [ -n "$user_tree" ]; then
      line+=" from ${user_tree//[[:cntrl:]]/ }$(describe_commit)"
   fi
   line+=", $(<"$mesa_dir/source.patches") of Leapfrog's patches applied"

   if [ "$flavor" = checked ]; then
      touch "$driver/assertions"
   fi
   echo "$line" >"$driver/origin.new"
   mv "$driver/origin.new" "$driver/origin"
}
