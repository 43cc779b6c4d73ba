# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# tools/series branch and export.
#
# On a branch, each series starts with an empty commit, "series NAME", that holds its cover letter.
# `levels` has a branch of its own on top, since it would take the place of the structurizer `mesa`.

: "${root:?}" "${mesa_version:?}" "${levels_folder:?}"

branch=leapfrog

# start_branch DIR NAME SERIES...: tracks the branch at hand, so that it follows a rebase. One
# `git am` takes all the patches, so that it can go on after a conflict.
start_branch() {
   local dir=$1 name=$2 series patch mail=() count=0
   for series in "${@:3}"; do
      mail+=("${scratch:?}/series/$series/cover")
      {
         sed '/^Subject:/,$d' "$(patches_of "$series" | head -n 1)"
         printf 'Subject: series %s\n\n' "$series"
         cat "$root/patches/$series/cover.txt"
      } >"${mail[-1]}"
      while read -r patch; do
         if has_patch "$patch"; then
            say "$(name_of "$patch") is already there"
         else
            mail+=("$patch") count=$((count + 1))
         fi
      done < <(patches_of "$series")
   done

   git -C "$dir" checkout -q --track -b "$name"
   git_in "$dir" am -q --3way --empty=keep "${mail[@]}" >/dev/null ||
      die "mend that patch in $dir, and go on with git am --continue --empty=keep"
   say "$dir has the branch $name, $count patches after $(git -C "$dir" rev-parse --abbrev-ref '@{upstream}')"
}

make_branch() {
   local dir=$1 release name series
   if [ ! -e "$dir" ]; then
      release=$(tree_or_release)
      cp -R --preserve=mode "$release" "$dir"
      make_repository "$dir" "Mesa $(version_in "$dir")"
   fi

   require_mesa "$dir"
   [ -e "$dir/.git" ] || die "$dir is not a git checkout: name a folder that does not exist yet"
   [ -z "$(git -C "$dir" status --porcelain --untracked-files=no)" ] || die "$dir has changes that are not committed"
   for name in "$branch" "$branch-levels"; do
      ! git -C "$dir" show-ref -q --verify "refs/heads/$name" || die "$dir already has the branch $name"
   done

   peel_tree "$dir"
   if ! git -C "$dir" symbolic-ref -q HEAD >/dev/null; then
      git -C "$dir" checkout -qb "$branch-base"
   fi
   mapfile -t series < <(numbered_series)
   start_branch "$dir" "$branch" "${series[@]}"
   start_branch "$dir" "$branch-levels" levels
   git -C "$dir" checkout -q "$branch"
}

# export_series DIR NAME FIRST LAST [PATHSPEC...]: FIRST is the empty commit that starts it.
export_series() {
   local out=$scratch/new/$2
   [[ $2 =~ ^([0-9]+-[a-z0-9-]+|levels)$ && ! -e $out ]] || die "a series needs a name of its own, such as 6-mine, and not \"$2\""
   git -C "$1" diff --quiet "$3~" "$3" || die "the commit \"series $2\" must be empty: move its changes to a commit after it"
   [ "$3" != "$4" ] || return 0
   git -C "$1" format-patch -q --zero-commit --no-signature --no-numbered --no-renames --no-signoff --no-cover-letter \
      --no-thread --src-prefix=a/ --dst-prefix=b/ -o "$out" "$3..$4" -- . "${@:5}"
   git -C "$1" log -1 --format=format:%b "$3" >"$out/cover.txt"
}

export_levels() {
   local dir=$1 tip=$branch-levels first file copies=()
   first=$(git -C "$dir" log -1 --format=%H --grep='^series levels$' "$tip" -- 2>/dev/null) || true
   if [ -z "$first" ]; then
      cp -R "$root/patches/levels" "$scratch/new"
      return
   fi

   while read -r file; do
      is_copied_from_src "$file" || continue
      git -C "$dir" show "$tip:$levels_folder/$file" | cmp -s - "$root/src/$file" ||
         die "$levels_folder/$file on the branch $tip differs from src/$file, which is its source. Make them the same, or delete that branch"
      copies+=(":!$levels_folder/$file")
   done < <(git -C "$dir" ls-tree -r --name-only "$tip:$levels_folder")
   export_series "$dir" levels "$first" "$tip" "${copies[@]}"
}

export_branch() {
   local dir=$1 base state commit subject name='' first last
   base=$(git -C "$dir" rev-parse -q --abbrev-ref "$branch@{upstream}" 2>/dev/null) ||
      die "$dir has no branch from tools/series branch"
   for state in rebase-apply rebase-merge; do
      [ ! -e "$(git -C "$dir" rev-parse --absolute-git-dir)/$state" ] || die "finish the git am or rebase in $dir first"
   done

   mkdir "$scratch/new"
   while read -r commit subject; do
      if [[ $subject = 'series '* ]]; then
         [ -z "$name" ] || export_series "$dir" "$name" "$first" "$last"
         name=${subject#series } first=$commit
      elif [ -z "$name" ]; then
         die "the commit \"$subject\" is in no series: an empty commit, such as \"series 1-fixes\", must come before it"
      fi
      last=$commit
   done < <(git -C "$dir" log --reverse --format='%H %s' "$base..$branch")
   [ -n "$name" ] || die "the branch $branch of $dir has no commits"
   export_series "$dir" "$name" "$first" "$last"
   export_levels "$dir"

   for name in "$scratch"/new/*; do
      needs_of "${name##*/}" "$scratch/new" >/dev/null
   done

   local before
   before=$(all_patches | wc -l)
   rm -r "$root"/patches/*/
   mv "$scratch"/new/* "$root/patches"
   say "patches/ has the $(find "$root"/patches/*/ -name '*.patch' | wc -l) patches of $dir that are not in $base. It had $before"
}
