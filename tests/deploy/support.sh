#!/usr/bin/env bash
# Sourced by each test script, whose one argument is the build folder. It leaves the script in a
# scratch folder, and ends its background jobs when it ends.
# shellcheck disable=SC2034  # The scripts use these variables.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
source_dir=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
build_dir=$(readlink -f "${1:?give the build folder}")
alert_rules=$source_dir/deploy/prometheus/footfall-alerts.yml
PATH=$source_dir/build/unpacked/usr/bin:$PATH:/usr/sbin:$source_dir/build/unpacked/usr/sbin
host=127.$((RANDOM % 250 + 1)).$((RANDOM % 250 + 1)).1 # Its own, so that fixed ports are free.
scratch=$(mktemp -d)
cd "$scratch"

clean_up() {
  local status=$?
  jobs -p | xargs -r kill 2>/dev/null || true
  wait
  ((status == 0)) || find "$scratch" -maxdepth 1 -name '*.log' -exec tail -v -n 20 {} +
  rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

need() { command -v "$1" >/dev/null || fail "there is no $1; run deploy/install-packages deb test"; }

# Usage: expect_none COMPLAINT LINES
expect_none() { [[ -z $2 ]] || fail "$1:"$'\n'"$2"; }

# Usage: eventually COMMAND...    Tries until it succeeds. Only its last try is heard.
eventually() {
  local deadline=$((SECONDS + 90))
  until "$@" 2>last-try; do
    ((SECONDS < deadline)) || fail "gave up on $*:"$'\n'"$(<last-try)"
    sleep 0.25
  done
}

# Usage: logged PATTERN FILE    Waits for a match, and prints the first.
logged() { eventually grep -m 1 -oP "$1" "$2"; }

get() { curl --silent --show-error --fail-with-body --noproxy '*' --max-time 30 "$@"; }

# Usage: service_command UNIT <SETTINGS    Prints what systemd would run with that environment file.
service_command() (
  eval "$(sed -n 's/^Environment=/declare /p' "$1" && cat)"
  eval "echo $(grep -oP '^ExecStart=\K.*' "$1")"
)

alert_names() { grep -oP -- '- alert: \K\w+' "$alert_rules" | sort; }
