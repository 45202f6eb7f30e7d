#!/usr/bin/env bash
# Build the `quantity` command, and run it with the given arguments
source "$(dirname "$0")/common.bash"

[[ -d $work/release ]] || say "building"
build_release src/cli/quantity
exec "$work/release/src/cli/quantity" "$@"
