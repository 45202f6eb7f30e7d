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
    as_root apt-get update -qq >&2 </dev/null || say "some package lists could not be updated"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2 </dev/null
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
    quietly meson setup "$folder" "$root" "$@"
    echo "$root $*" >"$folder/options"
}

# compile NAME [NINJA TARGET...]
compile() {
    quietly ninja -C "$work/$1" "${@:2}"
}

# Builds the library and the command, as users get them, in $work/release.
build_release() {
    need_libraries "${manifest_libraries[@]}"
    configure release --buildtype=release -Dmanifests=enabled -Dtests=disabled \
        --prefix="$work/prefix" --libdir=lib
    compile release
}

# Installs the release build under $work/prefix, and points pkg-config and the loader at it.
install_release() {
    build_release
    quietly meson install -C "$work/release" --no-rebuild
    export PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    export LD_LIBRARY_PATH=$work/prefix/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}
