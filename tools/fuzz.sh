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

# The length in bytes within which most of a target's runs stay.
short_length() {
    case $1 in
    quantity | node) echo 24 ;;
    operations) echo 64 ;;
    inventory | placement) echo 100 ;;
    objects) echo 200 ;;
    *) echo 1000 ;;
    esac
}

# search TARGET SECONDS [OPTION...]: what it learns stays in its corpus, for the next run.
search() {
    local folder=$work/fuzzing/$1
    "$work/fuzz/fuzz/fuzz_$1" -max_total_time="$2" "${@:3}" -timeout=20 -dict="$root/fuzz/$1.dict" \
        -entropic_scale_per_exec_time=1 -artifact_prefix="$folder/" \
        "$folder/corpus" "$root/fuzz/seeds/$1" &>>"$folder/log"
}

fuzz() {
    local folder=$work/fuzzing/$1 long=$(((seconds + 4) / 5)) failing
    mkdir -p "$folder/corpus"
    rm -f "$folder/log"
    if search "$1" $((seconds > long ? seconds - long : 1)) -max_len="$(short_length "$1")" &&
        search "$1" "$long"; then
        awk -v target="$1" '/^Done/ { runs += $2 } END { print target ": " runs " runs" }' "$folder/log"
        return
    fi
    # Once more, to learn where the memory at fault was allocated and freed.
    failing=$(sed -n 's/.*Test unit written to //p' "$folder/log")
    [[ -z $failing ]] || ASAN_OPTIONS=malloc_context_size=30 \
        "$work/fuzz/fuzz/fuzz_$1" -timeout=20 "$failing" &>>"$folder/log"
    tail -n 70 "$folder/log" >&2
    say "$1 failed: mend the fault, then add $failing to fuzz/seeds/$1"
    return 1
}

export work root seconds
export -f fuzz say search short_length
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${targets[@]}" | xargs -P 2 -n 1 bash -c 'fuzz "$1"' bash || exit 1
