#!/usr/bin/env bash
# Sourced by the scripts here, whose arguments are the build folder and perhaps a target.
# shellcheck disable=SC2034  # They use these.
set -euo pipefail
source_dir=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
build_dir=$(readlink -f "$1")
target=${2:-}
dist=$source_dir/build/dist/$target
work=$build_dir/tests/library
creatures=$work/creatures

fail() {
  echo "$*" >&2
  exit 1
}

# Skips the test unless the packages of these purposes are installed.
need() {
  "$source_dir/deploy/install-packages" --check library "$@" && return
  echo "skipped: run deploy/install-packages library $*"
  exit 77
}

# Usage: build_programs TARGET PREFIX. Builds program/ into $work/TARGET against that package.
build_programs() {
  rm -rf "${work:?}/$1"
  cmake -S "$source_dir/tests/library/program" -B "$work/$1" -G Ninja --no-warn-unused-cli \
    --toolchain "$source_dir/deploy/library/toolchains/$1.cmake" \
    -DFootfallC_DIR="$2/lib/cmake/FootfallC" >/dev/null
  cmake --build "$work/$1"
}

# Wine gets a home of its own, and none of the parts that it would offer to download.
run_in_wine() (
  export HOME=$work/wine WINEPREFIX=$work/wine/prefix WINEDEBUG=-all
  export WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe='
  unset DISPLAY WAYLAND_DISPLAY
  mkdir -p "$HOME"
  trap 'wineserver -w' EXIT
  wine "$1.exe" "${@:2}" | tr -d '\r'
)

# Usage: run_on TARGET PROGRAM ARGUMENT...
run_on() {
  case $1 in
    linux-x64) "${@:2}" ;;
    linux-arm64) qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu cortex-a72 "${@:2}" ;;
    windows-x64) run_in_wine "${@:2}" ;;
    # Node 20 can crash in a fast call of WASI's once the memory has grown large.
    wasm32) node --no-warnings --no-turbo-fast-api-calls "$source_dir/tests/library/run-wasi.mjs" \
      "${@:2}" ;;
  esac
}

# Usage: expect_same_bits TARGET PROGRAM INSTRUCTION_SET
expect_same_bits() {
  (cd "$creatures" && run_on "$1" "$2" ./*.creature) >"$2.txt"
  head -1 "$2.txt" | grep -w "$3" || fail "$2 did not run $3"
  diff <(sed 1d "$work/hashes.txt") <(sed 1d "$2.txt") || fail "$2 differs from the main build"
  echo "${2##*/} gave the main build's $(sed 1d "$2.txt" | wc -l) hashes"
}
