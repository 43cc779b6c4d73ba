# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Gets Mesa's source and keeps a patched copy of it up to date.
#
# $mesa_dir/pristine is Mesa as released. $mesa_dir/source shares its files
# through hard links, so a file there is replaced and never written in place.

: "${root:?}" "${cache:?}" "${mesa_dir:?}" "${mesa_version:?}" "${mesa_sha256:?}" "${driver_folders:?}"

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
   if patch_files "$tree" "$cache/other-mesa.patched" 2>/dev/null; then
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
      if [ -d "${LEAPFROG_MESA:-}" ]; then
         [ -f "$LEAPFROG_MESA/src/compiler/nir/nir.h" ] || die "LEAPFROG_MESA: $LEAPFROG_MESA is not a Mesa tree"
         say "copying Mesa from $LEAPFROG_MESA"
         tar -C "$LEAPFROG_MESA" --exclude=./.git -c . | tar -x -C "$new" --no-same-owner
      elif [ -n "${LEAPFROG_MESA:-}" ]; then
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

patched_paths() {
   sed -n 's,^\(--- a\|+++ b\)/\([^\t]*\).*,\2,p' "$root"/patches/*.patch | sort -u
}

# patch_files TREE OUT: fills OUT with those files of TREE that the series
# touches, patched.
patch_files() {
   local tree=$1 out=$2 path patch
   rm -rf "$out"
   mkdir -p "$out"
   while read -r path; do
      if [ -f "$tree/$path" ]; then
         mkdir -p "$out/$(dirname "$path")"
         cp "$tree/$path" "$out/$path"
      fi
   done < <(patched_paths)

   for patch in "$root"/patches/*.patch; do
      if ! patch -d "$out" -p1 -s -f -F0 --no-backup-if-mismatch <"$patch" >&2; then
         say "patches/$(basename "$patch") does not apply"
         return 1
      fi
   done
}

# Brings the source tree to what the checkout describes. Only files whose
# content changes get a new date, so only they are compiled again.
patch_mesa() {
   local wanted=$mesa_dir/wanted list=$mesa_dir/changed-files path from folder patched
   patched=$(patched_paths)
   patch_files "$mesa_dir/pristine" "$wanted" || exit

   local ours=$wanted/src/compiler/spirv/structurizers
   for folder in "${driver_folders[@]}"; do
      mkdir -p "$ours/$folder"
      cp -r "$root/$folder/." "$ours/$folder"
   done
   mv "$ours/src/nir_bridge/in-mesa.build" "$ours/meson.build"

   # The list only grows, so that what a removed patch touched is restored.
   touch "$list"
   { patched_paths && find "$wanted" -type f -printf '%P\n'; } | sort -u -o "$list" - "$list"

   while read -r path; do
      from=$wanted/$path
      if [ ! -f "$from" ] && ! grep -qxF "$path" <<<"$patched"; then
         from=$mesa_dir/pristine/$path
      fi

      if [ ! -f "$from" ]; then
         rm -f "$mesa_dir/source/$path"
      elif ! cmp -s "$from" "$mesa_dir/source/$path"; then
         mkdir -p "$(dirname "$mesa_dir/source/$path")"
         cp --remove-destination "$from" "$mesa_dir/source/$path"
      fi
   done <"$list"
   rm -r "$wanted"
}
