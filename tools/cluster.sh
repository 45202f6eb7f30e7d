#!/usr/bin/env bash
# Test pods, admission and the example controller against a real API server; arguments go to unittest
source "$(dirname "$0")/common.bash"

folder=$work/cluster
servers=$folder/servers

has_servers() {
    command -v etcd >/dev/null && command -v kube-apiserver >/dev/null
}

need_servers() {
    has_servers && return
    PATH=$PATH:$servers/bin
    has_servers && return
    command -v micromamba >/dev/null ||
        die "put etcd and kube-apiserver (1.34) on PATH, or install micromamba, which can fetch them"
    say "installing etcd and kube-apiserver with micromamba in $servers"
    quietly micromamba create --yes --root-prefix "$work/mamba" --prefix "$servers" \
        --override-channels --channel conda-forge etcd kubernetes-server=1.34
}

build_scaler() {
    local libraries
    read -ra libraries < <(pkg-config --cflags --libs quantity libcurl jansson)
    cc -std=c11 -O1 -g -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all \
        -o "$folder/scaler" "$root"/docs/examples/scaler/*.c "${libraries[@]}"
}

need_commands python3 openssl
need_libraries libcurl:libcurl4-openssl-dev jansson:libjansson-dev
install_release
mkdir -p "$folder"
need_servers
build_scaler
say "testing against $(kube-apiserver --version)"
cd "$root/tests/cluster"
QUANTITY_CLUSTER_DIR=$folder exec python3 -B -m unittest "$@"
