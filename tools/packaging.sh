#!/usr/bin/env bash
# Test the installed library, its ABI and the ways to depend on it; --renew-abi renews the baseline
source "$(dirname "$0")/common.bash"

need_libraries libcjson:libcjson-dev
need_commands python3 git cmake c++:g++ abidiff:abigail-tools
export QUANTITY_BUILD_DIR=$work PYTHONDONTWRITEBYTECODE=1

if [[ ${1:-} == --renew-abi ]]; then
    exec python3 "$root/tests/packaging/abi.py"
fi

# Installing over an older prefix would hide a file that has gone missing. The subshell keeps the
# prefix out of the environment, where it would hide a program's failure to find its own copy.
rm -rf "$work/prefix"
(install_release)
python3 -m unittest discover --start-directory "$root/tests/packaging" "$@"
