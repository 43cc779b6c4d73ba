# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# tools/series test. A patch's tests are the TEST_Fs that it adds.

: "${root:?}" "${cache:?}"

work=$cache/series-test

# Prints the patterns of the patch's tests, and of the build files that list them.
test_files_of() {
   echo '*/tests/*'
   awk '/^\+\+\+ b\// { file = substr($2, 3) } /^\+ .*tests\// && file ~ /meson.build$/ { print file }' "$1"
}

# Prints the program, from the build folder, that has the patch's tests.
program_of() {
   case $(sed -n 's,^+++ b/\(.*\)/tests/.*,\1,p' "$1" | head -n 1) in
      src/compiler/nir) echo src/compiler/nir/nir_tests ;;
      src/compiler/spirv) echo src/compiler/spirv/spirv_tests ;;
      src/amd/vulkan) echo src/amd/vulkan/radv_tests ;;
   esac
}

# run_tests PROGRAM FILTER
run_tests() {
   local env=(MESA_SHADER_CACHE_DISABLE=true)
   if [[ $1 == *radv* ]]; then
      env+=("LD_PRELOAD=$work/build/src/amd/drm-shim/libamdgpu_noop_drm_shim.so" AMDGPU_GPU_ID=navi21)
   fi
   timeout 1200 env "${env[@]}" "$work/build/$1" "--gtest_filter=$2" >"$work/test.log" 2>&1 &&
      grep -q '^\[  PASSED  \] [1-9]' "$work/test.log"
}

build_tests() {
   if [[ $1 == *radv* ]]; then
      set -- "$@" src/amd/drm-shim/libamdgpu_noop_drm_shim.so
   fi
   quietly "$work/build.log" ninja -C "$work/build" "$@"
}

# Adds the patch's tests and runs them, and then does so again with the rest of it.
test_patch() {
   local patch=$1 program names name test_files results=() i=0 status=0
   program=$(program_of "$patch")
   mapfile -t names < <(sed -n 's/^+TEST_F(\(.*\), \(.*\))$/\1.\2/p' "$patch")
   echo "${patch##*/}"
   if [ -z "$program" ]; then
      git -C "$work/source" apply "$patch"
      echo "   has no test in Mesa"
      return
   fi

   mapfile -t test_files < <(test_files_of "$patch")
   git -C "$work/source" apply "${test_files[@]/#/--include=}" "$patch"
   build_tests "$program"
   for name in "${names[@]}"; do
      if run_tests "$program" "$name" 2>/dev/null; then results+=(PASSES) && status=1; else results+=(fails); fi
   done

   git -C "$work/source" apply "${test_files[@]/#/--exclude=}" "$patch"
   build_tests "$program"
   for name in "${names[@]}"; do
      if run_tests "$program" "$name"; then
         echo "   $name ${results[i++]} without it, and passes with it"
      else
         echo "   $name ${results[i++]} without it, and FAILS with it" && tail -n 20 "$work/test.log" && status=1
      fi
   done
   return "$status"
}

test_series() {
   local tree patch program status=0
   tree=$(tree_or_release "$@")
   (check_tree "$tree") >/dev/null || die "the series does not apply: see tools/series check $tree"
   use_deps
   with_deps ensure_mesa_dependencies

   lock "$work.lock"
   ulimit -c 0
   rm -rf "$work"
   mkdir -p "$work/source"
   tar -C "$tree" --exclude=./.git -c . | tar -x -C "$work/source" --no-same-owner
   git init -q "$work/source"
   native_binaries >"$work/native.ini"
   configure "$work/source" "$work/build" --native-file "$work/native.ini" --wrap-mode=nofallback \
      -Ddebug=false -Doptimization=0 -Db_ndebug=false -Dbuild-tests=true -Dbuild-radv-tests=true \
      -Dvulkan-drivers=amd -Dgallium-drivers= -Dtools=drm-shim -Dplatforms= -Dvideo-codecs= -Dopengl=false \
      -D{llvm,gles1,gles2,glx,egl,gbm,glvnd,gallium-va,xlib-lease,display-info}=disabled \
      -D{spirv-tools,valgrind,libunwind,lmsensors,zstd}=disabled

   for patch in "$root"/patches/*.patch; do
      test_patch "$patch" || status=1
   done

   for program in src/compiler/nir/nir_tests src/compiler/spirv/spirv_tests; do
      build_tests "$program"
      run_tests "$program" '*' || status=1
      echo "${program##*/}: $({ grep -E '^\[  (PASSED|FAILED|SKIPPED) +\] [0-9]' "$work/test.log" || echo CRASHED; } | tr -s ' \n' ' ')"
   done
   return "$status"
}
