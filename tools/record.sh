#!/usr/bin/env bash
# Renew the vectors of rollouts and placements, from real controllers and a scheduler; by hand
source "$(dirname "$0")/common.bash"
source "$(dirname "$0")/cluster.bash"

need_servers
say "recording from $(kube-apiserver --version)"
exec python3 -B "$root/tests/cluster/record.py" "$@"
