#!/usr/bin/env bash
# Plays each Othello level against the one below. usage: tools/measure_levels.sh WORK_FOLDER [GAMES]
set -euo pipefail
brett=${BRETT:-$(dirname "$0")/../build/brett}
work=${1:?usage: $0 WORK_FOLDER [GAMES]}

for level in {2..10}; do
  "$brett" match --engine "level=$level" --engine "level=$((level - 1))" --games "${2:-400}" \
    --opening-plies 4 --seed 1 --out "$work/$level"
done
