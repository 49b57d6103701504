#!/bin/sh
# Usage: tests/package/check_all.sh PACKAGES_DIR
# Uses the wheel and the jars of scripts/package outside the checkout, and the sdist as a subproject.
set -eu

packages=$(cd "${1:?usage: check_all.sh PACKAGES_DIR}" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

echo "The wheel:"
python3 -m venv venv
venv/bin/pip install --quiet --target installed "$packages"/ferrule-*.whl
mv installed moved
"$here/needs_only_runtimes.sh" moved/ferrule
env -i PYTHONPATH=moved venv/bin/python -c 'import numpy as np, ferrule as fr
a = fr.CSR(2 * np.eye(2))
assert fr.vjp(fr.matmul, a, np.ones(2))[1](np.ones(2))[1].tolist() == [2, 2]
fr.write("a.mtx.gz", a)'
env -i PYTHONPATH=moved moved/bin/ferrule run matmul a.mtx.gz a.mtx.gz

echo "The jars:"
mkdir jars
for jar in "$packages"/*.jar; do (cd jars && jar --extract --file "$jar"); done
"$here/needs_only_runtimes.sh" jars
cp "$packages"/ferrule-*[0-9].jar ferrule.jar
env -i "$(command -v java)" -cp ferrule.jar "$here/maven/src/main/java/Multiply.java" |
  grep --fixed-strings '[1.0, 8.0, 9.0]'

echo "add_subdirectory:"
mkdir sources
tar -xf "$(find "$packages" -name 'ferrule-*.tar.gz' ! -name 'ferrule-*-*')" -C sources --strip-components 1
cmake -S "$here" -B build -G Ninja -DFERRULE_SOURCES="$work/sources" -DFERRULE_AVX512=OFF >/dev/null
cmake --build build
env -i build/multiply
