#!/bin/sh
# Usage: needs_only_runtimes.sh FOLDER
# Fails if a program or library under it needs more than Ferrule and the C and C++ runtimes, or has
# an rpath that is not relative to itself.
set -eu

entries=$(find "$1" -type f \( -name '*.so*' -o -path '*/bin/*' -o -name ferrule \) \
  -exec readelf --dynamic {} + 2>/dev/null | grep -E 'NEEDED|RUNPATH|RPATH')
# shellcheck disable=SC2016 # $ORIGIN is the loader's.
if echo "$entries" |
  grep -vE '\[(lib(ferrule|c|m|dl|pthread|stdc\+\+|gcc_s)\.so|ld-linux|\$ORIGIN[^:]*\])'; then
  echo "$1 depends on the above" >&2
  exit 1
fi
