#!/usr/bin/env bash
# Build and run the tests; arguments go to `meson test`
source "$(dirname "$0")/common.bash"

build_tests
meson test -C "$work/release" --no-rebuild --print-errorlogs "$@"
