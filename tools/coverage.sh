#!/usr/bin/env bash
# Measure the library's line and branch coverage, and fail under 95% of lines
source "$(dirname "$0")/common.bash"

need_libraries cmocka:libcmocka-dev libcjson:libcjson-dev
need_commands gcc gcovr
CC=gcc configure coverage --buildtype=debug -Dtests=enabled -Dcommand=false -Db_coverage=true \
    -Dc_args=-fprofile-update=atomic
compile coverage
find "$work/coverage" -name '*.gcda' -delete
quietly meson test -C "$work/coverage" --no-rebuild --print-errorlogs --timeout-multiplier 3

mkdir -p "$work/coverage/report"
cd "$work/coverage"
gcovr --root "$root" --filter "$root/src/" --object-directory . --txt --print-summary \
    --html-details report/index.html --fail-under-line 95 src
say "the details are in $work/coverage/report/index.html"
