#!/usr/bin/env bash
# Write quantity.c and quantity.h, which hold Quantity, ResourceList and percentages: amalgamate DIR
source "$(dirname "$0")/common.bash"

(($# == 1)) || die "usage: ./dev amalgamate DIR"
need_commands python3
PYTHONPATH=$root/include exec python3 -B "$root/tools/amalgamate.py" "$1"
