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

mesa_dir=$cache/mesa-$mesa_version
if [ -d "${LEAPFROG_MESA:-}" ]; then
   mesa_dir=$cache/mesa-tree-$(realpath "$LEAPFROG_MESA" | sha256sum | cut -c1-12)
fi

flavor=checked
if [ "${LEAPFROG_MESA_ASSERTS:-1}" = 0 ]; then
   flavor=fast
fi
driver=$mesa_dir/driver-$flavor

# The drivers that can be built. For each: its name in Mesa's -Dvulkan-drivers, and how
# the name of its manifest starts. src/lab/driver/driver.c asks for them by these names.
all_drivers=(radv lavapipe)
declare -gA mesa_name_of=([radv]=amd [lavapipe]=swrast)
declare -gA manifest_of=([radv]=radeon_icd [lavapipe]=lvp_icd)

# The folders of the checkout that are compiled into the drivers.
driver_folders=(include/leapfrog src/base src/structurize src/nir_bridge)

say() {
   printf 'leapfrog: %s\n' "$*" >&2
}

die() {
   say "$@"
   exit 1
}

# quietly LOG COMMAND...: shows the command's output only if it fails.
quietly() {
   local log=$1
   shift
   if ! "$@" >"$log" 2>&1; then
      tail -n 30 "$log" >&2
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
   local line step shown=0
   while IFS= read -r line; do
      [[ $line =~ ^\[([0-9]+)/([0-9]+)\] ]] || continue
      step=$((BASH_REMATCH[1] * 20 / BASH_REMATCH[2]))
      if [ -t 2 ]; then
         printf '\r  %s of %s steps' "${BASH_REMATCH[@]:1}" >&2
      elif ((step != shown && BASH_REMATCH[2] >= 200)); then
         say "  ${BASH_REMATCH[1]} of ${BASH_REMATCH[2]} steps"
         shown=$step
      fi
   done
   if [ -t 2 ]; then
      printf '\r\033[K' >&2
   fi
}

# run_ninja DIR
run_ninja() {
   local log=$1/build.log
   if ! NINJA_STATUS='[%f/%t] ' ninja -C "$1" 2>&1 | tee "$log" | show_progress; then
      awk '/^FAILED/ { failed = 1 } failed || /^ninja: [be]/' "$log" | tail -n 60 >&2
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
   if [ -f "$build/build.ninja" ] && [ "$(head -n 1 "$build/options" 2>/dev/null)" = "$source" ]; then
      again=(--reconfigure)
   else
      rm -rf "$build"
   fi
   mkdir -p "$build"
   quietly "$build/configure.log" meson setup "${again[@]}" "$build" "$source" "$@"
   printf '%s\n' "$source" "$@" >"$build/options"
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

is_built() {
   local manifests=("$driver/share/vulkan/icd.d/${manifest_of[$1]}"*.json)
   [ -f "${manifests[0]}" ]
}

drivers_are_current() {
   local name
   for name in "$@"; do
      is_built "$name" || return
   done
   [ -f "$driver/fingerprint" ] && [ "$(<"$driver/fingerprint")" = "$(driver_fingerprint)" ]
}

load_steps() {
   # shellcheck source=setup/debian.sh
   . "$root/setup/debian.sh"
   # shellcheck source=setup/packages.sh
   . "$root/setup/packages.sh"
   # shellcheck source=setup/tools.sh
   . "$root/setup/tools.sh"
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
   if drivers_are_current "$@"; then
      return
   fi
   (
      lock "$mesa_dir/lock"
      if drivers_are_current "$@"; then
         exit
      fi

      wanted_drivers=()
      for name in "${all_drivers[@]}"; do
         if [[ " $* " = *" $name "* ]] || is_built "$name"; then
            wanted_drivers+=("$name")
         fi
      done

      fingerprint=$(driver_fingerprint)
      with_deps ensure_mesa_dependencies
      with_deps unpack_mesa
      rm -f "$driver/fingerprint"
      load_steps
      use_deps
      patch_mesa
      build_mesa "${wanted_drivers[@]}"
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
      'has man|man-db|man-db|man-db' \
      'has spirv-cross|spirv-cross|spirv-cross|spirv-cross' \
      'ls /usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json|vulkan-validationlayers|vulkan-validation-layers|vulkan-validation-layers' \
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
