#!/usr/bin/env bash
# Compare with k8s.io/kubernetes itself, and renew the vectors; or one program, as in `nodes -seed 7`
#
# Each folder of tests/kubernetes with a main.go is a program, which runs in the project's root.
# `admission` runs for each release, or for $QUANTITY_KUBERNETES alone. The first build of a release
# takes minutes, so this is run by hand, and CI replays the vectors that it writes.
source "$(dirname "$0")/common.bash"
source "$(dirname "$0")/go.bash"
source "$(dirname "$0")/kubernetes.bash"

usual_release=$(sed -n 's/^\tk8s.io\/kubernetes v\(1\.[0-9]*\).*/\1/p' "$root/tests/kubernetes/go.mod")

# run RELEASE PROGRAM [ARGUMENT...]
run() (
    local modules=$root/tests/kubernetes/releases/$1.mod
    if [[ $1 != "$usual_release" ]]; then
        [[ -f $modules ]] || die "tests/kubernetes/releases has no $1.mod"
        export GOFLAGS="$GOFLAGS -modfile=releases/$1.mod -tags=kubernetes$1"
        export GOTOOLCHAIN
        GOTOOLCHAIN=$(sed -n 's/^toolchain //p' "$modules")
    fi
    build_kubernetes_program "$2" "-X main.release=$1"
    cd "$root"
    "$work/kubernetes/$2" "${@:3}"
)

run_program() {
    local release releases=$usual_release
    if [[ $1 == admission ]]; then
        releases+=" $(basename -s .mod "$root"/tests/kubernetes/releases/*.mod)"
        releases=${QUANTITY_KUBERNETES:-$releases}
    fi
    for release in $releases; do
        run "$release" "$@"
    done
}

need_go
if (($#)); then
    run_program "$@"
else
    for main in "$root"/tests/kubernetes/*/main.go; do
        run_program "$(basename "$(dirname "$main")")"
    done
    kubernetes_go vet ./...
fi
