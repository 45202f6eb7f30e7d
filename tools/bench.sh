#!/usr/bin/env bash
# Time us against Go and other peers; name operations to run only those
source "$(dirname "$0")/common.bash"
source "$root/tools/go.bash"

bench=$root/tests/bench
out=$work/bench

# Whether any of the operations asked for matches a pattern.
wanted() {
    ((${#operations[@]} == 0)) || printf '%s\n' "${operations[@]}" | grep -q "$1"
}

build_workers() {
    mkdir -p "$out"
    # shellcheck disable=SC2046
    cc -std=c11 -O2 -fno-plt -pthread -Wall -Wextra -Werror "$bench"/c/*.c -o "$out/c" \
        $(pkg-config --cflags --libs quantity)
    (cd "$bench/go" && quietly go build -o "$out/go" .)
    wanted _rust || return 0
    command -v cargo >/dev/null || die "the Rust peer needs cargo"
    # Built from a copy, so that no lock file lands in the source tree.
    cp -rpT "$bench/rust" "$out/crate"
    quietly cargo build --release --manifest-path "$out/crate/Cargo.toml" --target-dir "$out/cargo"
    cp "$out/cargo/release/bench" "$out/rust"
}

measure() {
    printf 'operation\tcorpus\tours_ns\tpeer_ns\tratio\n'
    python3 -B "$bench/compare.py" "$out" "${operations[@]}"
    if wanted '^python'; then "$bench/python/run" "$out/corpora"; fi
    if wanted '^manifests'; then "$bench/manifests/run"; fi
}

operations=("$@")
install_release
need_go
build_workers
measure | tee "$out/results.tsv"
(($(wc -l <"$out/results.tsv") > 1)) || die "no such operation: $*"
if ((${#operations[@]} == 0)); then
    python3 -B "$bench/chart.py" <"$out/results.tsv" >"$out/performance.svg"
    say "the chart is $out/performance.svg"
fi
