# shellcheck shell=bash
# The environment of CI, and the tools that Debian lacks. Sourced from the root of the project.

# shellcheck source=tools/packages.sh
source tools/packages.sh

export CI=true BRETT_WERROR=ON
export BRETT_CACHE=${BRETT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/brett}
export PATH=$PATH:$BRETT_CACHE/tools/bin

if ! hash buf grpcurl geckodriver 2>/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo "CI needs buf, grpcurl and geckodriver on the PATH, or micromamba to install them." >&2
    exit 1
  fi
  rm -rf "$BRETT_CACHE/tools"
  micromamba create -q -y -p "$BRETT_CACHE/tools" -c conda-forge buf grpcurl geckodriver
fi
