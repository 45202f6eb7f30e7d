#!/usr/bin/env bash
# Test the library built without GMP and the static command, and compare them with the usual build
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

# `./dev release` runs all of the command's tests in such a root.
try_static_command() {
    local empty=$folder/empty output
    rm -rf "$empty"
    mkdir "$empty"
    cp "$folder/src/cli/quantity" "$empty"
    iconv -f UTF-8 -t UTF-16 "$root/docs/examples/shop/web.yaml" >"$empty/web.yaml"
    output=$(unshare "${as_root_user[@]}" --root "$empty" /quantity pods /web.yaml)
    [[ $output == "$("$work/prefix/bin/quantity" pods "$root/docs/examples/shop/web.yaml")" ]] ||
        die "the static command answers differently: $output"
    say "the static command reads UTF-16 in an empty root"
}

need_libraries "${test_libraries[@]}"
configure portable -Dgmp=disabled -Dtests=enabled -Dmanifests=enabled -Dstatic_command=true --werror
compile portable
meson test -C "$folder" --no-rebuild --print-errorlogs --timeout-multiplier 3 --no-suite cli "$@"
[[ $(nm --dynamic "$folder/src/libquantity.so") != *gmp* ]] || die "the library still uses GMP"
build_without_meson

(install_release)
try_static_command
read -ra gmp <<<"$(pkg-config --cflags --libs gmp)"
cc -std=c11 -O1 -Wall -Wextra -Werror -I"$root/include" -I"$root/tests/unit" \
    "$root/tests/portable/answers.c" -o "$folder/answers" -L"$folder/src" -lquantity "${gmp[@]}"
answer portable
answer release
cmp "$folder/portable.txt" "$folder/release.txt" || die "the two builds answer differently"
say "both builds give the same $(wc -l <"$folder/portable.txt") answers"
