#!/usr/bin/env bash
# Compare the library with Kubernetes' Go modules; or one part, as in `-suite pods -seed 7`
source "$(dirname "$0")/common.bash"
source "$(dirname "$0")/go.bash"

folder=$work/oracle
classes=$root/docs/compatibility.md

# expect_failure TEXT COMMAND...: the command must end with status 1, and say TEXT.
expect_failure() {
    local output status=0
    output=$("${@:2}" 2>&1) || status=$?
    [[ $status == 1 && $output == *"$1"* ]] && return
    echo "$output" >&2
    die "the oracle should have failed with '$1': ${*:2}"
}

show_that_it_can_fail() {
    local suite
    cc -shared -fPIC -I"$root/include" -o "$folder/faults.so" "$root/tests/oracle/faults/faults.c"
    for suite in $("$folder/oracle" -list); do
        expect_failure ", expected " env QUANTITY_FAULT="$suite" LD_PRELOAD="$folder/faults.so" \
            "$folder/oracle" -classes "$classes" -suite "$suite" -failures 1
    done
    grep -v percent-rounding "$classes" >"$folder/incomplete.md"
    expect_failure "percent-rounding occurred" \
        "$folder/oracle" -classes "$folder/incomplete.md" -suite percents
    say "each suite caught the fault planted for it, and an unlisted class was refused"
}

install_release
need_go
[[ -f $folder/oracle ]] || say "building the oracle"
quietly quick_go "$root/tests/oracle" build -o "$folder/oracle" -ldflags='-s -w' .
"$folder/oracle" -classes "$classes" "$@"
(($#)) || show_that_it_can_fail
