#!/usr/bin/env bash
# Build and test all that a release holds, in dist/; or only some of: source wheel npm crate platforms
source "$(dirname "$0")/common.bash"
source "$root/tools/wheel.bash"

version=$(sed -n "s/^  version: '\(.*\)',$/\1/p" "$root/meson.build")
name=libquantity-$version
dist=$root/dist

# pack FOLDER: makes it an archive in dist/, dated as the last commit is.
pack() {
    tar --create --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" \
        --directory "$(dirname "$1")" "$(basename "$1")" | gzip -9n >"$dist/$(basename "$1").tar.gz"
}

# The archive is also Python's sdist. The packaging tests run in a copy of it, the slow ones too.
part_source() {
    local amalgamation=$scratch/$name-amalgamation
    unpack_sdist "$scratch/source"
    cp "$scratch/source/$name.tar.gz" "$dist"
    "$scratch/source/$name/dev" amalgamate "$amalgamation"
    cp "$root/LICENSE" "$amalgamation"
    pack "$amalgamation"
    QUANTITY_SLOW_TESTS=1 QUANTITY_AMALGAMATION=$dist/$name-amalgamation.tar.gz \
        QUANTITY_BUILD_DIR=$scratch/build "$scratch/source/$name/dev" packaging
}

# The static command is the one in the wheel.
part_wheel() {
    local command
    command=$scratch/quantity-$version-linux-$(uname -m)
    build_wheel
    test_wheel "$dist/$name"-*.whl
    mkdir "$command"
    unzip -qj "$dist/$name"-*.whl '*/scripts/quantity' '*/licenses/*' -d "$command"
    pack "$command"
    test_static_command "$dist/$(basename "$command").tar.gz"
}

part_npm() {
    "$root/dev" javascript test
    cp "$work/javascript/$name.tgz" "$dist"
}

part_crate() {
    "$root/dev" rust package
    cp "$work/rust/target/package/$name.crate" "$dist"
}

part_platforms() {
    "$root/dev" platforms
}

# run PART: as a job, because errexit has no effect within a condition.
run() {
    local start=$SECONDS
    "part_$1" &>"$scratch/$1.log" </dev/null &
    if wait $!; then
        say "release: $1 passed, in $((SECONDS - start)) s"
    else
        cat "$scratch/$1.log" >&2
        say "release: $1 FAILED"
        touch "$scratch/failed"
    fi
}

for part; do
    declare -F "part_$part" >/dev/null || die "unknown part: $part"
done
need_commands git unzip
[[ -z $(git -C "$root" status --porcelain) ]] || die "a release is of the last commit: commit first"
SOURCE_DATE_EPOCH=$(git -C "$root" log -1 --format=%ct)
export SOURCE_DATE_EPOCH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
rm -rf "$dist"
mkdir "$dist"
need_wheel_tools

if (($#)); then
    for part; do run "$part"; done
else
    { run source; run crate; } &
    { run wheel; run npm; run platforms; } &
    wait
fi
[[ ! -e $scratch/failed ]] || die "dist/ has no checksums, since a part failed"
cd "$dist"
sums=$(find . -type f -printf '%P\n' | sort | xargs -r sha256sum)
[[ -z $sums ]] || tee SHA256SUMS <<<"$sums"
