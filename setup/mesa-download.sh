# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Gets the pinned release of Mesa, or else the newest that Debian has and the patches fit.

: "${cache:?}" "${mesa_dir:?}" "${mesa_version:?}" "${mesa_sha256:?}"

tarball=$cache/mesa-$mesa_version.tar.xz
download_log=$cache/download.log

# Debian keeps a source package only while a suite lists it. The later names follow its releases.
debian_suites=(trixie-backports forky sid experimental stable stable-backports testing)

is_pinned_tarball() {
   [ -f "$1" ] && [ "$(sha256sum <"$1")" = "$mesa_sha256  -" ]
}

# extract TARBALL FOLDER
extract() {
   rm -rf "$2"
   mkdir -p "$2"
   tar -xf "$1" -C "$2" --strip-components=1 --no-same-owner
}

download_from_mesa() {
   curl -fsSL --connect-timeout 15 -o "$tarball.new" \
      "https://archive.mesa3d.org/mesa-$mesa_version.tar.xz" 2>>"$download_log" &&
      is_pinned_tarball "$tarball.new" && mv "$tarball.new" "$tarball"
}

# Prints a line for each Mesa that the suite lists: its tarball's name and SHA-256, the package's
# version, and the suite.
list_debian_sources() {
   { private_apt deb-src "$1" apt-cache showsrc --only-source mesa 2>>"$download_log" || true; } |
      awk -v suite="$1" '/^Version:/ { version = $2 }
         length($1) == 64 && $3 ~ /\.orig\.tar\.[a-z]+$/ { print $3, $1, version, suite }'
}

# download_from_debian NAME SHA256 VERSION SUITE OUT: apt checks the hash.
download_from_debian() {
   local folder=$cache/debian-source
   rm -rf "$folder"
   mkdir "$folder"
   (cd "$folder" && private_apt deb-src "$4" apt-get source --download-only "mesa=$3") >>"$download_log" 2>&1 &&
      mv "$folder/$1" "$5" && rm -r "$folder"
}

# Leaves in $debian_sources what the suites list, up to the one that gave the pinned release.
download_pinned_from_debian() {
   local suite source
   for suite in "${debian_suites[@]}"; do
      while read -ra source; do
         debian_sources+=("${source[*]}")
         if [ "${source[1]}" = "$mesa_sha256" ] && download_from_debian "${source[@]}" "$tarball" </dev/null; then
            return
         fi
      done < <(list_debian_sources "$suite")
   done
   return 1
}

# take_other_release FOLDER NAME...: the newest of $debian_sources that can be downloaded, and takes
# the patches that those drivers need.
take_other_release() {
   local folder=$1 other=$cache/other-mesa source complaint tried=" $mesa_sha256 "
   while read -ra source; do
      if [[ $tried == *" ${source[1]} "* ]] || ! download_from_debian "${source[@]}" "$other" </dev/null; then
         continue
      fi
      tried+="${source[1]} "
      extract "$other" "$folder"
      rm "$other"

      if complaint=$(patch_files "$folder" "$other.patched" "--unwanted=$(unwanted_paths "${@:2}")" 2>&1); then
         rm -r "$other.patched"
         say "Mesa $mesa_version cannot be downloaded. Using Mesa $(version_in "$folder") from Debian's ${source[3]} instead:" \
            "the patches apply to it, but it is untested. To try $mesa_version again, delete $mesa_dir"
         return
      fi
      echo "$complaint" >>"$download_log"
      complaint=${complaint##*leapfrog: }
      say "${complaint% to "$folder"} to Mesa $(version_in "$folder") from Debian's ${source[3]}"
   done < <(printf '%s\n' "${debian_sources[@]}" | sed /^$/d | sort -s -k1,1Vr)
   rm -rf "$folder" "$other.patched"
   return 1
}

# get_mesa FOLDER NAME...: unpacks Mesa there, for those drivers.
get_mesa() {
   local debian_sources=()
   if [ -n "${LEAPFROG_MESA:-}" ]; then
      is_pinned_tarball "$LEAPFROG_MESA" ||
         die "LEAPFROG_MESA: $LEAPFROG_MESA is neither a folder nor mesa-$mesa_version.tar.xz (SHA-256 $mesa_sha256)"
      extract "$LEAPFROG_MESA" "$1"
      return
   fi

   if ! is_pinned_tarball "$tarball"; then
      say "downloading Mesa $mesa_version (78 MB)"
      : >"$download_log"
      download_from_mesa || { is_debian && download_pinned_from_debian; } || true
   fi
   if is_pinned_tarball "$tarball"; then
      extract "$tarball" "$1"
   elif ! take_other_release "$@"; then
      die "cannot get Mesa (see $download_log). Get mesa-$mesa_version.tar.xz and set LEAPFROG_MESA to its path"
   fi
}
