# Sourced, after common.bash, by the scripts that start a control plane.
# shellcheck shell=bash

export QUANTITY_CLUSTER_DIR=${work:?}/cluster

has_servers() {
    type etcd kube-apiserver kube-controller-manager kube-scheduler &>/dev/null &&
        [[ $(kube-apiserver --version) == *" v$1."* ]]
}

# Puts etcd and the control plane of a release on PATH: $QUANTITY_KUBERNETES, or else 1.34.
need_servers() {
    local release=${QUANTITY_KUBERNETES:-1.34}
    local servers=$QUANTITY_CLUSTER_DIR/servers-$release
    need_commands python3 openssl
    PATH=$servers/bin:$PATH
    has_servers "$release" || need_conda "$servers" etcd "kubernetes-server=$release"
}
