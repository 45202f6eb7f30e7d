# Sourced by release.sh: builds and tests the wheel, and the static command that it carries.
# shellcheck shell=bash disable=SC2154 # common.bash and release.sh set the variables.

wheel_tools=$work/release-tools/python
# A root that holds the oldest Python that we support, pytest and the C library, and no more.
bare=$work/release-tools/bare

need_wheel_tools() {
    need_libraries "${manifest_libraries[@]}"
    need_commands kubectl:kubernetes-client
    need_python_packages "$wheel_tools" auditwheel==6.8.2 build==1.6.1 meson-python==0.22.1 \
        patchelf==0.19.3.0 pipx==1.21.8 uv==0.13.15
}

# unpack_sdist FOLDER: leaves there both the archive and its contents.
unpack_sdist() {
    PATH=$wheel_tools/bin:$PATH quietly python -m build --sdist --no-isolation \
        -Cbuild-dir="$1/build" --outdir "$1" "$root"
    tar -xf "$1/$name.tar.gz" -C "$1"
}

make_bare_root() {
    need_conda "$bare/python" python=3.10 pip pytest
    ldd "$bare"/python/bin/python "$bare"/python/lib/python3.10/lib-dynload/*.so |
        awk -v own="$bare" '/^\t/ && $(NF - 1) ~ /^\// && !index($0, own) { print $(NF - 1) }' |
        sort -u | xargs cp --parents --dereference --target-directory "$bare"
    rm -rf "${bare:?}/tmp"
    mkdir -p "$bare/dev" "$bare/tmp"
    [[ -z $(find "$bare" -name 'libgmp*' -o -name 'libya*' -o -name cc -o -name '*gcc') ]] ||
        die "$bare has GMP, a parser or a compiler"
}

# in_bare_root PROGRAM [ARGUMENT...]
in_bare_root() {
    # pip and pytest open /dev/null, for which an empty file will do.
    : >"$bare/dev/null"
    unshare "${as_root_user[@]}" --root "$bare" --wd /tmp "/python/bin/$1" "${@:2}"
}

# With no GMP and a static command, the wheel needs only what every manylinux system has.
build_wheel() {
    local stage=$scratch/wheel package
    make_bare_root
    unpack_sdist "$stage"
    for package in libc6 libyaml-dev libyajl-dev; do
        cp "/usr/share/doc/$package/copyright" "$stage/$name/LICENSE.${package%-dev}"
    done
    cp /usr/share/common-licenses/LGPL-2.1 "$stage/$name/LICENSE.LGPL-2.1"
    quietly "$bare/python/bin/python" -m pip wheel --no-cache-dir --wheel-dir "$stage" \
        --config-settings=setup-args=-D{gmp=disabled,manifests=enabled,static_command=true} \
        --config-settings=setup-args=-Dc_link_args=-s "$stage/$name"
    PATH=$wheel_tools/bin:$PATH quietly auditwheel repair --wheel-dir "$dist" "$stage"/*.whl
}

# finds_the_slip COMMAND...: the command checks a manifest.
finds_the_slip() {
    local output status=0
    output=$("$@" check - 2>&1 <<<'{kind: Pod, metadata: {name: a},
        spec: {containers: [{name: a, resources: {requests: {memory: 500m}}}]}}') || status=$?
    [[ $status == 1 && $output == *'[slip/'* ]] || die "$* ended with $status: $output"
}

# Of the package's tests, it runs those that need neither a peer nor the checkout.
test_wheel() {
    local tests needs_more='^(from|import) (kubernetes|pandas|polars|pyarrow|pydantic|yaml)|\bROOT\b'
    [[ $1 == *-cp310-abi3-manylinux* ]] || die "$1 is not for Python 3.10 and later on manylinux"
    git -C "$root" archive HEAD bindings/python tests/vectors | tar -x -C "$bare/tmp"
    cp "$1" "$bare/tmp"
    quietly in_bare_root python -I -m pip install --no-index --force-reinstall "${1##*/}"
    in_bare_root python -I bindings/python/tests/check_installed.py \
        /python/lib/python3.10/site-packages
    mapfile -t tests < <(cd "$bare/tmp" && grep -LE "$needs_more" bindings/python/tests/test_*.py)
    in_bare_root python -I -m pytest -q "${tests[@]}"
    finds_the_slip in_bare_root quantity

    PIPX_HOME=$scratch/pipx PIPX_BIN_DIR=$scratch/pipx/bin PIPX_MAN_DIR=$scratch/pipx/man CC=false \
        quietly "$wheel_tools/bin/pipx" install "$1"
    finds_the_slip "$scratch/pipx/bin/quantity"
    CC=false finds_the_slip "$wheel_tools/bin/uvx" --offline --cache-dir "$scratch/uv" \
        --python "$wheel_tools/bin/python" --from "$1" quantity
}

# Runs the command's tests on the one in an archive. The root in which it runs holds only it and the
# tests' files. There, the path by which the tests know that root is a link to /.
test_static_command() {
    local empty=$scratch/empty
    mkdir -p "$empty"/{bin,tmp,project} "$empty$scratch" "$scratch/bin"
    ln -s / "$empty$empty"
    tar -xf "$1" -C "$empty/bin" --strip-components=1 --wildcards '*/quantity'
    ln "$empty/bin/quantity" "$empty/bin/kubectl-quantity"
    git -C "$root" archive HEAD | tar -x -C "$empty/project"
    cat >"$scratch/bin/quantity" <<END
#!/bin/sh
exec $(command -v unshare) ${as_root_user[*]} --root '$empty' --wd "\$PWD" "/bin/\${0##*/}" "\$@"
END
    chmod +x "$scratch/bin/quantity"
    ln -s quantity "$scratch/bin/kubectl-quantity"

    cd "$empty/project/tests/cli" || return
    # One is for another build, and the other for files that the project does not hold.
    rm test_without_libyaml.py test_public_manifests.py
    QUANTITY=$scratch/bin/quantity TMPDIR=$empty/tmp python3 -B -m unittest
    PATH=$empty/bin:$PATH finds_the_slip kubectl quantity
}
