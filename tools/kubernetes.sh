#!/usr/bin/env bash
# Compare with k8s.io/kubernetes itself, and renew the vectors; or one program, as in `nodes -seed 7`
#
# Each folder of tests/kubernetes is a program, which runs in the project's root. The first build
# takes minutes, so this is run by hand, and CI replays the vectors that it writes.
source "$(dirname "$0")/common.bash"
source "$(dirname "$0")/go.bash"
source "$(dirname "$0")/kubernetes.bash"

run() {
    build_kubernetes_program "$1"
    (cd "$root" && "$work/kubernetes/$1" "${@:2}")
}

need_go
if (($#)); then
    run "$@"
else
    for main in "$root"/tests/kubernetes/*/main.go; do
        run "$(basename "$(dirname "$main")")"
    done
    kubernetes_go vet ./...
fi
