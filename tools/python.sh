#!/usr/bin/env bash
# Check the Python package; or only some of: build test lint install. --spark also runs Spark
source "$(dirname "$0")/common.bash"

out=$work/python
venv=$out/venv
package=$root/bindings/python
export PATH=$venv/bin:$PATH PYTHONPYCACHEPREFIX=$out/pycache PIP_DISABLE_PIP_VERSION_CHECK=1

make_venv() {
    cmp -s "$package/requirements.txt" "$venv/requirements.txt" && return
    rm -rf "$venv"
    need_commands python3
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    python3 -c 'import os, sys, sysconfig
sys.exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))' ||
        need_packages python3-dev
    python3 -m venv "$venv"
    hash -r
    quietly pip install --no-compile -r "$package/requirements.txt"
    cp "$package/requirements.txt" "$venv"
}

# Installs the work tree in the venv, and compiles only what has changed.
step_build() {
    [[ -z ${is_built:-} ]] || return 0
    quietly pip install --no-build-isolation --force-reinstall "$root" \
        --config-settings=build-dir="$out/build"
    is_built=1
}

run_pytest() {
    step_build
    (cd "$root" && pytest -q -o cache_dir="$out/pytest" --basetemp="$out/scratch" "$@")
}

step_test() {
    run_pytest
}

step_spark() {
    need_commands java:default-jre-headless
    quietly pip install --no-compile 'pyspark == 4.*'
    run_pytest -m spark
}

step_lint() {
    step_build
    (cd "$root" && export RUFF_CACHE_DIR=$out/ruff && ruff check && ruff format --check --quiet)
    (cd "$root" && mypy --cache-dir="$out/mypy")
    (cd "$out" && python -m mypy.stubtest libquantity._native)
}

# try_route NAME PIP-ARGUMENT...: installs as a user would, with no pkg-config, and then imports
# the package with nothing beside it but the standard library.
try_route() {
    say "python: install from $1"
    PKG_CONFIG=false quietly pip install --no-cache-dir --target "$PWD/$1" "${@:2}"
    PYTHONPATH=$PWD/$1 python -S "$package/tests/check_installed.py"
}

# The sdist and the clone hold only what is committed.
step_install() (
    need_commands git
    rm -rf "$out/routes"
    mkdir "$out/routes"
    cd "$out/routes"
    try_route folder "$root" --config-settings=build-dir="$PWD/folder-build"
    try_route git "git+file://$root"
    quietly python -m build --sdist --no-isolation -Cbuild-dir="$PWD/sdist-build" -o dist "$root"
    PKG_CONFIG=false quietly pip wheel --no-cache-dir --wheel-dir dist dist/libquantity-*.tar.gz
    try_route wheel dist/libquantity-*-abi3-*.whl
)

[[ $# != 0 && $* != --spark ]] || set -- test lint install "$@"
for step in "${@#--}"; do
    declare -F "step_$step" >/dev/null || die "unknown step: $step"
done

need_libraries
mkdir -p "$out"
make_venv
for step in "${@#--}"; do
    say "python: $step"
    "step_$step"
done
