# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# tools/series test and verify. A patch's tests are the TEST_Fs and BEGIN_TESTs that it adds.
#
# One unoptimized build serves both, and is kept. Its source is a git work tree, so that going from
# one set of patches to another touches only the files that differ.

: "${root:?}" "${cache:?}"

work=$cache/series-test
shim=src/amd/drm-shim/libamdgpu_noop_drm_shim.so

# By the folder that has the tests, from the top of the source and of the build.
declare -A program_in=(
   [src/compiler/nir]=src/compiler/nir/nir_tests
   [src/compiler/spirv]=src/compiler/spirv/spirv_tests
   [src/amd/vulkan]=src/amd/vulkan/radv_tests
   [src/amd/compiler]=src/amd/compiler/tests/aco_tests
   [src/gallium/frontends/lavapipe]=src/gallium/frontends/lavapipe/tests/lvp_tests
)

# tests_of PATCH: prints each test's folder and name.
tests_of() {
   awk -F '[(), ]+' '/^\+\+\+ b\// { folder = substr($2, 3); sub(/\/tests\/.*/, "", folder) }
      /^\+TEST_F\(/ { print folder, $2 "." $3 }
      /^\+BEGIN_TEST\(/ { print folder, $2 }' "$1"
}

# only_tests PATCH: prints its changes to tests, and those hunks of build files that name tests.
only_tests() {
   awk 'function flush() { if (is_test || (is_build && hunk ~ /\n\+[^\n]*tests/)) { printf "%s%s", header, hunk; header = "" } hunk = "" }
      /^diff --git / { flush(); header = ""; is_test = $3 ~ /\/tests\//; is_build = $3 ~ /meson.build$/; in_header = 1 }
      /^@@ / { if (!in_header) flush(); in_header = 0 }
      { if (in_header) header = header $0 "\n"; else hunk = hunk $0 "\n" }
      END { flush() }' "$1"
}

# The next source is put together in an index of its own.
stage() {
   GIT_INDEX_FILE=$work/staged git -C "$work/source" "$@"
}

# stage_patches PATCH...: the tree with those patches, and no others.
stage_patches() {
   local patch
   stage read-tree "$original"
   for patch in "$@"; do
      stage apply --cached "$patch" || die "patches/$(name_of "$patch") does not apply"
   done
}

check_out_staged() {
   git -C "$work/source" read-tree -u --reset "$(stage write-tree)"
}

# Sets $original to the tree's id in git, without any of the patches that it has.
prepare_build() {
   local tree patch everything=(--force)
   tree=$(tree_or_release "$@")
   use_deps
   with_deps ensure_mesa_dependencies radv lavapipe
   lock "$work.lock"
   ulimit -c 0

   # A release has files that its own .gitignore names.
   [ ! -e "$tree/.git" ] || everything=()
   git init -q "$work/source"
   echo '* -text' >"$work/source/.git/info/attributes"
   rm -f "$work/staged"
   GIT_INDEX_FILE=$work/staged git -C "$tree" "--git-dir=$work/source/.git" --work-tree=. -c core.looseCompression=0 \
      add -A "${everything[@]}"
   while read -r patch; do
      stage apply --cached --reverse "$patch" 2>/dev/null || true
   done < <(all_patches | tac)
   original=$(stage write-tree)
}

# build TARGET...
build() {
   write_if_changed "$work/native.ini" "$(native_binaries)"
   configure "$work/source" "$work/build" --native-file "$work/native.ini" --wrap-mode=nofallback \
      -Ddebug=false -Doptimization=0 -Db_ndebug=false -Dbuild-{tests,radv-tests,aco-tests}=true \
      -Dvulkan-drivers=amd,swrast -Dgallium-drivers= -Dtools=drm-shim -Dplatforms= -Dvideo-codecs= -Dopengl=false \
      -D{llvm,shared-llvm}=enabled -D{gles1,gles2,glx,egl,gbm,glvnd,gallium-va,xlib-lease,display-info}=disabled \
      -D{spirv-tools,valgrind,libunwind,lmsensors,zstd}=disabled
   ninja -C "$work/build" "$shim" "$@" >"$work/build.log" 2>&1
}

build_or_die() {
   build "$@" || { tail -n 30 "$work/build.log" >&2 && die "the build stopped; all of its output is in $work/build.log"; }
}

# run_tests PROGRAM [NAME]: fails unless a test ran, and all passed.
run_tests() {
   local env=(MESA_SHADER_CACHE_DISABLE=true) filter=(${2:+"--gtest_filter=$2"}) passed='^\[  PASSED  \] [1-9]'
   if [[ $1 == src/amd/* ]]; then
      env+=("LD_PRELOAD=$work/build/$shim" AMDGPU_GPU_ID=navi21)
   fi
   # AVX-512 hides a fault in lavapipe's rounding.
   if [[ $1 == *lvp_tests ]]; then
      env+=(GALLIUM_OVERRIDE_CPU_CAPS=avx)
   fi
   if [[ $1 == *aco_tests ]]; then
      filter=(${2:+"$2"}) passed='[1-9][0-9]* (100%) of'
   fi
   { timeout 1200 env "${env[@]}" "$work/build/$1" "${filter[@]}"; } >"$work/test.log" 2>&1 </dev/null &&
      grep -aq "$passed" "$work/test.log"
}

# Adds the patch's tests to what is staged and runs them, and then does so with the rest of it.
test_patch() {
   local patch=$1 tests test program name without with status=0
   local -A before
   name_of "$patch"
   mapfile -t tests < <(tests_of "$patch")
   if [ ${#tests[@]} = 0 ]; then
      stage apply --cached "$patch"
      echo "   has no test of its own"
      return
   fi

   without=$(stage write-tree)
   stage apply --cached "$patch"
   with=$(stage write-tree)
   stage read-tree "$without"
   only_tests "$patch" | stage apply --cached
   check_out_staged
   for test in "${tests[@]}"; do
      program=${program_in[${test% *}]:?"no program is known for the tests of ${test% *}"} name=${test#* }
      if [ "$(stage write-tree)" = "$with" ]; then
         before[$name]='does not exist'
      elif ! build "$program"; then
         before[$name]='does not build'
      elif run_tests "$program" "$name"; then
         before[$name]=PASSES status=1
      else
         before[$name]=fails
      fi
   done

   stage read-tree "$with"
   check_out_staged
   for test in "${tests[@]}"; do
      program=${program_in[${test% *}]} name=${test#* }
      build_or_die "$program"
      if run_tests "$program" "$name"; then
         echo "   $name ${before[$name]} without it, and passes with it"
      else
         echo "   $name ${before[$name]} without it, and FAILS with it" && tail -n 20 "$work/test.log" && status=1
      fi
   done
   return "$status"
}

test_each_series() {
   local chosen series needs patches patch status=0
   chosen="$(numbered_series) levels"
   if [ "${1:-}" = --only ]; then
      chosen=$(find_series "${2:-}")
      shift 2
   fi

   prepare_build "$@"
   for series in $chosen; do
      needs_of "$series" >"${scratch:?}/needs"
      mapfile -t needs <"$scratch/needs"
      mapfile -t patches < <(patches_of "$series")

      # The first of these only checks that the series applies.
      stage_patches "${needs[@]}" "${patches[@]}"
      stage_patches "${needs[@]}"
      for patch in "${patches[@]}"; do
         test_patch "$patch" || status=1
      done
   done
   return "$status"
}

# Without `levels`, the tests of the unstructured path reach Mesa's pass. So they run both ways.
verify_all_series() {
   local patches series program status=0 programs
   prepare_build "$@"
   mapfile -t programs < <(printf '%s\n' "${program_in[@]}" | sort)

   mapfile -t series < <(numbered_series)
   mapfile -t patches < <(patches_of "${series[@]}")
   verify_programs 'without levels' src/compiler/spirv/spirv_tests || status=1
   mapfile -t patches < <(all_patches)
   verify_programs 'with levels' "${programs[@]}" || status=1

   # This makes its RADV one that `ab --driver` can take.
   build_or_die "$(ninja -C "$work/build" -t targets all | grep -o '^src/amd/vulkan/radeon_devenv_icd[^:]*json')"
   return "$status"
}

# verify_programs LABEL PROGRAM...: on the tree with $patches.
verify_programs() {
   local program status=0
   stage_patches "${patches[@]}"
   check_out_staged
   build_or_die "${@:2}"
   for program in "${@:2}"; do
      if ! run_tests "$program"; then
         tail -n 40 "$work/test.log"
         status=1
      fi
      echo "${program##*/} $1: $({ grep -aE '^\[  (PASSED|FAILED|SKIPPED) +\] [0-9]|%\) of ' "$work/test.log" ||
         echo CRASHED; } | tr -s ' \n' ' ')"
   done
   return "$status"
}
