#!/bin/sh
# Usage: exports.sh LIBRARY HEADER SPARSE_LIB
# The library exports the header's functions and nothing else, and needs only the C and C++ runtimes.
set -eu

exported=$(nm --dynamic --defined-only "$1" | awk '{ print $NF }' | sort)
declared=$(sed -n 's/^FERRULE_API .*\(ferrule_[a-z_]*\)(.*/\1/p' "$2" | sort)
if [ -z "$declared" ] || [ "$exported" != "$declared" ]; then
  echo "Exported or declared, but not both:"
  printf '%s\n%s\n' "$exported" "$declared" | sort | uniq -u
  exit 1
fi

needed=$(readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p')
runtimes='^(ld-.*|lib(c|m|dl|pthread|gcc_s|stdc\+\+|c\+\+|c\+\+abi|unwind))\.so'
if [ "$3" = OMP ]; then
  echo "$needed" | grep -Eq '^libg?omp' || {
    echo "The library should need an OpenMP runtime."
    exit 1
  }
  runtimes="$runtimes|^libg?omp"
fi
if echo "$needed" | grep -Ev "$runtimes"; then
  echo "The library needs the above, besides the C and C++ runtimes."
  exit 1
fi
