#!/bin/sh
# Usage: tests/package/check.sh BUILD_DIR
# Installs that build, moves the installed tree, and uses it from a project outside the checkout,
# through find_package and through pkg-config.
set -eu

build=$(cd "${1:?usage: check.sh BUILD_DIR}" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$(dirname "$0")" "$work/project"
cd "$work"

cmake --install "$build" --prefix "$work/installed" >/dev/null
mv installed moved

echo "find_package:"
cmake -S project -B build -DCMAKE_PREFIX_PATH="$work/moved" >/dev/null
if ! grep -qF "Ferrule_DIR:PATH=$work/moved/" build/CMakeCache.txt; then
  echo "find_package found another Ferrule than the one just installed" >&2
  exit 1
fi
cmake --build build
build/multiply

echo "pkg-config:"
pc_file=$(find "$work/moved" -name ferrule.pc)
flags=$(PKG_CONFIG_PATH=$(dirname "$pc_file") pkg-config --cflags --libs ferrule)
# shellcheck disable=SC2086 # The flags are several words.
"${CXX:-c++}" -std=c++20 project/multiply.cpp $flags -o multiply
./multiply

if [ -e moved/bin/ferrule ]; then
  echo "The command:"
  moved/bin/ferrule ops matmul
fi
