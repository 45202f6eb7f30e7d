# Sourced, after go.bash, by the scripts that build tests/kubernetes.
# shellcheck shell=bash

# kubernetes_go COMMAND [ARGUMENT...]: go build or go vet, sharing one set of compiled packages.
# Of some 1,400 packages only those are optimized that the benchmark of the scheduler runs through.
kubernetes_go() {
    local optimized=(std {libquantity,gopkg.in/inf.v0}/...
        k8s.io/{kubernetes/pkg/scheduler,kubernetes/pkg/apis/core/v1/helper,kube-scheduler}/...
        k8s.io/{api/core,component-helpers,component-base/featuregate}/...
        k8s.io/apimachinery/pkg/{api,util}/...)
    optimized=("${optimized[@]/%/=-dwarf=false}")
    GOGC=400 go -C "${root:?}/tests/kubernetes" "$1" -trimpath -gcflags='all=-dwarf=false -N -l' \
        "${optimized[@]/#/-gcflags=}" "${@:2}"
}

# build_kubernetes_program NAME [LINKER FLAG]: builds tests/kubernetes/NAME as $work/kubernetes/NAME.
build_kubernetes_program() {
    [[ -f ${work:?}/kubernetes/$1 ]] || say "building tests/kubernetes/$1"
    kubernetes_go build -ldflags="-s -w ${2:-}" -o "$work/kubernetes/$1" "./$1"
}
