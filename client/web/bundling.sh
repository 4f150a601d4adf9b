#!/usr/bin/env bash
# Sourced by build-package and build-page. They build footfall.wasm first, unless
# FOOTFALL_WASM32 names a folder that `deploy/build-library wasm32` has filled.
set -euo pipefail
web=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
top=$(readlink -f "$web/../..")
dist=$(realpath -m "${FOOTFALL_WASM32:-$top/build/dist/wasm32}")
modules=$web/node_modules

[[ -n ${FOOTFALL_WASM32:-} ]] || "$top/deploy/build-library" wasm32
if ! cmp -s "$dist/include/footfall.h" "$top/core/capi/footfall.h"; then
  echo "$dist was not built from this footfall.h: run deploy/build-library wasm32" >&2
  exit 1
fi
"$web/generate-bindings"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
gzip -9 --no-name <"$dist/lib/footfall.wasm" >"$work/footfall-wasm.gz"

bundle() {
  "$modules/.bin/esbuild" --bundle --splitting --format=esm --target=es2022 --log-level=warning \
    --alias:footfall.wasm.gz="$work/footfall-wasm.gz" --loader:.gz=base64 "$@"
}
