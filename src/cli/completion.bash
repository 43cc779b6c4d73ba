# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Completion for Bash. Commands, options and their choices are what the program says they are.

# Prints the choices of an option, from the complaint about a wrong one.
_leapfrog_choices() {
   "$1" "$2" "$3" '?' 2>&1 | sed -n 's/.* takes \(.*\), not "?".*/\1/p' | sed 's/,//g; s/ or / /'
}

_leapfrog() {
   local program=${1/#\~/$HOME} word=$2 before=$3 command=${COMP_WORDS[1]} words='' start=''

   if [ "$COMP_CWORD" = 1 ]; then
      words="--help --version $("$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')"
   elif [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " = *' -- '* ]]; then
      words=''
   elif [[ $before = -s || $before = --structurizer ]]; then
      words="mesa levels dispatch $("$program" "$command" --help 2>/dev/null | grep -e '^  -s ' | grep -ow source)"
   elif [[ $before =~ ^--(gpu|emit|kind|from|wave|stages|rank-by)$ ]]; then
      words=$(_leapfrog_choices "$program" "$command" "$before")
   elif [[ $word = -* ]]; then
      words="--help $("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(--\?[a-z-]\+\).*/\1/p')"
   fi

   # Only the last item of a list is completed. Where nothing fits, Bash offers files.
   if [[ $word = *,* ]]; then
      start=${word%,*},
   fi
   mapfile -t COMPREPLY < <(compgen -P "$start" -W "$words" -- "${word##*,}")
}

complete -o default -F _leapfrog leapfrog
