# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Dependencies that a stable distribution may have in too old a version. Newer
# copies go under $deps, and never replace the system's. Each step publishes
# its result in $deps/bin or $deps/pkgconfig as its last act.

: "${cache:?}" "${deps:?}" "${program_packages:?}" "${mesa_packages:?}" "${mesa_packages_32:?}" "${is_32_bit:?}"

# publish NAME: makes standard input the executable $deps/bin/NAME.
publish() {
   mkdir -p "$deps/bin"
   cat >"$deps/new"
   chmod +x "$deps/new"
   mv "$deps/new" "$deps/bin/$1"
   hash -r
}

# publish_command NAME WORD...
publish_command() {
   local name=$1
   shift
   publish "$name" <<<"#!/usr/bin/env bash
exec $(printf '%q ' "$@")\"\$@\""
}

version_of() {
   "$@" --version 2>/dev/null | grep -oE '[0-9]+\.[0-9]+(\.[0-9]+)?' | sed -n 1p || true
}

has_meson() {
   at_least 1.4 "$(version_of meson)"
}

has_libdrm_32() {
   pkg_config_32 --atleast-version=2.4.121 libdrm libdrm_amdgpu
}

has_libdrm() {
   pkg-config --atleast-version=2.4.121 libdrm libdrm_amdgpu
}

has_wayland_protocols() {
   pkg-config --atleast-version=1.41 wayland-protocols
}

has_glslang() {
   at_least 12.2 "$(version_of glslangValidator)"
}

has_spirv_tools() {
   at_least 2025.1 "$(version_of spirv-val)"
}

# The package's version number does not follow its releases.
has_spirv_headers() {
   grep -qs SpvOpUntypedVariableKHR "$(pkg-config --variable=includedir SPIRV-Headers 2>/dev/null)/spirv/unified1/spirv.h"
}

# On Debian 12 these come from newer suites. Elsewhere the system's own
# packages are the ones to try.
is_old_debian() {
   is_debian && [ "$(os_release VERSION_CODENAME)" = bookworm ]
}

fetch_meson() {
   unpack_debs bookworm-backports "$deps/meson" meson
   publish meson <<EOF
#!$(python_with json)
import sys
sys.path.insert(0, "$deps/meson/usr/lib/python3/dist-packages")
from mesonbuild import mesonmain
sys.exit(mesonmain.main())
EOF
}

