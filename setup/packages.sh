# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Dependencies that every distribution has in a version that will do.

: "${cache:?}"

# A row is: a check | the package for apt | for dnf | for pacman.
fetch_packages=(
   'has xz|xz-utils|xz|xz'
   'has curl|curl ca-certificates|curl|curl'
)

# shellcheck disable=SC2034
program_packages=(
   'has cc|gcc|gcc|gcc'
   'has ninja|ninja-build|ninja-build|ninja'
   'has pkg-config|pkg-config|pkgconf-pkg-config|pkgconf'
   'python_with json|python3|python3|python'
   'pkg-config zlib|zlib1g-dev|zlib-devel|zlib'
   'pkg-config json-c|libjson-c-dev|json-c-devel|json-c'
   'pkg-config sqlite3|libsqlite3-dev|sqlite-devel|sqlite'
   'has_vulkan|libvulkan-dev|vulkan-loader-devel|vulkan-headers vulkan-icd-loader'
)

# For making a patched copy of Mesa.
source_packages=(
   'has python3|python3|python3|python'
   'has patch|patch|patch|patch'
)

# What Mesa needs besides. RADV compiles without LLVM, but prints its code with LLVM's disassembler.
# shellcheck disable=SC2034
mesa_packages=(
   "${fetch_packages[@]}"
   "${source_packages[@]}"
   'has c++|g++|gcc-c++|gcc'
   'has bison|bison|bison|bison'
   'has flex|flex|flex|flex'
   'find_python|python3-mako python3-yaml python3-packaging python3-setuptools|python3-mako python3-pyyaml python3-packaging|python-mako python-yaml python-packaging'
   'find_llvm_config|llvm-19-dev|llvm-devel|llvm'
   'pkg-config libelf|libelf-dev|elfutils-libelf-devel|libelf'
   'pkg-config expat|libexpat1-dev|expat-devel|expat'
   'pkg-config x11-xcb xrandr|libx11-xcb-dev libxrandr-dev|libX11-devel libXrandr-devel|libx11 libxrandr'
   'pkg-config xcb-dri3 xcb-present xcb-randr|libxcb-dri3-dev libxcb-present-dev libxcb-randr0-dev|libxcb-devel|libxcb'
   'pkg-config xcb-shm xcb-sync xcb-xfixes|libxcb-shm0-dev libxcb-sync-dev libxcb-xfixes0-dev|libxcb-devel|libxcb'
   'pkg-config xshmfence|libxshmfence-dev|libxshmfence-devel|libxshmfence'
   'pkg-config wayland-client wayland-server wayland-scanner|libwayland-dev|wayland-devel|wayland'
)

# shellcheck disable=SC2034
mesa_packages_32=(
   'links_32|g++-multilib|glibc-devel.i686 libstdc++-devel.i686 libatomic.i686|lib32-gcc-libs'
   'pkg_config_32 zlib|zlib1g-dev:i386|zlib-devel.i686|lib32-zlib'
   'pkg_config_32 expat|libexpat1-dev:i386|expat-devel.i686|lib32-expat'
   'pkg_config_32 x11-xcb xrandr|libx11-xcb-dev:i386 libxrandr-dev:i386|libX11-devel.i686 libXrandr-devel.i686|lib32-libx11 lib32-libxrandr'
   'pkg_config_32 xcb-dri3 xcb-present xcb-randr|libxcb-dri3-dev:i386 libxcb-present-dev:i386 libxcb-randr0-dev:i386|libxcb-devel.i686|lib32-libxcb'
   'pkg_config_32 xcb-shm xcb-sync xcb-xfixes|libxcb-shm0-dev:i386 libxcb-sync-dev:i386 libxcb-xfixes0-dev:i386|libxcb-devel.i686|lib32-libxcb'
   'pkg_config_32 xshmfence|libxshmfence-dev:i386|libxshmfence-devel.i686|lib32-libxshmfence'
   'pkg_config_32 wayland-client wayland-server|libwayland-dev:i386|wayland-devel.i686|lib32-wayland'
   'links_32 -l:libvulkan.so.1|libvulkan1:i386|vulkan-loader.i686|lib32-vulkan-icd-loader'
)

has() {
   command -v "$1" >/dev/null
}

