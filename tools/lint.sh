#!/usr/bin/env bash
# Lint all C, shell and Go; or only some of: format gcc clang tidy shell go
source "$(dirname "$0")/common.bash"
source "$root/tools/go.bash"
cd "$root"

# files PATTERN...: the project's files, committed or not, one a line.
files() {
    local file
    git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
        [[ ! -f $file ]] || echo "$file"
    done
}

# each COMMAND...: runs it for each line of input, which stands in for {}, on every core.
each() {
    xargs -d '\n' -P "$(nproc)" -I {} "$@"
}

# These use builtins that only Clang has, for WebAssembly.
wasm_files=(bindings/javascript/{memory,unpack}.c)
warnings=(-std=c11 -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla -Werror)

# sort_files BUILD: sorts the other C files into those that this build compiles (`built`) and the
# rest (`unbuilt`), such as examples, which compile with `unbuilt_flags`.
sort_files() {
    local file python
    need_libraries python3:libpython3-dev libcurl:libcurl4-openssl-dev jansson:libjansson-dev
    built=() unbuilt=()
    for file in $(files '*.c' "${wasm_files[@]/#/:!}"); do
        if grep -qF "/$file\"," "$work/$1/compile_commands.json"; then
            built+=("$file")
        else
            unbuilt+=("$file")
        fi
    done
    read -ra python <<<"$(pkg-config --cflags python3 | sed 's/-I/-isystem /g')"
    unbuilt_flags=("${warnings[@]}" -I"$root/include" -I"$root/src" -I"$root/tests/unit" "${python[@]}")
}

# configure_with COMPILER BUILD-TYPE
configure_with() {
    need_commands "$1"
    need_libraries "${test_libraries[@]}"
    CC=$1 configure "lint-$1" --buildtype="$2" --werror -Dmanifests=enabled -Dtests=enabled
    compile "lint-$1" build.ninja
    sort_files "lint-$1"
}

check_format() {
    need_commands clang-format-14
    files '*.c' '*.h' | xargs -d '\n' clang-format-14 --dry-run --Werror
}

# GCC finds many of its warnings only as it optimises.
check_gcc() {
    if [[ -n ${QUANTITY_WERROR:-} ]]; then
        locked release build_tests
        sort_files release
    else
        configure_with gcc release
        compile lint-gcc -k 0
    fi
    printf '%s\n' "${unbuilt[@]}" | each gcc "${unbuilt_flags[@]}" -O2 -c -o /dev/null {}
}

check_clang() {
    configure_with clang-14 plain
    compile lint-clang-14 -k 0
    printf '%s\n' "${unbuilt[@]}" | each clang-14 "${unbuilt_flags[@]}" -fsyntax-only {}
    need_packages wasi-libc
    clang-14 --target=wasm32-wasi "${warnings[@]}" -fsyntax-only "${wasm_files[@]}"
}

check_tidy() {
    local status=0 tidy=(clang-tidy-14 --quiet --extra-arg=-fno-caret-diagnostics)
    need_commands clang-tidy-14
    configure_with clang-14 plain
    printf '%s\n' "${built[@]}" | each "${tidy[@]}" -p "$work/lint-clang-14" {} || status=1
    printf '%s\n' "${unbuilt[@]}" | each "${tidy[@]}" {} -- "${unbuilt_flags[@]}" || status=1
    need_packages wasi-libc
    "${tidy[@]}" "${wasm_files[@]}" -- --target=wasm32-wasi "${warnings[@]}" || status=1
    return $status
}

check_shell() {
    need_commands shellcheck
    {
        files '*.sh' '*.bash'
        files | xargs -d '\n' awk 'FNR == 1 && /^#!.*[\/ ](ba)?sh$/ { print FILENAME } { nextfile }'
    } | sort -u | xargs -d '\n' shellcheck
}

check_go() {
    local module unformatted
    need_go
    install_release
    unformatted=$(files '*.go' | xargs -d '\n' gofmt -d)
    [[ -z $unformatted ]] || die "$unformatted"
    # To vet tests/kubernetes is to compile Kubernetes, so `./dev kubernetes` does that.
    for module in $(files '*go.mod' ':!tests/kubernetes'); do
        quick_go "$(dirname "$module")" vet ./...
    done
}

(($#)) || set -- format gcc clang tidy shell go
for check; do
    declare -F "check_$check" >/dev/null || die "unknown check: $check"
done

failed=()
for check; do
    say "lint: $check"
    # As a job, because errexit has no effect within the left side of ||.
    "check_$check" &
    wait $! || failed+=("$check")
done
((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
