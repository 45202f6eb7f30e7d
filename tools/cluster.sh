#!/usr/bin/env bash
# Test the library and the examples against a real control plane; arguments go to unittest
#
# QUANTITY_KUBERNETES=1.33 chooses that release, and QUANTITY_SEED other seeded objects.
source "$(dirname "$0")/common.bash"
source "$(dirname "$0")/cluster.bash"

# build_example NAME LIBRARY...
build_example() {
    local libraries
    read -ra libraries < <(pkg-config --cflags --libs quantity "${@:2}")
    cc -std=c11 -O1 -g -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all \
        -o "$QUANTITY_CLUSTER_DIR/$1" "$root/docs/examples/$1"/*.c "${libraries[@]}"
}

need_libraries libcurl:libcurl4-openssl-dev jansson:libjansson-dev libcjson:libcjson-dev
mkdir -p "$QUANTITY_CLUSTER_DIR"
install_python_package "$QUANTITY_CLUSTER_DIR/python"
need_servers
build_example scaler libcurl jansson
build_example exporter libcjson
say "testing against $(kube-apiserver --version)"
cd "$root/tests/cluster"
exec python3 -B -m unittest "$@"
