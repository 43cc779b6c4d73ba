# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Makes a copy of the drivers that stands on its own, as it must in Steam's container and in a game
# that has loaded other versions of the same libraries.
#
# A second build of Mesa would take minutes. So the libraries are only linked again, by the build's
# own commands, and RADV loses LLVM by compiling again the few files that ask for it. Mesa links
# with --no-undefined, so if this misses something, it fails here and not in a game.

: "${mesa_dir:?}" "${mesa_build:?}" "${driver:?}" "${deps:?}" "${is_32_bit:?}"

# Sets $words to the command that makes a file of the build. Ninja quotes it for the shell.
read_command() {
   eval "words=($(ninja -t commands -s "$1"))"
}

# Leaves in export/ the objects of RADV that differ without LLVM.
compile_without_llvm() {
   local source object words
   while read -r source; do
      object=$(ninja -t query "$source" | grep -o '[^ ]*\.o$' | sed -n 1p) || die "$source is not compiled by itself"
      read_command "$object"
      words=("${words[@]/#"$object"/export/${object##*/}}")
      quietly "$PWD/export.log" "${words[@]/#-DAMD_LLVM_AVAILABLE=1/-DAMD_LLVM_AVAILABLE=0}"
   done < <(grep -rl --exclude-dir=tests AMD_LLVM_AVAILABLE ../source/src/amd/{vulkan,compiler,common})
}

# relink LIBRARY OUT [OBJECT...]: links libdrm and the C++ library into it, where the system has
# them as archives. Any objects replace those of their names, and LLVM is then left out.
relink() {
   local target word words command=() uses_llvm=false
   target=$(find src -type f -name "$1")
   read_command "$target"

   for word in "${words[@]}"; do
      if [ "$word" = "$target" ]; then
         command+=("$2" "${@:3}")
      elif [[ $word = -Wl,-rpath,* ]]; then
         continue
      elif [[ $# != 2 && (${word##*/} = *@(llvm|LLVM)* || " $* " = *" export/${word##*/} "*) ]]; then
         continue
      elif [[ $word = */libdrm*.so && -f ${word%.so}.a ]]; then
         command+=("${word%.so}.a")
      else
         command+=("$word")
         [[ ${word##*/} != *LLVM* ]] || uses_llvm=true
      fi
   done

   # LLVM brings the shared C++ library with it, and one driver must not use two.
   if ! $uses_llvm && [ -f "$(c++ -print-file-name=libstdc++.a)" ]; then
      command+=(-static-libstdc++ -static-libgcc)
   fi
   quietly "$PWD/export.log" "${command[@]}" -Wl,--exclude-libs,libdrm.a:libdrm_amdgpu.a:libstdc++.a
}

# export_radv OUT: listings need LLVM's disassembler, so the driver with LLVM stays too, under
# another name.
export_radv() {
   local radv=libvulkan_radeon.so with_llvm=libvulkan_radeon_llvm.so manifest
   manifest=$(find "$1/share/vulkan/icd.d" -name 'radeon_icd*' -printf %f)
   mv "$1/lib/$radv" "$1/lib/$with_llvm"
   sed "s/$radv/$with_llvm/" "$1/share/vulkan/icd.d/$manifest" >"$1/share/vulkan/icd.d/llvm_$manifest"

   compile_without_llvm
   relink "$radv" "$1/lib/$radv" export/*.o
}

# export_drivers OUT NAME...: OUT is an absolute path.
export_drivers() (
   out=$1
   shift
   ensure_drivers "$@"
   lock "$mesa_dir/lock"
   use_deps
   cd "$mesa_build" || exit
   rm -rf export
   mkdir -p export "$out/lib"

   cp -rL "$driver"/{share,origin} "$out"
   [ ! -f "$driver/assertions" ] || cp "$driver/assertions" "$out"
   $is_32_bit || cp "$driver/lib/mesa-plugin.so" "$out/lib"
   [ ! -f "$driver/lib/opencl-compiler.so" ] || cp "$driver/lib/opencl-compiler.so" "$out/lib"
   sed -i 's,"library_path": ".*/,"library_path": "../../../lib/,' "$out"/share/vulkan/icd.d/*.json
   for library in "$driver"/lib/lib{vulkan_*,*_drm_shim}.so; do
      [ ! -f "$library" ] || relink "${library##*/}" "$out/lib/${library##*/}"
   done
   $is_32_bit || export_radv "$out"
)
