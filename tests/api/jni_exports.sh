#!/bin/sh
# Usage: jni_exports.sh LIBRARY PREFIX COUNT
# The library exports that many native methods and nothing else, and needs no other of ours.
set -eu

exported=$(nm --dynamic --defined-only "$1" | awk '{ print $NF }')
if echo "$exported" | grep -v "^$2" || [ "$(echo "$exported" | wc -l)" -ne "$3" ]; then
  echo "Expected $3 symbols that start with $2."
  exit 1
fi
if readelf --dynamic "$1" | grep NEEDED | grep -E 'ferrule|_jni|libjvm|libz|mkl|dnnl|blas'; then
  echo "The library should not need the above."
  exit 1
fi
