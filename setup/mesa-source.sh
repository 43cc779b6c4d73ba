# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Keeps a patched copy of Mesa's source up to date.
#
# The original is $mesa_dir/pristine, which is Mesa as released, or else a user's tree.
# The copy is $mesa_dir/source. It shares the release's files through hard links.

: "${root:?}" "${cache:?}" "${mesa_dir:?}" "${mesa_version:?}" "${driver_folders:?}"
: "${all_drivers:?}" "${driver:?}" "${flavor:?}" "${takes_patches:?}" "${user_tree?}" "${patch_advice?}" "${skipped_patches?}"

# unpack_mesa NAME...: for those drivers.
unpack_mesa() {
   local new=$mesa_dir/new
   if [ ! -d "$mesa_dir/pristine" ] || can_return_to_pin; then
      get_mesa "$new" "$@"
      rm -rf "$mesa_dir/pristine"
      mv "$new" "$mesa_dir/pristine"
   fi

   if [ ! -d "$mesa_dir/source" ]; then
      rm -rf "$new"
      cp -al "$mesa_dir/pristine" "$new"
      mv "$new" "$mesa_dir/source"
   fi
}

# The next steps run each time that a tree is used. A version manager's python3 is slow to start.
any_python=/usr/bin/python3
[ -x "$any_python" ] || any_python=python3

# Prints the patches that the drivers get: the numbered series, and then any that a user has added.
driver_patches() (
   shopt -s nullglob
   LC_ALL=C
   for patch in "$root"/patches/[0-9]*/*.patch "$root"/patches/*.patch; do
      echo "$patch"
   done
)

# patch_files TREE OUT [OPTION...]: see patching.py.
patch_files() {
   local patch patches=()
   while read -r patch; do
      [[ -n $skipped_patches && ${patch##*/} =~ $skipped_patches ]] || patches+=("$patch")
   done < <(driver_patches)
   rm -rf "$2"
   mkdir -p "$2"
   "$any_python" "$root/setup/patching.py" "${@:3}" -- "$1" "$2" "${patches[@]}"
}

# unwanted_paths NAME...: prints a pattern for the files of Mesa that those drivers do not need.
# Builds that share the copy count too.
unwanted_paths() {
   local name
   printf '^docs/|/tests/'
   for name in "${all_drivers[@]}"; do
      if [[ " $* " != *" $name "* && -z $(find "$mesa_dir"/driver-* -name "${manifest_of[$name]:?}*" 2>/dev/null) ]]; then
         printf '|^%s/' "${folder_of[$name]:?}"
      fi
   done
}

# update_source NAME...: brings the copy to what the original and this checkout describe. Only
# files whose content changes get a new date, so only they are compiled again.
update_source() {
   local original=${user_tree:-$mesa_dir/pristine} overlay=$mesa_dir/overlay options=() folder
   local ours=$overlay/src/compiler/spirv/structurizers applied=0
   rm -rf "$overlay"
   mkdir -p "$overlay"

   if $takes_patches; then
      if [ -n "$user_tree" ] || has_other_release; then
         options=("--unwanted=$(unwanted_paths "$@")")
      fi
      if ! applied=$(patch_files "$original" "$overlay" "${options[@]}"); then
         [ -z "$patch_advice" ] || say "$patch_advice"
         ! has_other_release ||
            say "that is Mesa $(version_in "$original"). Get mesa-$mesa_version.tar.xz and set LEAPFROG_MESA to its path"
         exit 1
      fi

      for folder in "${driver_folders[@]}"; do
         mkdir -p "$ours/$folder"
         cp -r --no-preserve=mode "$root/$folder/." "$ours/$folder"
      done
      mv "$ours/src/nir_bridge/in-mesa.build" "$ours/meson.build"
   fi

   "$any_python" "$root/setup/mirror.py" "$original" "$overlay" "$mesa_dir/source" >"$mesa_dir/source.digest"
   echo "$applied" >"$mesa_dir/source.patches"
   rm -r "$overlay"
}

# version_in TREE
version_in() {
   grep -so '^[[:graph:]]*' "$1/VERSION" || echo unknown
}

# Without these options, git would refresh the tree's index, or start a daemon for it.
describe_commit() {
   local git=(git -C "$user_tree" --no-optional-locks -c core.fsmonitor=false) commit
   if [ -e "$user_tree/.git" ] && commit=$("${git[@]}" rev-parse --short=12 HEAD 2>/dev/null); then
      printf ' at commit %s' "$commit"
      [ -z "$("${git[@]}" status --porcelain --untracked-files=normal 2>/dev/null)" ] || printf ' with uncommitted changes'
   fi
}

# Leaves a line for reports beside the drivers, and a mark if they have assertions.
write_origin() {
   local line
   line="Mesa $(version_in "$mesa_dir/source")"
   if [ -n "$user_tree" ]; then
      line+=" from ${user_tree//[[:cntrl:]]/ }$(describe_commit)"
   fi
   line+=", $(<"$mesa_dir/source.patches") of Leapfrog's patches applied"

   if [ "$flavor" = checked ]; then
      touch "$driver/assertions"
   fi
   echo "$line" >"$driver/origin.new"
   mv "$driver/origin.new" "$driver/origin"
}
