#!/usr/bin/env bash
#SBATCH --job-name=brett --requeue
# One shard of a match or of self-play for each task of a job array that counts from 1. A task that
# is run again resumes its shard. FOLDER must be one that every node sees.
#
#   sbatch --array=1-8 array.sh match FOLDER --engine level=8 --engine level=7 --games 4000
#   brett match merge FOLDER/shard-*
#
#   sbatch --array=1-8 array.sh selfplay FOLDER --games 100000 --depth 6
#   brett-lab train FOLDER/*.corpus --out new.weights
#
# To run only some tasks again, set SHARDS to the first array's size. Self-play takes the seeds
# after SEED (default 0), so give each generation another.
set -euo pipefail
kind=${1:-}
folder=${2:?usage: sbatch --array=1-N array.sh match|selfplay FOLDER OPTIONS...}
shard=${SLURM_ARRAY_TASK_ID:?run this with sbatch --array=1-N}
cpus=${SLURM_CPUS_PER_TASK:-1}
mkdir -p "$folder"

case $kind in
  match)
    exec brett match "${@:3}" --threads "$cpus" --concurrency "$cpus" \
      --shard "$shard/${SHARDS:-$SLURM_ARRAY_TASK_MAX}" --out "$folder/shard-$shard"
    ;;
  selfplay)
    exec brett-lab selfplay "${@:3}" --threads "$cpus" --seed "$((${SEED:-0} + shard))" \
      --out "$folder/$shard.corpus"
    ;;
  *) echo "give match or selfplay, not \"$kind\"" >&2 && exit 2 ;;
esac