# fetch_libdrm [-32]. conda-forge's will not do: it calls __xstat, which Mesa's
# drm-shim does not intercept, so RADV finds no device.
fetch_libdrm() {
   local folder=$deps/libdrm${1:-} name
   architecture=${1:+i386} unpack_debs bookworm-backports "$folder" libdrm-dev libdrm2 libdrm-amdgpu1
   mkdir -p "$deps/pkgconfig${1:-}"
   for name in libdrm libdrm_amdgpu; do
      sed "s|^prefix=.*|prefix=$folder/usr|" "$folder"/usr/lib/*/pkgconfig/$name.pc >"$deps/new"
      mv "$deps/new" "$deps/pkgconfig${1:-}/$name.pc"
   done
}

fetch_wayland_protocols() {
   local folder=$deps/wayland-protocols
   unpack_debs bookworm-backports "$folder" wayland-protocols
   sed "s|^prefix=.*|prefix=$folder/usr|" "$folder/usr/share/pkgconfig/wayland-protocols.pc" >"$deps/new"
   mv "$deps/new" "$deps/pkgconfig/wayland-protocols.pc"
}

shader_tools=(glslangValidator spirv-as spirv-dis spirv-val)

publish_spirv_headers() {
   printf '%s\n' "includedir=$1" 'Name: SPIRV-Headers' 'Description: SPIR-V headers' 'Version: 1.6' \
      "Cflags: -I\${includedir}" >"$deps/new"
   mv "$deps/new" "$deps/pkgconfig/SPIRV-Headers.pc"
}

# conda_create FOLDER PACKAGE...
conda_create() {
   local folder=$1
   shift
   has micromamba || return
   say "installing from conda-forge into $folder: $*"
   rm -rf "$folder"
   micromamba create -y -r "$cache/conda" -p "$folder" --override-channels -c conda-forge "$@" >"$cache/conda.log" 2>&1
}

fetch_shader_tools_from_conda() {
   conda_create "$deps/shader-tools" glslang spirv-tools || return
   local name
   for name in "${shader_tools[@]}"; do
      publish_command "$name" "$deps/shader-tools/bin/$name"
   done
}

# Debian 13's programs need Debian 13's C library, so they run on its loader.
fetch_shader_tools_from_debian() {
   local folder=$deps/shader-tools name loader
   unpack_debs trixie "$folder" glslang-tools spirv-tools libc6 libgcc-s1 libstdc++6
   loader=$(find "$folder/usr/lib" -type f -name 'ld-linux*')
   for name in "${shader_tools[@]}"; do
      publish_command "$name" "$loader" --library-path "$(dirname "$loader")" "$folder/usr/bin/$name"
   done
}

# refuse_old WANTED CHECK COMMAND...: stops if the command finds a copy that fails
# the check, since installing the system's package again would not help.
refuse_old() {
   local wanted=$1 check=$2
   shift 2
   if ! "$check" && "$@"; then
      die "$wanted or later is needed, and this system's is older. Put a newer one on PATH or PKG_CONFIG_PATH"
   fi
}

ensure_meson() {
   if has_meson; then
      return
   elif is_old_debian; then
      fetch_meson
   elif conda_create "$deps/meson" meson; then
      publish_command meson "$deps/meson/bin/meson"
   fi
   refuse_old 'Meson 1.4' has_meson has meson
   ensure_packages 'has_meson|meson|meson|meson'
}

ensure_spirv_headers() {
   local folder=$deps/spirv-headers
   if has_spirv_headers; then
      return
   elif conda_create "$folder" spirv-headers; then
      publish_spirv_headers "$folder/include"
   elif is_old_debian; then
      unpack_debs trixie "$folder" spirv-headers
      publish_spirv_headers "$folder/usr/include"
   fi
   refuse_old 'SPIRV-Headers 1.3.296' has_spirv_headers pkg-config SPIRV-Headers
   ensure_packages 'has_spirv_headers|spirv-headers|spirv-headers-devel|spirv-headers'
}

ensure_program_dependencies() {
   mkdir -p "$deps/pkgconfig"
   ensure_packages "${program_packages[@]}"
   ensure_meson
   ensure_spirv_headers
}

# ensure_32_bit_dependencies DRIVER...: LLVM's headers serve both sizes.
ensure_32_bit_dependencies() {
   local llvm=() version
   if [[ " $* " = *' lavapipe '* ]]; then
      version=$(version_of "$(find_llvm_config)")
      llvm=("links_32 $("$(find_llvm_config)" --link-shared --libs)|libllvm${version%%.*}:i386|llvm-libs.i686|lib32-llvm")
   fi
   ensure_packages "${mesa_packages_32[@]}" "${llvm[@]}"

   if is_old_debian; then
      has_libdrm_32 || fetch_libdrm -32
   fi
   ensure_packages 'has_libdrm_32|libdrm-dev:i386|libdrm-devel.i686|lib32-libdrm'
}

# ensure_mesa_dependencies DRIVER...
ensure_mesa_dependencies() {
   ensure_packages "${program_packages[@]}" "${mesa_packages[@]}"
   ensure_program_dependencies

   if is_old_debian; then
      has_libdrm || fetch_libdrm
      has_wayland_protocols || fetch_wayland_protocols
   fi
   if ! { has_glslang && has_spirv_tools; } && ! fetch_shader_tools_from_conda && is_old_debian; then
      fetch_shader_tools_from_debian
   fi

   refuse_old 'libdrm 2.4.121' has_libdrm pkg-config libdrm_amdgpu
   refuse_old 'wayland-protocols 1.41' has_wayland_protocols pkg-config wayland-protocols
   refuse_old 'glslang 12.2' has_glslang has glslangValidator
   refuse_old 'SPIRV-Tools 2025.1' has_spirv_tools has spirv-val
   ensure_packages \
      'has_libdrm|libdrm-dev|libdrm-devel|libdrm' \
      'has_wayland_protocols|wayland-protocols|wayland-protocols-devel|wayland-protocols' \
      'has_glslang|glslang-tools|glslang|glslang' \
      'has_spirv_tools|spirv-tools|spirv-tools|spirv-tools'

   if $is_32_bit; then
      ensure_32_bit_dependencies "$@"
   fi
}
