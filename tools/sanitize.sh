#!/usr/bin/env bash
# Run the tests under AddressSanitizer and UBSan, and the threads test under ThreadSanitizer
source "$(dirname "$0")/common.bash"

need_libraries "${test_libraries[@]}"
options=(--buildtype=debug -Doptimization=1 -Dtests=enabled)

configure asan "${options[@]}" -Dmanifests=enabled -Db_sanitize=address,undefined \
    -Dc_args=-fno-sanitize-recover=all
compile asan
meson test -C "$work/asan" --no-rebuild --print-errorlogs --timeout-multiplier 6

configure tsan "${options[@]}" -Dcommand=false -Db_sanitize=thread
compile tsan tests/unit/test_threads
meson test -C "$work/tsan" --no-rebuild --print-errorlogs --timeout-multiplier 6 threads
