#!/usr/bin/env bash
# Writes the man page, with each command's --help in it. usage: make_manual.sh BRETT OUTPUT
set -euo pipefail
brett=$1

commands() {
  for command in $("$brett" --help | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p'); do
    printf '.SS brett %s\n.nf\n' "$command"
    "$brett" "$command" --help | cat -s | sed 's/\\/\\e/g; s/-/\\-/g; s/^[.'\'']/\\\&&/'
    echo .fi
  done
}

commands | sed -e '/^@COMMANDS@$/{r /dev/stdin' -e 'd}' "$(dirname "$0")/brett.1.in" >"$2"
