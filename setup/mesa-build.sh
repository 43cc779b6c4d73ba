# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Builds drivers and installs them in $driver, with their drm-shims, Mesa's pass as a plugin and
# the OpenCL compiler.
#
# They share one build folder. The choice of drivers changes no compiler flag, so adding one
# compiles only its own files.

: "${mesa_dir:?}" "${driver:?}" "${flavor:?}" "${deps:?}" "${mesa_build:?}" "${is_32_bit:?}"
: "${takes_patches:?}" "${user_tree?}" "${mesa_version:?}"

# Mesa tries Python under each of these names, and stops at one that does not
# start, such as a version manager's shim.
native_binaries() {
   local python name
   python=$(find_python)
   printf '%s\n' '[binaries]' "llvm-config = '$(find_llvm_config)'"
   for name in python3.{10..16} python3; do
      echo "$name = '$python'"
   done
}

cross_file_32() {
   local launcher=''
   if has ccache; then
      launcher="'ccache', "
   fi
   native_binaries
   printf '%s\n' "c = [$launcher'cc', '-m32']" "cpp = [$launcher'c++', '-m32']" "ar = 'ar'" "strip = 'strip'" \
      "pkg-config = 'pkg-config'" '[properties]' "pkg_config_libdir = '$(pkg_config_path_32)'" \
      '[built-in options]' "pkg_config_path = ['$deps/pkgconfig-32', '$deps/pkgconfig']" \
      '[host_machine]' "system = 'linux'" "cpu_family = 'x86'" "cpu = 'i686'" "endian = 'little'"
}

# write_if_changed FILE TEXT: a new date would have Mesa configured again.
write_if_changed() {
   if [ "$(cat "$1" 2>/dev/null)" != "$2" ]; then
      echo "$2" >"$1"
   fi
}

# known_options NAME=VALUE...: prints those that this version of Mesa has, in the form that it
# takes. Some options were booleans before they became features.
known_options() {
   local definitions option pattern
   definitions=$(cat "$mesa_dir"/source/meson{.options,_options.txt} 2>/dev/null | tr -d '[:space:]') || true
   for option in "$@"; do
      pattern="option\('${option%%=*}',(type:'boolean')?"
      if [[ $definitions =~ $pattern ]]; then
         if [ -n "${BASH_REMATCH[1]}" ]; then
            option=${option/%=disabled/=false}
            option=${option/%=enabled/=true}
         fi
         echo "-D$option"
      fi
   done
}

# is_older_than YEAR: of a user's tree, by the first number of its version.
is_older_than() {
   [[ -n $user_tree && $(version_in "$mesa_dir/source") =~ ^[0-9]+ ]] && ((BASH_REMATCH[0] < $1))
}

# LLVM has two major versions a year, and each breaks the Mesas before it.
is_older_than_llvm() {
   local llvm
   llvm=$(version_of "$(find_llvm_config)")
   is_older_than $((15 + ${llvm%%.*} / 2))
}

# mesa_options NAME...: prints the options that Mesa itself defines.
mesa_options() {
   local name mesa_names='' llvm=enabled platforms=x11,wayland more=()
   for name in "$@"; do
      mesa_names+=,${mesa_name_of[$name]:?}
   done

   if $takes_patches; then
      more+=(spirv-structurizers=true)
   elif is_older_than "${mesa_version%%.*}"; then
      # Its surfaces would need other packages, and `ab` opens no window.
      platforms=''
   fi
   if $is_32_bit; then
      more+=(amd-use-llvm=false)
   fi
   if [[ $mesa_names != *swrast* ]]; then
      if $is_32_bit; then
         llvm=disabled
      elif [ -n "$user_tree" ] && is_older_than_llvm; then
         say "this Mesa is older than the system's LLVM and is built without it, so RADV cannot disassemble"
         llvm=disabled
      fi
   fi

   known_options "${more[@]}" "vulkan-drivers=${mesa_names#,}" gallium-drivers= tools=drm-shim \
      "platforms=$platforms" "llvm=$llvm" shared-llvm=enabled video-codecs= vulkan-manifest-per-architecture=true \
      opengl=false {gles1,gles2,glx,egl,gbm,glvnd,gallium-va,xlib-lease,display-info}=disabled \
      {spirv-tools,valgrind,libunwind,lmsensors,zstd}=disabled
}

# announce_build NAME...
announce_build() {
   local name new=() what='the patched Mesa' bits=''
   for name in "$@"; do
      is_built "$name" || new+=("$name")
   done
   if [ -n "$user_tree" ]; then
      what=$user_tree
   fi
   if $is_32_bit; then
      bits='32-bit '
   fi

   if [ ${#new[@]} = 0 ]; then
      say "updating the ${bits}build of $what in $mesa_dir"
   else
      say "building $what's $bits${new[*]} in $mesa_dir: up to 10 minutes on two cores, once for all clones"
   fi
}

# The OpenCL compiler uses more of NIR than the bridge does. If a user's tree has changed that,
# only OpenCL is lost.
build_opencl_compiler() {
   local ours=src/compiler/spirv/structurizers file=opencl-compiler.so
   if $is_32_bit || [ ! -d "$mesa_dir/source/$ours/src/nir_bridge/opencl" ]; then
      return
   fi

   rm -f "$driver/lib/$file"
   if (run_ninja "$mesa_build" "$ours/$file"); then
      cp "$mesa_build/$ours/$file" "$driver/lib"
   elif [ -n "$user_tree" ]; then
      say "the OpenCL compiler does not build in this tree, so OpenCL's modules are left out"
   else
      exit 1
   fi
}

# build_mesa NAME...
build_mesa() {
   local ndebug=false machines=(--native-file "$mesa_dir/native.ini") size='' options
   announce_build "$@"
   if [ "$flavor" = fast ]; then
      ndebug=true
   fi

   write_if_changed "$mesa_dir/native.ini" "$(native_binaries)"
   if $is_32_bit; then
      write_if_changed "$mesa_dir/cross-32.ini" "$(cross_file_32)"
      machines+=(--cross-file "$mesa_dir/cross-32.ini")
      size=-32
   fi

   # Turnip's generators run on the first Python of the PATH.
   mkdir -p "$mesa_dir/bin"
   write_if_changed "$mesa_dir/bin/python3" "$(printf '#!/usr/bin/env bash\nexec %q "$@"' "$(find_python)")"
   chmod +x "$mesa_dir/bin/python3"
   local -x PATH=$mesa_dir/bin:$PATH

   # A packager's staging folder is for this project's installation, not for the cache's.
   unset DESTDIR
   mapfile -t options < <(mesa_options "$@")
   configure "$mesa_dir/source" "$mesa_build" "${machines[@]}" --wrap-mode=nofallback \
      "--prefix=$driver" --libdir=lib -Ddebug=false -Doptimization=2 "-Db_ndebug=$ndebug" \
      -D{c,cpp}_link_args="-Wl,-rpath,\$ORIGIN" "${options[@]}"
   run_ninja "$mesa_build"
   quietly "$mesa_build/install.log" meson install -C "$mesa_build" --no-rebuild --only-changed
   build_opencl_compiler

   # A private libdrm goes beside the drivers, so that their folder can be moved.
   if [ -f "$deps/pkgconfig$size/libdrm.pc" ]; then
      cp -L --remove-destination "$deps/libdrm$size"/usr/lib/*/libdrm{.so.2,_amdgpu.so.1} "$driver/lib"
   fi
}
