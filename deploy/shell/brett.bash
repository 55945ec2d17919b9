# shellcheck shell=bash
# Completion for brett. It reads --help, so it never falls behind.
_brett() {
  local word=${COMP_WORDS[COMP_CWORD]} command=() pattern='s/^  \([a-z][a-z]*\)  .*/\1/p'
  [ "$COMP_CWORD" -gt 1 ] && command=("${COMP_WORDS[1]}")
  if [[ $word == -* ]]; then
    pattern='s/^ *\(-h, *\)\{0,1\}\(--[a-z-]*\).*/\2/p'
  elif [ "$COMP_CWORD" -gt 1 ] && [[ "$COMP_CWORD ${command[0]}" != "2 match" ]]; then
    return
  fi
  mapfile -t COMPREPLY < <(
    compgen -W "$("${COMP_WORDS[0]}" "${command[@]}" --help 2>/dev/null | sed -n "$pattern")" -- "$word"
  )
}
complete -o default -F _brett brett brett-lab
