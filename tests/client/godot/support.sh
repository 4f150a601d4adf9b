#!/usr/bin/env bash
# Sourced by the scripts here, whose first argument is the build folder.
# shellcheck disable=SC2034  # They use these.
set -euo pipefail
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
source_dir=$(readlink -f "$here/../../..")
tools=$source_dir/client/godot
build_dir=$(readlink -f "$1")
work=$build_dir/tests/godot

skip() {
  echo "skipped: $*"
  exit 77
}

[[ -n ${GODOT:-} || -d $source_dir/build/godot/engine ]] ||
  skip "there is no Godot. Set GODOT, or run client/godot/download-godot"
[[ -d $source_dir/build/dist/linux-x64 ]] || skip "run deploy/build-library linux-x64"

# Usage: use_home FOLDER. Keeps Godot's settings and caches out of the user's own.
use_home() {
  export XDG_CONFIG_HOME=$1/config XDG_DATA_HOME=$1/data XDG_CACHE_HOME=$1/cache
  mkdir -p "$XDG_CONFIG_HOME" "$XDG_DATA_HOME" "$XDG_CACHE_HOME"
}
