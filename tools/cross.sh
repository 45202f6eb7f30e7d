#!/usr/bin/env bash
# Run the library's tests under QEMU on i386, aarch64 and s390x, or on those named
source "$(dirname "$0")/common.bash"

declare -A debian_architecture=([i386]=i386 [aarch64]=arm64 [s390x]=s390x)
declare -A compiler_triplet=(
    [i386]=i686-linux-gnu [aarch64]=aarch64-linux-gnu [s390x]=s390x-linux-gnu
)

# unpack_libraries ARCHITECTURE FOLDER: Debian's GMP, cmocka and cJSON for another architecture.
# apt keeps its lists in the folder, so the system gains no foreign architecture and no upgrade.
unpack_libraries() (
    local folder=$2 package
    local apt=(apt-get -o "APT::Architecture=$1" -o "APT::Architectures=$1"
        -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder" -o Dir::State::status=/dev/null)
    rm -rf "$folder"
    mkdir -p "$folder/lists/partial"
    cd "$folder"
    quietly "${apt[@]}" update || say "some package lists could not be updated"
    quietly "${apt[@]}" download libgmp10 libgmp-dev libcmocka0 libcmocka-dev \
        libcjson1 libcjson-dev
    for package in *.deb; do
        dpkg-deb --extract "$package" partial-root
    done
    mv partial-root root
)

test_platform() (
    local platform=$1 architecture=${debian_architecture[$1]}
    local libraries=$work/cross-libraries/$platform multiarch=$platform-linux-gnu
    [[ -d $libraries/root ]] || unpack_libraries "$architecture" "$libraries"

    export PKG_CONFIG_PATH='' PKG_CONFIG_SYSROOT_DIR=$libraries/root
    export PKG_CONFIG_LIBDIR=$libraries/root/usr/lib/$multiarch/pkgconfig
    configure "cross-$platform" --cross-file "$root/tools/cross/$platform.ini" --werror \
        -Dtests=enabled -Dcommand=false -Dc_args="-I$libraries/root/usr/include/$multiarch"
    compile "cross-$platform"
    meson test -C "$work/cross-$platform" --no-rebuild --print-errorlogs --timeout-multiplier 10
)

(($#)) || set -- i386 aarch64 s390x
packages=(qemu-user)
for platform; do
    [[ -v compiler_triplet[$platform] ]] || die "unknown platform $platform: use i386, aarch64 or s390x"
    packages+=("gcc-${compiler_triplet[$platform]}" "libc6-dev-${debian_architecture[$platform]}-cross")
done
need_libraries
need_packages "${packages[@]}"

for platform; do
    say "testing on $platform"
    test_platform "$platform"
done
