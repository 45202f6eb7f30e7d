# Sourced by every script in this folder.
# shellcheck shell=bash
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Everything that ./dev makes. It is apart from build/, which is left for plain Meson.
work=${QUANTITY_BUILD_DIR:-$root/build-dev}
# For need_libraries: what the command reads manifests with, and what the unit tests need besides.
manifest_libraries=(yaml-0.1:libyaml-dev yajl:libyajl-dev)
# shellcheck disable=SC2034 # For the scripts that source this one.
test_libraries=("${manifest_libraries[@]}" cmocka:libcmocka-dev libcjson:libcjson-dev)
# The option with which `unshare` changes the root for anyone.
as_root_user=()
# shellcheck disable=SC2034
((EUID == 0)) || as_root_user=(--map-root-user)

say() {
    echo "dev: $*" >&2
}

die() {
    say "$@"
    exit 2
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# locked NAME COMMAND...: runs it once no other script holds that name, for checks run side by side.
locked() (
    mkdir -p "$work/locks"
    exec 9>"$work/locks/$1"
    flock 9
    "${@:2}" 9>&-
)

install_packages() {
    as_root apt-get update -qq || say "some package lists could not be updated"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "$@"
}

# Installs those of the named Debian packages that are missing.
need_packages() {
    [[ -z ${QUANTITY_HAVE_PACKAGES:-} ]] || return 0
    if ! command -v apt-get >/dev/null; then
        die "install your system's equivalents of these Debian packages," \
            "then set QUANTITY_HAVE_PACKAGES=1: $*"
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing with apt-get: ${missing[*]}"
    ((EUID == 0)) || command -v sudo >/dev/null || die "no sudo here: install them as root"
    locked apt install_packages "${missing[@]}" >&2 </dev/null
}

# Makes sure of the programs named as COMMAND:DEBIAN-PACKAGE, or by one name where the two agree.
need_commands() {
    local program packages=()
    for program; do
        command -v "${program%%:*}" >/dev/null || packages+=("${program#*:}")
    done
    ((${#packages[@]} == 0)) || need_packages "${packages[@]}"
}

# Makes sure of a C toolchain, and of the libraries named as PKG-CONFIG-NAME:DEBIAN-PACKAGE.
need_libraries() {
    local library packages=()
    command -v cc >/dev/null || packages+=(gcc libc6-dev)
    command -v meson >/dev/null || packages+=(meson)
    command -v ninja >/dev/null || packages+=(ninja-build)
    command -v pkg-config >/dev/null || packages+=(pkg-config)
    for library in gmp:libgmp-dev "$@"; do
        pkg-config --exists "${library%%:*}" 2>/dev/null || packages+=("${library#*:}")
    done
    ((${#packages[@]} == 0)) || need_packages "${packages[@]}"
}

# need_conda FOLDER PACKAGE...: installs from conda-forge what Debian lacks.
need_conda() {
    [[ ! -f $1/complete ]] || return 0
    command -v micromamba >/dev/null || die "install micromamba, which can fetch: ${*:2}"
    say "installing with micromamba: ${*:2}"
    rm -rf "$1"
    locked mamba quietly micromamba create --yes --root-prefix "$work/mamba" --prefix "$1" --no-pyc \
        --override-channels --channel conda-forge "${@:2}"
    touch "$1/complete"
}

# need_python_packages FOLDER REQUIREMENT...: a virtual environment, made anew if they have changed.
need_python_packages() {
    [[ -f $1/requirements && $(<"$1/requirements") == "${*:2}" ]] && return
    need_commands python3
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    python3 -m venv --clear "$1"
    quietly "$1/bin/pip" install --no-compile "${@:2}"
    echo "${*:2}" >"$1/requirements"
}

# Runs a command, and shows its output, on standard error, only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    echo "$output" >&2
    return 1
}

# configure NAME [MESON OPTION...]: sets up $work/NAME, anew if the options have changed.
configure() {
    local folder=$work/$1
    shift
    [[ -f $folder/options && $(<"$folder/options") == "$root $*" ]] && return
    rm -rf "$folder"
    mkdir -p "$folder"
    # Asked for its version, Zig leaves an a.o in the current folder.
    (cd "$folder" && quietly meson setup . "$root" "$@")
    echo "$root $*" >"$folder/options"
}

# compile NAME [NINJA TARGET...]
compile() {
    quietly ninja -C "$work/$1" "${@:2}"
}

# $work/release is the one optimized build: users run it, the tests test it, and the rest link to it.
configure_release() {
    local options=(--buildtype=release -Dmanifests=enabled -Dtests=disabled
        --prefix="$work/prefix" --libdir=lib)
    need_libraries "${manifest_libraries[@]}"
    if [[ -n ${QUANTITY_WERROR:-} ]]; then
        CC=gcc configure release "${options[@]}" --werror
    else
        configure release "${options[@]}"
    fi
}

# build_release [NINJA TARGET...]
# shellcheck disable=SC2120
build_release() {
    configure_release
    compile release "$@"
}

# Adds the tests to that build.
build_tests() {
    need_libraries "${test_libraries[@]}"
    configure_release
    [[ -d $work/release/tests/unit ]] || quietly meson configure "$work/release" -Dtests=enabled
    compile release -k 0
}

# The prefix is replaced whole, so that no old file lingers. Another check may be using it, so that
# happens only if it would differ.
renew_prefix() {
    local staged=$work/staged
    build_release
    rm -rf "$staged"
    quietly meson install -C "$work/release" --no-rebuild --destdir "$staged"
    if ! diff -r "$staged$work/prefix" "$work/prefix" &>/dev/null; then
        rm -rf "$work/prefix"
        mv "$staged$work/prefix" "$work/prefix"
    fi
}

# Installs the release build under $work/prefix, and points pkg-config and the loader at it.
install_release() {
    locked release renew_prefix
    export PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    export LD_LIBRARY_PATH=$work/prefix/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

# install_python_package FOLDER: lets python3 import libquantity, without a build of its own.
install_python_package() {
    local package=$root/bindings/python include
    need_commands python3
    include=$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')
    [[ -f $include/Python.h ]] || need_packages python3-dev
    install_release
    rm -rf "$1/libquantity"
    mkdir -p "$1"
    cp -r "$package/libquantity" "$1"
    cc -shared -fPIC -fvisibility=hidden -I"$include" -I"$root/include" -I"$root/src" \
        -o "$1/libquantity/_native.abi3.so" "$package"/native/*.c "$work/prefix/lib/libquantity.a" \
        -lgmp
    export PYTHONPATH=$1${PYTHONPATH:+:$PYTHONPATH}
}
