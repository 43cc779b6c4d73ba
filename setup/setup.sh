# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# The two things that the set-up builds: the program, in the checkout, and the patched
# drivers, in a cache that all clones share. Neither needs the other. The caller sets $root.
#
# Every step either finishes or leaves nothing that looks finished, so an
# interrupted set-up resumes. All of it prints to standard error.

: "${root:?}"

mesa_version=26.1.6
mesa_sha256=5296b88a0f1e012e2cb9ada150a2bbadf728ca81e5a4fb2ab43c83a4d2158606

cache=$(realpath -m "${LEAPFROG_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/leapfrog}")
deps=$cache/deps

flavor=checked
if [ "${LEAPFROG_MESA_ASSERTS:-1}" = 0 ]; then
   flavor=fast
fi

# What ensure_drivers builds, and where. The next two functions change it.
user_tree='' takes_patches=true skipped_patches='' patch_advice='' is_32_bit=false
mesa_dir=$cache/mesa-$mesa_version
mesa_build=$mesa_dir/build-$flavor
driver=$mesa_dir/driver-$flavor

# use_tree TREE SUFFIX: a user's checkout instead of the pinned release.
use_tree() {
   user_tree=$(realpath -- "$1")
   mesa_dir=$cache/mesa-tree-$(sha256sum <<<"$user_tree" | cut -c1-12)$2
   mesa_build=$mesa_dir/build-$flavor
   driver=$mesa_dir/driver-$flavor
}

use_32_bits() {
   [ "$(uname -m)" = x86_64 ] || die "32-bit drivers can only be built on x86-64"
   is_32_bit=true
   mesa_build+=-32
   driver+=/32
}

if [ -d "${LEAPFROG_MESA:-}" ]; then
   use_tree "$LEAPFROG_MESA" ''
fi

# The drivers that can be built. For each: its name in Mesa's -Dvulkan-drivers, how the name of its
# manifest starts, and the folder of Mesa that no other needs. src/lab/driver/driver.c asks for
# them by these names.
all_drivers=(radv lavapipe turnip)
declare -gA mesa_name_of=([radv]=amd [lavapipe]=swrast [turnip]=freedreno)
declare -gA manifest_of=([radv]=radeon_icd [lavapipe]=lvp_icd [turnip]=freedreno_icd)
declare -gA folder_of=([radv]=src/amd [lavapipe]=src/gallium [turnip]=src/freedreno)

# The folders of the checkout that are compiled into the drivers.
driver_folders=(include/leapfrog src/base src/structurize src/nir_bridge)

say() {
   printf 'leapfrog: %s\n' "$*" >&2
}

die() {
   say "$@"
   exit 1
}

require_mesa() {
   [ -d "$1" ] || die "$1 is not a Mesa tree: there is no such folder"
   [ -f "$1/src/compiler/nir/nir.h" ] || die "$1 is not a Mesa tree: it has no src/compiler/nir/nir.h"
}

