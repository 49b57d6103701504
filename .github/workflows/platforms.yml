# The platforms that scripts/check-platforms can only emulate or compile for, on real machines.
name: platforms
on:
  push:
    branches: [main]
  pull_request:
env:
  FERRULE_WERROR: 'OFF' # .ci/run holds the code to the warnings of one pinned compiler.
permissions:
  contents: read

jobs:
  unix:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: scripts/run
      - run: scripts/test

  mingw:
    runs-on: windows-2022
    timeout-minutes: 60
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: gcc:p cmake:p ninja:p highway:p zlib:p cli11:p nlohmann-json:p eigen3:p
      # The programs are linked statically, so GoogleTest is built with them.
      - uses: actions/checkout@v4
        with:
          repository: google/googletest
          ref: v1.15.2
          path: build/googletest
      - run: >-
          cmake --preset release -DFERRULE_BUILD_TESTS=ON
          -DFERRULE_GOOGLETEST_SOURCES="$PWD/build/googletest"
      - run: cmake --build --preset release
      - run: ctest --preset release

  msvc:
    runs-on: windows-2022
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: vcpkg install --triplet x64-windows highway zlib cli11 nlohmann-json eigen3 gtest
      - run: >-
          cmake -S . -B build -DSPARSE_LIB=NATIVE -DFERRULE_BUILD_TESTS=ON
          --toolchain "$env:VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --config Release --parallel
      - run: ctest --test-dir build --build-config Release --output-on-failure
