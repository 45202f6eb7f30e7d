#!/usr/bin/env bash
# Test the installed library, its ABI and each way in; --renew-abi renews the baseline
source "$(dirname "$0")/common.bash"

tools=$work/packaging-tools

need_libraries libcjson:libcjson-dev
need_commands python3 git cmake c++:g++ clang-14 abidiff:abigail-tools shellcheck
export QUANTITY_BUILD_DIR=$work PYTHONDONTWRITEBYTECODE=1

if [[ ${1:-} == --renew-abi ]]; then
    exec python3 "$root/tests/packaging/abi.py"
fi

need_python_packages "$tools/python" pre-commit==4.7.0 PyYAML==6.0.5
command -v actionlint >/dev/null || need_conda "$tools/conda" actionlint
# The subshell keeps the prefix out of the environment, where it would hide a program's failure to
# find its own copy.
(install_release)
PATH=$PATH:$tools/conda/bin "$tools/python/bin/python" -m unittest discover \
    --start-directory "$root/tests/packaging" "$@"
