#!/usr/bin/env bash
# scripts/format.sh [--check]: formats the C++, Java, Python, Rust and shell code, or fails if it is not so.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"
cd "$root"

case "$*" in
  "") clang_format=(-i) ruff=() rustfmt=() shfmt=(--write) ;;
  --check) clang_format=(--dry-run --Werror) ruff=(--check) rustfmt=(--check) shfmt=(--diff) ;;
  *)
    echo "usage: scripts/format.sh [--check]" >&2
    exit 2
    ;;
esac

install_python_packages lint
sources '*.c' '*.cpp' '*.cu' '*.h' '*.hpp' '*.java' | xargs -0 "$venv/bin/clang-format" "${clang_format[@]}"
"$venv/bin/ruff" format --quiet "${ruff[@]}" . bench/run
install_rust
sources '*.rs' | xargs -0 rustfmt --edition 2024 "${rustfmt[@]}"
shell_scripts | xargs -0 "$venv/bin/shfmt" --indent 2 --case-indent "${shfmt[@]}"