# Mesa is built from a copy. In its messages, this puts the user's tree in the copy's place.
name_originals() {
   local line
   while IFS= read -r line; do
      if [ -n "$user_tree" ]; then
         line=${line//"$mesa_dir/source/"/../source/}
         line=${line//..\/source\/src\/compiler\/spirv\/structurizers\//"$root/"}
         line=${line//..\/source\//"$user_tree/"}
      fi
      printf '%s\n' "$line"
   done
}

# quietly LOG COMMAND...: shows the command's output only if it fails.
quietly() {
   local log=$1
   shift
   if ! "$@" >"$log" 2>&1; then
      tail -n 30 "$log" | name_originals >&2
      die "$(basename "$1") failed; all of its output is in $log"
   fi
}

# lock FILE: holds a lock until the calling subshell ends.
lock() {
   mkdir -p "$(dirname "$1")"
   exec 9>"$1"
   if ! flock -n 9; then
      say "waiting for another set-up to finish"
      flock 9
   fi
}

# Puts the private copies of the dependencies ahead of the system's.
use_deps() {
   export PATH=$deps/bin:$PATH
   export PKG_CONFIG_PATH=$deps/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
}

# Turns ninja's output into a counter on a terminal, and elsewhere into a line for
# every twentieth of a long build.
show_progress() {
   local line step shown=0 start=$SECONDS
   while IFS= read -r line; do
      [[ $line =~ ^\[([0-9]+)/([0-9]+)\] ]] || continue
      step=$((BASH_REMATCH[1] * 20 / BASH_REMATCH[2]))
      if [ -t 2 ]; then
         printf '\r  %s of %s steps' "${BASH_REMATCH[@]:1}" >&2
      elif ((step != shown && (BASH_REMATCH[2] >= 200 || SECONDS > start + 60))); then
         say "  ${BASH_REMATCH[1]} of ${BASH_REMATCH[2]} steps"
         shown=$step
      fi
   done
   if [ -t 2 ]; then
      printf '\r\033[K' >&2
   fi
}

# run_ninja DIR [TARGET...]
run_ninja() {
   local log=$1/build.log
   if ! NINJA_STATUS='[%f/%t] ' ninja -C "$@" 2>&1 | tee "$log" | show_progress; then
      # The first messages of each step that failed, without its command.
      awk '/^\[[0-9]+\// { left = 0 } /^FAILED/ { print; getline; left = 30; next }
         left-- > 0 || /^ninja: [be]|ERROR:/' "$log" | name_originals >&2
      die "the build stopped; all of its output is in $log"
   fi
}

# configure SOURCE BUILD OPTION...: runs `meson setup` unless it has already
# succeeded with these options.
configure() {
   local source=$1 build=$2
   shift 2
   if is_configured "$source" "$build" "$@"; then
      return
   fi

   local again=()
   if [ -f "$build/build.ninja" ] && [ "$(head -n 1 "$build/options" 2>/dev/null)" = "$source" ] &&
      keeps_options "$build" "$@"; then
      again=(--reconfigure)
   else
      rm -rf "$build"
   fi
   mkdir -p "$build"
   # Meson's messages give paths from where it runs, as Ninja's do.
   (cd "$build" && quietly "$build/configure.log" meson setup "${again[@]}" "$build" "$source" "$@") || exit
   printf '%s\n' "$source" "$@" >"$build/options"
}

# keeps_options BUILD OPTION...: Meson would remember an option that is no longer given.
keeps_options() {
   local name
   while read -r name; do
      [[ " ${*:2}" = *" $name"* ]] || return
   done < <(grep -o '^-D[^=]*=' "$1/options")
}

is_configured() {
   local source=$1 build=$2
   shift 2
   [ -f "$build/options" ] && [ "$(<"$build/options")" = "$(printf '%s\n' "$source" "$@")" ]
}

driver_fingerprint() (
   cd "$root" || exit
   find patches setup "${driver_folders[@]}" -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum
)

# A user's tree counts as it was when update_source last ran.
build_fingerprint() {
   driver_fingerprint
   if [ -n "$user_tree" ]; then
      cat "$mesa_dir/source.digest"
   fi
}

is_built() {
   local manifests=("$driver/share/vulkan/icd.d/${manifest_of[$1]}"*.json)
   [ -f "${manifests[0]}" ]
}

# Whether another release has been taken, because the pinned one could not be downloaded.
has_other_release() {
   [ -z "$user_tree" ] && [ -d "$mesa_dir/pristine" ] && ! grep -qsxF "$mesa_version" "$mesa_dir/pristine/VERSION"
}

can_return_to_pin() {
   [ -n "${LEAPFROG_MESA:-}" ] && has_other_release
}

drivers_are_current() {
   local name
   ! can_return_to_pin || return
   for name in "$@"; do
      is_built "$name" || return
   done
   [ -f "$driver/fingerprint" ] && [ "$(<"$driver/fingerprint")" = "$(build_fingerprint)" ]
}

load_steps() {
   # shellcheck source=setup/debian.sh
   . "$root/setup/debian.sh"
   # shellcheck source=setup/packages.sh
   . "$root/setup/packages.sh"
   # shellcheck source=setup/tools.sh
   . "$root/setup/tools.sh"
   # shellcheck source=setup/mesa-download.sh
   . "$root/setup/mesa-download.sh"
   # shellcheck source=setup/mesa-source.sh
   . "$root/setup/mesa-source.sh"
   # shellcheck source=setup/mesa-build.sh
   . "$root/setup/mesa-build.sh"
}

# with_deps COMMAND...: runs a step that installs or downloads, and waits for any other.
with_deps() (
   lock "$cache/lock"
   load_steps
   use_deps
   "$@" </dev/null
)

# ensure_drivers NAME...: builds those, and brings those that were built before up to date.
ensure_drivers() {
   local name
   for name in "$@"; do
      [[ " ${all_drivers[*]} " = *" $name "* && $name != *' '* ]] || die "there is no driver $name, only ${all_drivers[*]}"
   done
   if [ -z "$user_tree" ] && drivers_are_current "$@"; then
      return
   fi
   (
      lock "$mesa_dir/lock"
      load_steps
      use_deps

      wanted_drivers=()
      for name in "${all_drivers[@]}"; do
         if [[ " $* " = *" $name "* ]] || is_built "$name"; then
            wanted_drivers+=("$name")
         fi
      done

      # Only a look at each of its files tells whether a tree has changed.
      if [ -n "$user_tree" ]; then
         require_mesa "$user_tree"
         [ -z "$(missing_packages 1 "${source_packages[@]}")" ] || need "${source_packages[@]}"
         update_source "${wanted_drivers[@]}"
      fi
      if drivers_are_current "$@"; then
         write_origin
         exit
      fi

      fingerprint=$(build_fingerprint)
      with_deps ensure_mesa_dependencies "${wanted_drivers[@]}"
      hash -r
      rm -f "$driver/fingerprint"
      if [ -z "$user_tree" ]; then
         with_deps unpack_mesa "${wanted_drivers[@]}"
         update_source "${wanted_drivers[@]}"
      fi
      build_mesa "${wanted_drivers[@]}"
      write_origin
      echo "$fingerprint" >"$driver/fingerprint"
   ) </dev/null
}

# need ROW...: installs packages that only some commands need. packages.sh describes a row.
need() {
   with_deps ensure_packages "$@"
}

need_test_packages() {
   need 'has git|git|git|git' \
      'find_pytest|python3-pytest python3-pytest-xdist|python3-pytest python3-pytest-xdist|python-pytest python-pytest-xdist' \
      'has clang|clang|clang|clang' \
      'has gcc|gcc|gcc|gcc' \
      'has dot|graphviz|graphviz|graphviz' \
      'has parallel|parallel|parallel|parallel' \
      'has man|man-db|man-db|man-db' \
      'has spirv-cross|spirv-cross|spirv-cross|spirv-cross' \
      'ls /usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json|vulkan-validationlayers|vulkan-validation-layers|vulkan-validation-layers' \
      'compgen -G /usr/*/clc/spirv64-mesa3d-.spv|libclc-15|libclc-spirv|libclc' \
      'compgen -G /usr/share/vulkan/icd.d/lvp_icd*|mesa-vulkan-drivers|mesa-vulkan-drivers|vulkan-swrast' \
      'has Xvfb|xvfb|xorg-x11-server-Xvfb|xorg-server-xvfb' \
      'has vulkaninfo|vulkan-tools|vulkan-tools|vulkan-tools'
}

# ensure_program BUILD OPTION...
ensure_program() {
   local build=$1
   shift
   set -- "$@" -Dtool=enabled "-Ddriver_dir=$driver"
   if is_configured "$root" "$build" "$@" && [[ $(ninja -C "$build" -n 2>&1) == *'no work to do'* ]]; then
      return
   fi
   (
      lock "$build.lock"
      with_deps ensure_program_dependencies
      use_deps
      say "building the program in $build"
      configure "$root" "$build" "$@"
      run_ninja "$build"
   ) </dev/null
}

ensure_test_build() {
   test_build=$root/build/test
   ensure_program "$test_build" --buildtype=debugoptimized -Dwerror=true -Dtests=true -Ddefault_library=both
}
