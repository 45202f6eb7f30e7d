#!/usr/bin/env bash
# Renew the vectors of admission for Kubernetes 1.38, from its own code; by hand, as `kubernetes` is
source "$(dirname "$0")/common.bash"
source "$(dirname "$0")/go.bash"
source "$(dirname "$0")/kubernetes.bash"

need_go
export GOTOOLCHAIN=go1.27.3 GOFLAGS="$GOFLAGS -modfile=next.mod -tags=next"
build_kubernetes_program admission
cd "$root"
exec "$work/kubernetes/admission" "$@"
