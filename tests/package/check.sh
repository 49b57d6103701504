#!/bin/sh
# Usage: tests/package/check.sh BUILD_DIR
# Packs that build, unpacks it elsewhere, and uses it from a project outside the checkout, through
# find_package and through pkg-config.
set -eu

build=$(cd "${1:?usage: check.sh BUILD_DIR}" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$here" "$work/project"
cd "$work"

cpack --config "$build/CPackConfig.cmake" -B packed >/dev/null
mkdir moved
tar -xf packed/ferrule-*.tar.gz -C moved --strip-components 1
rm -r packed
"$here/needs_only_runtimes.sh" moved
ls moved/share/bash-completion/completions/ferrule moved/lib*/cmake/Ferrule/FindMKL.cmake

echo "find_package:"
cmake -S project -B build -DCMAKE_PREFIX_PATH="$work/moved" >/dev/null
if ! grep -qF "Ferrule_DIR:PATH=$work/moved/" build/CMakeCache.txt; then
  echo "find_package found another Ferrule than the one just unpacked" >&2
  exit 1
fi
cmake --build build
env -i build/multiply

echo "pkg-config:"
pc_file=$(find "$work/moved" -name ferrule.pc)
flags=$(PKG_CONFIG_PATH=$(dirname "$pc_file") pkg-config --cflags --libs ferrule)
# shellcheck disable=SC2086 # The flags are several words.
"${CXX:-c++}" -std=c++20 project/multiply.cpp $flags -o multiply
env -i ./multiply

echo "The command:"
printf '%%%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 3\n' | gzip >a.mtx.gz
env -i moved/bin/ferrule run matmul a.mtx.gz a.mtx.gz -o b.mtx
grep '^1 1 9$' b.mtx

echo "The static library:"
flags=$(PKG_CONFIG_PATH=$(dirname "$pc_file") pkg-config --cflags --libs --static ferrule)
rm moved/lib*/libferrule.so*
# shellcheck disable=SC2086
"${CC:-cc}" "$here/../api/c_abi.c" $flags -o from-c
env -i ./from-c
rm -r moved
env -i build/multiply-static
