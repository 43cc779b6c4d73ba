# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Builds drivers and installs them in $driver, with the drm-shim and Mesa's pass as a plugin.
#
# They share one build folder. The choice of drivers changes no compiler flag, so adding one
# compiles only its own files.

: "${mesa_dir:?}" "${driver:?}" "${flavor:?}" "${deps:?}"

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

# build_mesa NAME...
build_mesa() {
   local build=$mesa_dir/build-$flavor ndebug=false name mesa_names='' new=()
   for name in "$@"; do
      mesa_names+=,${mesa_name_of[$name]:?}
      is_built "$name" || new+=("$name")
   done
   if [ "$flavor" = fast ]; then
      ndebug=true
   fi

   local native=$mesa_dir/native.ini binaries
   binaries=$(native_binaries)
   if [ "$(cat "$native" 2>/dev/null)" != "$binaries" ]; then
      echo "$binaries" >"$native"
   fi

   if [ ${#new[@]} = 0 ]; then
      say "updating the patched Mesa in $mesa_dir"
   else
      say "building the patched Mesa's ${new[*]} in $mesa_dir: up to 10 minutes on two cores, once for all clones"
   fi

   # A private libdrm goes beside the drivers, so that their folder can be moved.
   configure "$mesa_dir/source" "$build" --native-file "$native" --wrap-mode=nofallback \
      "--prefix=$driver" --libdir=lib -Ddebug=false -Doptimization=2 "-Db_ndebug=$ndebug" \
      -Dspirv-structurizers=true "-Dvulkan-drivers=${mesa_names#,}" -Dgallium-drivers= -Dtools=drm-shim \
      -Dplatforms=x11,wayland -Dllvm=enabled -Dshared-llvm=enabled -Dvideo-codecs= \
      -D{c,cpp}_link_args="-Wl,-rpath,\$ORIGIN" -Dvulkan-manifest-per-architecture=true -Dopengl=false \
      -D{gles1,gles2,glx,egl,gbm,glvnd,gallium-va,xlib-lease,display-info}=disabled \
      -D{spirv-tools,valgrind,libunwind,lmsensors,zstd}=disabled
   run_ninja "$build"
   quietly "$build/install.log" meson install -C "$build" --no-rebuild --only-changed
   if [ -f "$deps/pkgconfig/libdrm.pc" ]; then
      cp -L --remove-destination "$deps"/libdrm/usr/lib/*/libdrm{.so.2,_amdgpu.so.1} "$driver/lib"
   fi
}
