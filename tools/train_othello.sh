#!/usr/bin/env bash
# Trains Othello's weights from nothing, by rounds of self-play. Run it again to go on after a stop.
# usage: tools/train_othello.sh WORK_FOLDER
set -euo pipefail
lab=${BRETT_LAB:-$(dirname "$0")/../build/brett-lab}
work=${1:?usage: $0 WORK_FOLDER}
mkdir -p "$work"

# Games, search depth, empties solved exactly, lambda, and the first round whose games still count.
rounds=(
  "20000 1 12 1.0 0"
  "40000 2 12 0.8 1"
  "139000 4 13 0.7 2"
  "158000 5 12 0.7 2"
  "227000 5 12 0.7 2"
  "294000 6 13 0.7 2"
)

weights=none
for round in "${!rounds[@]}"; do
  read -r games depth solve lambda first <<<"${rounds[round]}"
  "$lab" selfplay --out "$work/$round.corpus" --games "$games" --depth "$depth" --solve "$solve" \
    --weights "$weights" --seed "$((100 + round))"
  weights=$work/$round.weights
  mapfile -t corpora < <(seq -f "$work/%g.corpus" "$first" "$round")
  [ -e "$weights" ] || "$lab" train "${corpora[@]}" --lambda "$lambda" --epochs 5 --out "$weights"
done
echo "Copy $weights to engine/othello/eval/othello.weights to build it in."
