#!/usr/bin/env bash
# Build and run the tests; arguments go to `meson test`
source "$(dirname "$0")/common.bash"

need_libraries "${test_libraries[@]}"
configure test -Dmanifests=enabled -Dtests=enabled
compile test
meson test -C "$work/test" --no-rebuild --print-errorlogs "$@"
