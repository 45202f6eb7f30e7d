#!/usr/bin/env bash
# Test the library built without GMP, and compare its answers with those of the usual build
source "$(dirname "$0")/common.bash"

folder=$work/portable

# The recipe of docs/limits.md, unoptimized, where a stray call to GMP is least likely to vanish.
build_without_meson() {
    local source sources=()
    for source in "$root"/src/*/*.c; do
        [[ $source == "$root"/src/cli/* || $source == */limbs_gmp.c ]] || sources+=("$source")
    done
    cc -std=c11 -DQTY_NO_GMP -I"$root/include" -I"$root/src" -shared -fPIC -Wl,--no-undefined \
        "${sources[@]}" -o "$folder/vendored.so"
}

# answer BUILD: writes the answers of the library in $work/BUILD to $folder/BUILD.txt.
answer() {
    LD_PRELOAD=$work/$1/src/libquantity.so.1 "$folder/answers" >"$folder/$1.txt"
}

need_libraries cmocka:libcmocka-dev libcjson:libcjson-dev
configure portable -Dgmp=disabled -Dtests=enabled -Dcommand=false --werror
compile portable
meson test -C "$folder" --no-rebuild --print-errorlogs "$@"
[[ $(nm --dynamic "$folder/src/libquantity.so") != *gmp* ]] || die "the library still uses GMP"
build_without_meson

build_release
read -ra gmp <<<"$(pkg-config --cflags --libs gmp)"
cc -std=c11 -O1 -Wall -Wextra -Werror -I"$root/include" -I"$root/tests/unit" \
    "$root/tests/portable/answers.c" -o "$folder/answers" -L"$folder/src" -lquantity "${gmp[@]}"
answer portable
answer release
cmp "$folder/portable.txt" "$folder/release.txt" || die "the two builds answer differently"
say "both builds give the same $(wc -l <"$folder/portable.txt") answers"
