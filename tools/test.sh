#!/usr/bin/env bash
# Build and run the tests; arguments go to `meson test`
source "$(dirname "$0")/common.bash"

need_libraries yaml-0.1:libyaml-dev cmocka:libcmocka-dev
configure test -Dmanifests=enabled -Dtests=enabled
compile test
meson test -C "$work/test" --no-rebuild --print-errorlogs "$@"