# at_least WANTED FOUND
at_least() {
   [ -n "$2" ] && [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$1" ]
}

# python_with MODULES: prints a Python that can import them.
python_with() {
   local python
   for python in python3 /usr/bin/python3; do
      if "$python" -c "import sys, $1; print(sys.executable)" 2>/dev/null; then
         return
      fi
   done
   return 1
}

# Prints a Python that has the modules which Mesa's build imports.
find_python() {
   python_with mako,packaging,yaml
}

find_pytest() {
   python_with pytest,xdist
}

# Prints the llvm-config of an LLVM that Mesa accepts and whose headers are here.
find_llvm_config() {
   local name
   for name in llvm-config llvm-config-{19,20,21,22,18}; do
      if has "$name" && at_least 18 "$("$name" --version)" && [ -f "$("$name" --includedir)/llvm-c/Core.h" ]; then
         command -v "$name"
         return
      fi
   done
   return 1
}

# links_32 ARGUMENT...: whether a 32-bit C++ program can be made with them.
links_32() {
   printf '%s\n' '#include <cerrno>' 'int main() {}' | c++ -m32 -x c++ - -o /dev/null "$@"
}

# Debian, Arch and Fedora keep the 32-bit libraries in one of these.
pkg_config_path_32() {
   local folder
   for folder in /usr/lib/i386-linux-gnu /usr/lib32 /usr/lib; do
      if [ "$(od -An -tu1 -j4 -N1 "$folder/libz.so.1" 2>/dev/null)" = '   1' ]; then
         printf '%s:' "$folder/pkgconfig"
      fi
   done
   echo /usr/share/pkgconfig
}

pkg_config_32() {
   PKG_CONFIG_PATH=$cache/deps/pkgconfig-32 PKG_CONFIG_LIBDIR=$(pkg_config_path_32) pkg-config "$@"
}

has_vulkan() {
   pkg-config --atleast-version=1.3.226 vulkan && echo '#include <vulkan/vulkan.h>' | cc -E - >/dev/null
}

# Prints the packages of the rows whose check fails, from the given column.
missing_packages() {
   local column=$1 row fields check
   shift
   for row in "$@"; do
      IFS='|' read -ra fields <<<"$row"
      read -ra check <<<"${fields[0]}"
      if ! "${check[@]}" >/dev/null 2>&1; then
         printf '%s ' "${fields[column]}"
      fi
   done
}

# ensure_packages ROW...: as root, installs what is missing. Otherwise prints
# the command that does, and stops.
ensure_packages() {
   local column=1 install=() missing needs_i386=false
   if has apt-get; then
      install=(apt-get install -y --no-install-recommends)
   elif has dnf; then
      column=2 install=(dnf install -y)
   elif has pacman; then
      column=3 install=(pacman -S --needed --noconfirm)
   fi

   read -ra missing <<<"$(missing_packages "$column" "$@")"
   if [[ ${missing[*]} = *:i386* && $(dpkg --print-foreign-architectures 2>/dev/null) != *i386* ]]; then
      needs_i386=true
   fi

   if [ ${#missing[@]} = 0 ]; then
      return
   elif [ ${#install[@]} = 0 ]; then
      die "install your system's equivalents of these Debian packages, then run this again: ${missing[*]}"
   elif [ "$(id -u)" != 0 ]; then
      say "some packages are missing. Install them, then run this again:"
      ! $needs_i386 || printf '\n    sudo dpkg --add-architecture i386 && sudo apt-get update' >&2
      printf '\n    sudo %s\n\n' "${install[*]} ${missing[*]}" >&2
      exit 1
   fi

   say "installing system packages: ${missing[*]}"
   if has apt-get; then
      export DEBIAN_FRONTEND=noninteractive
      ! $needs_i386 || dpkg --add-architecture i386
      # An unrelated source that is down must not stop the set-up.
      apt-get update >"$cache/packages.log" 2>&1 || true
      if [ -f "$cache/installing" ]; then
         say "finishing the installation that was interrupted"
         quietly "$cache/packages.log" dpkg --configure -a
      fi
   fi
   touch "$cache/installing"
   quietly "$cache/packages.log" "${install[@]}" "${missing[@]}"
   rm "$cache/installing"
   hash -r

   read -ra missing <<<"$(missing_packages "$column" "$@")"
   [ ${#missing[@]} = 0 ] || die "these packages are installed, but too old or unusable: ${missing[*]}"
}
