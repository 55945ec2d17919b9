#!/usr/bin/env bash
# Plays the duels behind the Hatt over Hatt figures in docs/benchmarks.md.
set -euo pipefail
lab=${BRETT_LAB:-$(dirname "$0")/../build/brett-lab}

duel() {
  echo "== $*"
  "$lab" duel --seed 77 --game "$@"
}

for baseline in greedy sloppy careful; do duel hatt --against $baseline --depth 2; done
duel hatt:players=2 --against careful --depth 2
for variant in teams sweep lap; do duel hatt:$variant --against careful --depth 1; done
duel "hatt:players=2,board=$(dirname "$0")/../engine/hatt/boards/small.board" --against careful --depth 1
duel hatt:players=2,quiet=0 --against sloppy --depth 1
duel hatt --depth 1 --games 4000
duel hatt:players=2 --depth 1 --games 2000
