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

# Imports the package that is installed in a folder, with nothing beside it but the standard library.
check_installed() {
    PYTHONPATH=$1 python -S "$package/tests/check_installed.py" "$1"
}

# The route from a folder is that of step_build, and `./dev release` takes the one from an sdist. The
# clone holds only what is committed; it is built without pkg-config, and so finds neither libyaml nor
# yajl, and unoptimised to save time.
step_install() {
    local routes=$out/routes message
    need_commands git
    step_build
    rm -rf "$routes"
    mkdir -p "$routes/folder"
    cp -r "$venv"/lib/python3*/site-packages/libquantity* "$routes/folder"
    check_installed "$routes/folder"
    quietly "$venv/bin/quantity" pods "$root/docs/examples/shop"

    PKG_CONFIG=false quietly pip install --no-cache-dir --no-compile --target "$routes/git" \
        --config-settings=setup-args=-Doptimization=0 "git+file://$root"
    check_installed "$routes/git"
    message=$("$routes/git/bin/quantity" check - 2>&1 </dev/null) || true
    [[ $message == *"libyaml-dev libyajl-dev"* ]] || die "the command names no package: $message"
}

[[ $# != 0 && $* != --spark ]] || set -- test lint install "$@"
for step in "${@#--}"; do
    declare -F "step_$step" >/dev/null || die "unknown step: $step"
done

need_libraries "${manifest_libraries[@]}"
mkdir -p "$out"
make_venv
for step in "${@#--}"; do
    say "python: $step"
    "step_$step"
done
