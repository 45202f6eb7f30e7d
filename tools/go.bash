# Sourced, after common.bash, by the scripts that run Go.
# shellcheck shell=bash

has_go() {
    local version
    version=$(GOTOOLCHAIN=local go env GOVERSION 2>/dev/null) || return 1
    printf '%s\n' "go$1" "$version" | sort --version-sort --check=quiet
}

# Makes sure of a Go that can build tests/oracle, and keeps its caches under $work/go.
need_go() {
    local version toolchain
    version=$(sed -n 's/^go //p' "${root:?}/tests/oracle/go.mod")
    toolchain=${work:?}/go/toolchain-$version
    PATH=$toolchain/bin:$PATH
    has_go "$version" || locked go need_conda "$toolchain" "go-nocgo>=$version"
    hash -r
    export GOCACHE=$work/go/cache GOPATH=$work/go/path GOMODCACHE=$work/go/modules
    export CGO_ENABLED=1 CC=${CC:-cc} GOFLAGS='-modcacherw -buildvcs=false'
}

# quick_go FOLDER COMMAND [ARGUMENT...]: go build or go vet, sharing one set of compiled packages.
# Most of the 500 imported ones never run here, so only the busy ones are optimized. Not for timing.
quick_go() {
    local headers
    # Go's cache does not watch C headers. The flag -D changes with them, and has no other effect.
    headers=$(cat "$root"/include/quantity/*.h | cksum | tr ' ' -)
    GOGC=400 locked go go -C "$1" "$2" -gcflags='all=-dwarf=false -N -l' \
        -gcflags={.,runtime,internal,math,sync,strings,strconv,fmt,slices}/...=-dwarf=false \
        -gcflags={bytes,sort,maps,gopkg.in,k8s.io/apimachinery/pkg/api/resource}/...=-dwarf=false \
        -gcflags="libquantity/tests/oracle/libqty=-D=$headers" "${@:3}"
}
