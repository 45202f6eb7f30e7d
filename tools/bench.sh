#!/usr/bin/env bash
# Time us against Go and other peers: [--quick | --instructions OTHER-BUILD] [OPERATION...]
source "$(dirname "$0")/common.bash"
source "$root/tools/go.bash"

bench=$root/tests/bench
out=$work/bench

# Whether any of the operations asked for matches a pattern.
wanted() {
    ((${#operations[@]} == 0)) || printf '%s\n' "${operations[@]}" | grep -Eq "$1"
}

build_ours() {
    need_libraries
    configure bench-library --buildtype=release -Dcommand=false -Dtests=disabled
    compile bench-library
    cc -std=c11 -O2 -fno-plt -pthread -Wall -Wextra -Werror -I"$root/include" "$bench"/c/*.c \
        -o "$out/c" -L"$library" -lquantity
}

# Lists and pods take 500 packages, which is minutes of compiling. A quantity takes few.
build_go() {
    local files=(main.go quantities.go)
    if wanted '^(pod|list)_'; then files=(.); fi
    need_go
    quietly go -C "$bench/go" build -o "$out/go" "${files[@]}"
}

build_rust() {
    command -v cargo >/dev/null || die "the Rust peer needs cargo"
    # Built from a copy, so that no lock file lands in the source tree.
    cp -rpT "$bench/rust" "$out/crate"
    quietly cargo build --release --manifest-path "$out/crate/Cargo.toml" --target-dir "$out/cargo"
    cp "$out/cargo/release/bench" "$out/rust"
}

compare() {
    LD_LIBRARY_PATH=$library python3 -B "$bench/compare.py" "$out" "$@" "${operations[@]}"
}

# Each tests/bench/NAME/run gets the folder of corpora, and prints rows as compare.py does.
measure() {
    local script peers
    peers=$(compare --peers)
    if [[ $peers == *go* ]]; then build_go; fi
    if [[ $peers == *rust* ]]; then build_rust; fi
    printf 'operation\tcorpus\tours_ns\tpeer_ns\tratio\n'
    compare ${QUANTITY_BENCH_QUICK:+--quick}
    for script in "$bench"/*/run; do
        wanted "^$(basename "$(dirname "$script")")(_|$)" || continue
        (install_release && "$script" "$out/corpora")
    done
}

other_build=
case ${1:-} in
--quick)
    export QUANTITY_BENCH_QUICK=1
    shift
    (($#)) || set -- parse format add cmp
    ;;
--instructions)
    [[ -e ${2:-}/libquantity.so.1 ]] || die "--instructions needs a folder with libquantity.so.1"
    other_build=$2
    shift 2
    ;;
esac
operations=("$@")
library=$work/bench-library/src
mkdir -p "$out"
build_ours

if [[ $other_build ]]; then
    need_commands valgrind
    exec python3 -B "$bench/instructions.py" "$out" "$library" "$other_build" "$@"
fi
measure | tee "$out/results.tsv"
(($(wc -l <"$out/results.tsv") > 1)) || die "no such operation: $*"
if ((${#operations[@]} == 0)); then
    python3 -B "$bench/chart.py" <"$out/results.tsv" >"$out/performance.svg"
    say "the chart is $out/performance.svg"
fi
