#!/usr/bin/env bash
# Plays the duels behind the Hatt over Hatt figures in docs/benchmarks.md.
# usage: measure_hatt.sh [printed] [quiet] [copies] [levels] [deeper] [search]
set -euo pipefail
root=$(dirname "$0")/..
lab=${BRETT_LAB:-$root/build/brett-lab}
small=players=2,board=$root/engine/hatt/boards/small.board

duel() {
  local rules=$1 size=(--games "${games:-400}" --max-turns 10000)
  [[ $rules != *players=2* ]] || size=(--games "${games:-1000}" --max-turns 3000)
  echo "== $*"
  "$lab" duel --seed 77 "${size[@]}" --game "hatt:$rules" "${@:2}"
}

against_scripts() {
  for script in careful sloppy; do duel "players=2,$1" --level 8 --against $script; done
  for script in greedy sloppy careful; do duel "$1" --level 8 --against $script; done
  for variant in teams sweep lap "$small"; do duel "$variant,$1" --level 8 --against careful; done
}

copies_of() { for players in 2 4; do duel players=$players,quiet=0 --level "$1"; done; }

printed() { against_scripts quiet=0; }
quiet() { against_scripts quiet=200; }
copies() { games=1600 copies_of 8; }

deeper() {
  local games=400 limit script
  for limit in quiet=0 quiet=200; do
    for script in careful sloppy; do duel players=2,$limit --level 9 --against $script; done
    duel $limit --level 9 --against greedy
  done
}

search() {
  local setting=(duel --seed 77 --game "hatt:players=2,quiet=0" --max-turns 3000 --against 8 --weigh-luck)
  "$lab" "${setting[@]}" --level 9 --games 100
  "$lab" "${setting[@]}" --level 10 --games 40
  "$lab" "${setting[@]}" --time 0.1 --games 200
}

levels() {
  for level in 1 2 3 4 5 6 7; do
    games=5000 duel players=2,quiet=0 --level $((level + 1)) --against $level
    copies_of $level
  done
}

[ $# -gt 0 ] || set -- printed quiet copies levels deeper search
for part; do "$part"; done
