# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Downloads from other Debian suites. apt runs with a source list and state of
# its own, so this needs no root and leaves the system's alone.

: "${cache:?}"

debian_trust=signed-by=/usr/share/keyrings/debian-archive-keyring.gpg

os_release() {
   sed -n "s/^$1=\"\?\([^\"]*\).*/\1/p" /etc/os-release 2>/dev/null
}

is_debian() {
   [ "$(os_release ID)" = debian ] && has apt-get
}

# Prints the mirror that the machine's own configuration uses.
debian_mirror() {
   apt-get update --print-uris 2>/dev/null |
      sed -n "s,^'\(.*\)/dists/\($(os_release VERSION_CODENAME)\|stable\|oldstable\)/InRelease'.*,\1,p" |
      awk '{ all[NR] = $0 } /debian\/?$/ && !best { best = NR } END { print all[best ? best : 1] }'
}

# private_apt deb|deb-src SUITE apt-get|apt-cache ARGUMENT...: runs that on the suite alone, and
# for $architecture if that is set.
private_apt() {
   local type=$1 suite=$2 program=$3 mirror
   shift 3
   local state=$cache/apt/$type-$suite${architecture:+-$architecture}
   local options=(-o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
      -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o Dir::State::Status=/dev/null
      -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none)
   if [ -n "${architecture:-}" ]; then
      options+=(-o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture")
   fi

   mirror=$(debian_mirror)
   if [ -z "$mirror" ]; then
      echo "apt's configuration names no Debian mirror" >&2
      return 1
   fi
   mkdir -p "$state/lists/partial"
   echo "$type [$debian_trust] $mirror $suite main" >"$state/sources.list"
   apt-get "${options[@]}" update >&2 && "$program" "${options[@]}" "$@"
}

# unpack_debs SUITE FOLDER PACKAGE...: downloads packages and unpacks them there.
unpack_debs() (
   suite=$1 folder=$2
   shift 2
   say "unpacking from Debian's $suite into $folder: $*"
   rm -rf "$folder"
   mkdir -p "$folder/debs"
   cd "$folder/debs" || exit
   quietly "$cache/apt.log" private_apt deb "$suite" apt-get download "$@"
   for deb in *.deb; do
      dpkg-deb -x "$deb" "$folder"
   done
   rm -r "$folder/debs"
)
