#!/usr/bin/env bash
# Check the Python package; or only some of: build test lint install wheel. --spark also runs Spark
source "$(dirname "$0")/common.bash"

out=$work/python
venv=$out/venv
package=$root/bindings/python
bare=$out/bare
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

# The route from a folder is that of step_build, and the one from an sdist that of step_wheel. The
# clone holds only what is committed; it is built without pkg-config, and unoptimised to save time.
step_install() {
    need_commands git
    step_build
    rm -rf "$out/routes"
    mkdir -p "$out/routes/folder"
    cp -r "$venv"/lib/python3*/site-packages/libquantity* "$out/routes/folder"
    check_installed "$out/routes/folder"
    PKG_CONFIG=false quietly pip install --no-cache-dir --no-compile --target "$out/routes/git" \
        --config-settings=setup-args=-Doptimization=0 "git+file://$root"
    check_installed "$out/routes/git"
}

# Makes a root that holds the oldest Python that we support, pytest and the C library, and no more.
make_bare_root() {
    [[ ! -d $bare/tmp ]] || return 0
    command -v micromamba >/dev/null || die "the wheel is built with Python 3.10: install micromamba"
    rm -rf "$bare"
    quietly micromamba create --yes --root-prefix "$work/mamba" --prefix "$bare/python" --no-pyc \
        --override-channels --channel conda-forge python=3.10 pip pytest
    ldd "$bare"/python/bin/python "$bare"/python/lib/python3.10/lib-dynload/*.so |
        awk -v own="$bare" '/^\t/ && $(NF - 1) ~ /^\// && !index($0, own) { print $(NF - 1) }' |
        sort -u | xargs cp --parents --dereference --target-directory "$bare"
    mkdir "$bare/dev" "$bare/tmp"
}

in_bare_root() {
    local as_root_user=()
    ((EUID == 0)) || as_root_user=(--map-root-user)
    # pip and pytest open /dev/null, for which an empty file will do.
    : >"$bare/dev/null"
    unshare "${as_root_user[@]}" --root "$bare" --wd /tmp /python/bin/python -I "$@"
}

# Builds from the sdist, which holds only what is committed. Without GMP it bundles no library.
build_wheel() {
    local stage=$out/stage
    rm -rf "$stage" "$out/dist"
    quietly python -m build --sdist --no-isolation -Cbuild-dir="$stage/sdist" -o "$out/dist" "$root"
    quietly "$bare/python/bin/python" -m pip wheel --no-cache-dir --wheel-dir "$stage" \
        --config-settings=setup-args=-Dgmp=disabled "$out"/dist/*.tar.gz
    quietly auditwheel repair --strip --wheel-dir "$out/dist" "$stage"/*.whl
}

step_wheel() {
    need_commands git
    make_bare_root
    build_wheel
    local wheel=("$out"/dist/libquantity-*-cp310-abi3-manylinux*.whl)
    [[ -f ${wheel[0]} ]] || die "no manylinux wheel for Python 3.10 and later in $out/dist"
    [[ -z $(find "$bare" -name 'libgmp*' -o -name cc -o -name '*gcc') ]] ||
        die "$bare has GMP or a compiler"

    rm -rf "${bare:?}"/tmp/*
    git -C "$root" archive HEAD bindings/python tests/vectors | tar -x -C "$bare/tmp"
    cp "${wheel[0]}" "$bare/tmp"
    quietly in_bare_root -m pip install --no-index --force-reinstall "${wheel[0]##*/}"
    in_bare_root bindings/python/tests/check_installed.py /python/lib/python3.10/site-packages
    in_bare_root -m pytest -q \
        bindings/python/tests/test_{quantity,operators,pickle,resource_list,nodes}.py
    say "the wheel is ${wheel[0]}"
}

[[ $# != 0 && $* != --spark ]] || set -- test lint install wheel "$@"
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
