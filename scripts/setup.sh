# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, says so, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/build/venv

# Homebrew's name for a Debian package; nothing for what comes with macOS or with Apple's tools.
formula_of() {
  case $1 in
    cmake | maven) echo "$1" ;;
    ninja-build) echo ninja ;;
    libhwy-dev) echo highway ;;
    libcli11-dev) echo cli11 ;;
    nlohmann-json3-dev) echo nlohmann-json ;;
    libeigen3-dev) echo eigen ;;
    libgtest-dev) echo googletest ;;
    python3-dev) echo python ;;
    default-jdk-headless) echo openjdk ;;
    pkg-config) echo pkgconf ;;
  esac
}

install_with_homebrew() {
  local package formula missing=
  for package in "$@"; do
    formula=$(formula_of "$package")
    [[ -z $formula ]] || brew list --versions "$formula" >/dev/null || missing+=" $formula"
  done
  [[ -n $missing ]] || return 0
  echo "Installing with Homebrew:$missing" >&2
  # shellcheck disable=SC2086 # They are plain words.
  brew install --quiet $missing >&2
}

# Installs those of the named Debian packages that are missing, or on macOS their equivalents.
# Elsewhere, CMake names what it lacks.
install_packages() {
  if [[ $(uname) == Darwin ]]; then
    command -v brew >/dev/null || {
      echo "On macOS this needs Homebrew (https://brew.sh), and Apple's tools: xcode-select --install" >&2
      exit 1
    }
    install_with_homebrew "$@"
    return
  fi
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here, so this assumes the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

install_build_tools() {
  install_packages g++ make cmake ninja-build libhwy-dev zlib1g-dev libcli11-dev \
    nlohmann-json3-dev libeigen3-dev pkg-config
}

install_java_tools() {
  if ! javac -version >/dev/null 2>&1; then
    install_packages default-jdk-headless
    [[ $(uname) != Darwin ]] || PATH=$(brew --prefix openjdk)/bin:$PATH # Homebrew does not link it.
  fi
  command -v mvn >/dev/null || install_packages maven
}

# install_from_conda NAME PACKAGE...: into build/conda/NAME, unless that has been done.
install_from_conda() {
  local prefix=$root/build/conda/$1
  shift
  [[ ! -f $prefix/installed ]] || return 0
  echo "Installing with micromamba into ${prefix#"$root"/}: $*" >&2
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
  touch "$prefix/installed"
}

install_mpi() {
  install_packages openmpi-bin libopenmpi-dev libmetis-dev iproute2
}

# Debian 12's Rust is too old.
install_rust() {
  ! command -v cargo >/dev/null || return 0
  install_from_conda rust rust
  PATH=$PATH:$root/build/conda/rust/bin
}

# Installs the release build into build/installed, where cargo then finds it.
install_for_rust() {
  install_rust
  install_packages pkg-config
  cmake --install "$root/build/release" --prefix "$root/build/installed" >/dev/null
  export PKG_CONFIG_PATH=$root/build/installed/lib/pkgconfig
}

# The libraries of all back ends. From here on, a test that would skip for want of one fails.
install_back_ends() {
  install_packages libdnnl-dev libopenblas-dev pocl-opencl-icd opencl-c-headers
  install_from_conda mkl mkl-devel
  install_from_conda cuda cuda-{nvrtc-dev,cudart-dev_linux-64,driver-dev_linux-64}=13.0
  export MKLROOT=$root/build/conda/mkl CUDA_HOME=$root/build/conda/cuda FERRULE_TEST_NO_SKIPS=1
}

# Installs scripts/requirements-$1.txt into $venv, unless that has been done.
install_python_packages() {
  local requirements=$root/scripts/requirements-$1.txt stamp=$venv/installed-$1.txt
  cmp -s "$requirements" "$stamp" && return
  install_packages python3-dev python3-venv
  echo "Installing with pip into ${venv#"$root"/}: $(grep -v '^#' "$requirements" | xargs)" >&2
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --requirement "$requirements" >&2
  cp "$requirements" "$stamp"
}

# Configures a preset with any further options. Warnings are errors in CI only.
configure() {
  local preset=$1 werror=OFF
  shift
  [[ ${CI:-} != true ]] || werror=${FERRULE_WERROR:-ON}
  cmake -S "$root" --preset "$preset" --log-level=WARNING -DFERRULE_WERROR="$werror" "$@" >/dev/null
}

# Builds a preset's folder, or with --target some of it.
build() {
  local preset=$1
  shift
  cmake --build "$root/build/$preset" --parallel "$(getconf _NPROCESSORS_ONLN)" "$@" >&2
}

# The hand-written files that match the patterns, each followed by a NUL.
sources() {
  git -C "$root" ls-files -z --cached --others --exclude-standard -- "$@" ':!:*/generated/*'
}

shell_scripts() {
  sources '*.sh' .ci/run 'scripts/check-*' scripts/lint scripts/package scripts/run src/cli/completions/ferrule scripts/test 'scripts/test-*' tests/mpi/launch
}

# configure_python [OPTION]...: the release preset, with the Python package.
configure_python() {
  install_python_packages test
  configure release -DFERRULE_BUILD_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python" "$@"
}
