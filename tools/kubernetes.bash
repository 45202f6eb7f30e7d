# Sourced, after go.bash, by the scripts that build tests/kubernetes.
# shellcheck shell=bash

# build_kubernetes_program NAME: builds tests/kubernetes/NAME as $work/kubernetes/NAME.
# Of some 1,400 packages only those are optimized that the benchmark of the scheduler runs through.
build_kubernetes_program() {
    local optimized=(std {libquantity,gopkg.in/inf.v0}/...
        k8s.io/{kubernetes/pkg/scheduler,kubernetes/pkg/apis/core/v1/helper,kube-scheduler}/...
        k8s.io/{api/core,component-helpers,component-base/featuregate}/...
        k8s.io/apimachinery/pkg/{api,util}/...)
    optimized=("${optimized[@]/%/=-dwarf=false}")
    [[ -f ${work:?}/kubernetes/$1 ]] || say "building tests/kubernetes/$1"
    GOGC=400 go -C "${root:?}/tests/kubernetes" build -trimpath -ldflags='-s -w' \
        -gcflags='all=-dwarf=false -N -l' "${optimized[@]/#/-gcflags=}" \
        -o "$work/kubernetes/$1" "./$1"
}
