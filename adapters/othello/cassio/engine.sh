#!/bin/sh
# Copy this into Cassio's Engines/Brett folder. Cassio gives the number of processors to use.
# To think on another machine, add: --server HOST:PORT
PATH="$(dirname "$0"):$PATH:/usr/local/bin:$HOME/.local/bin"
exec brett cassio --threads "${1:-1}"
