#!/usr/bin/env bash
# Check the Rust crate; or only some of: test git system. Also: package
source "$(dirname "$0")/common.bash"

crate=$root/bindings/rust
built=$work/rust

for tool in cargo rustfmt clippy-driver; do
    command -v $tool >/dev/null || die "no $tool: install Rust with rustup, which brings it"
done

# Clippy stands in for the compiler on our crate, so k8s-openapi, which is slow, is built once.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver RUSTFLAGS=-Dwarnings RUSTDOCFLAGS=-Dwarnings
export CARGO_TARGET_DIR=$built/target CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
export CARGO_TERM_QUIET=true

# use_crate DEPENDENCY: runs the manual's first program, in a project that has this dependency.
use_crate() {
    local project=$built/consumer
    rm -rf "$project"
    mkdir -p "$project/src"
    printf '[package]\nname = "consumer"\nedition = "2021"\n[dependencies]\nlibquantity = { %s }\n' \
        "$1" >"$project/Cargo.toml"
    awk '/^```/ && on { exit } on; /^```rust/ { on = 1 }' "$root/docs/rust.md" >"$project/src/main.rs"
    cargo run --manifest-path "$project/Cargo.toml"
}

links_installed_library() {
    [[ $(objdump --private-headers "$CARGO_TARGET_DIR/debug/consumer") == *libquantity.so* ]]
}

step_test() {
    install_release
    cargo fmt --check
    PATH=$work/prefix/bin:$PATH cargo test --features k8s-openapi
    # These features spare another build of k8s-openapi and of the C sources.
    cargo doc --no-deps --features serde,system
}

step_git() {
    need_commands git
    rm -rf "$built/repository"
    mkdir -p "$built/repository"
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --files-from - --ignore-failed-read -c | tar -C "$built/repository" -x
    git -C "$built/repository" init --quiet
    git -C "$built/repository" add --all
    git -C "$built/repository" -c user.name=dev -c user.email= commit --quiet --message "The work tree"
    use_crate "git = \"file://$built/repository\""
    ! links_installed_library || die "the default build should hold the library itself"
}

step_system() {
    install_release
    use_crate "path = \"$crate\", features = [\"system\"]"
    links_installed_library || die "the feature system should link the installed library"
}

step_package() {
    rm -rf "$CARGO_TARGET_DIR/package" "$built/unpacked"
    cargo package --allow-dirty --no-verify
    mkdir -p "$built/unpacked"
    tar -xf "$CARGO_TARGET_DIR"/package/libquantity-*.crate -C "$built/unpacked" --strip-components=1
    use_crate "path = \"$built/unpacked\""
}

(($#)) || set -- test git system
for step; do
    declare -F "step_$step" >/dev/null || die "unknown step: $step"
done
cd "$crate"
for step; do
    say "rust: $step"
    "step_$step"
done
