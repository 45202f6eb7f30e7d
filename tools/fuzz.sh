#!/usr/bin/env bash
# Fuzz with libFuzzer, two targets at a time: fuzz [SECONDS [TARGET...]], by default 600 s each
source "$(dirname "$0")/common.bash"

seconds=${1:-600}
targets=("${@:2}")
[[ $seconds =~ ^[1-9][0-9]*$ ]] || die "usage: ./dev fuzz [SECONDS [TARGET...]]"
((${#targets[@]})) || mapfile -t targets < <(ls "$root/fuzz/seeds")
for target in "${targets[@]}"; do
    [[ -f $root/fuzz/$target.dict ]] || die "there is no fuzz target named '$target'"
done

need_libraries "${manifest_libraries[@]}" libcjson:libcjson-dev
need_commands clang
[[ -f $(clang -print-file-name="libclang_rt.fuzzer-$(uname -m).a") ]] || need_packages libclang-rt-dev
# Comparisons are not traced: that takes a third of the time, and the dictionaries have the words.
CC=clang configure fuzz -Dfuzz=true -Dtests=disabled -Dmanifests=enabled --buildtype=debug \
    -Doptimization=2 -Db_sanitize=address,undefined -Db_lundef=false \
    -Dc_args="-fsanitize-coverage=inline-8bit-counters,pc-table -fno-sanitize-recover=all"
compile fuzz "${targets[@]/#/fuzz/fuzz_}"

# What a run learns stays in its corpus, for the next one.
fuzz() {
    local folder=$work/fuzzing/$1
    mkdir -p "$folder/corpus"
    if "$work/fuzz/fuzz/fuzz_$1" -max_total_time="$seconds" -timeout=20 -dict="$root/fuzz/$1.dict" \
        -artifact_prefix="$folder/" "$folder/corpus" "$root/fuzz/seeds/$1" &>"$folder/log"; then
        echo "$1: $(grep '^Done' "$folder/log")"
    else
        tail -n 50 "$folder/log" >&2
        say "$1 failed: mend the fault, then add the input saved in $folder to fuzz/seeds/$1"
        return 1
    fi
}

export work root seconds
export -f fuzz say
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${targets[@]}" | xargs -P 2 -n 1 bash -c 'fuzz "$1"' bash || exit 1
