#!/usr/bin/env bash
# Cross-compile the library for Windows and macOS, and check its exports; nothing is run there
source "$(dirname "$0")/common.bash"

tools=$work/platform-tools

need_libraries
need_commands pip3:python3-pip llvm-objdump-14:llvm-14 llvm-readobj-14:llvm-14 \
    x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32
# Debian's Meson is too old to know Zig's linker.
[[ -d $tools/ziglang ]] ||
    quietly python3 -m pip install --target "$tools" ziglang==0.17.1 meson==1.9.1
export PATH=$tools/bin:$tools/ziglang:$PATH PYTHONPATH=$tools
export ZIG_GLOBAL_CACHE_DIR=$tools/cache ZIG_LOCAL_CACHE_DIR=$tools/cache

public_functions() {
    printf '#include "%s"\n' "$root"/include/quantity/*.h | cc -E -P -I"$root/include" -xc - |
        grep -v '^typedef' | grep -oP '\bqty_\w+(?=\()' | sort
}

exports_on_windows() {
    llvm-readobj-14 --coff-exports "$1/libquantity-1.dll" | sed -n 's/^ *Name: //p'
}

# The two names left out are those that Zig's linker gives to the start of any dylib.
exports_on_macos() {
    llvm-objdump-14 --macho --exports-trie "$1/libquantity.1.dylib" | sed -n 's/^0x[^ ]* *_//p' |
        grep -vx -e __dso_handle -e _mh_dylib_header
}

for platform in windows macos; do
    say "compiling for $platform"
    configure "platform-$platform" --cross-file "$root/tools/cross/$platform.ini" --werror \
        -Dgmp=disabled -Dcommand=false -Dtests=disabled
    compile "platform-$platform"
    diff <(public_functions) <("exports_on_$platform" "$work/platform-$platform/src" | sort) ||
        die "on $platform, the exports (>) are not the public functions (<)"
done
say "the DLL and the dylib export the $(public_functions | wc -l) public functions, and nothing else"
