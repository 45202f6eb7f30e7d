#!/usr/bin/env bash
# Test and lint the Rust crate, and use it from git, from its package and with the installed library
source "$(dirname "$0")/common.bash"

crate=$root/bindings/rust
built=$work/rust

for tool in cargo rustfmt clippy-driver; do
    command -v $tool >/dev/null || die "no $tool: install Rust with rustup, which brings it"
done
need_commands git
install_release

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

cd "$crate"
say "rust: tests, doc tests and lint"
cargo fmt --check
cargo test --features k8s-openapi
# These features spare another build of k8s-openapi and of the C sources.
cargo doc --no-deps --features serde,system

say "rust: as a git dependency"
rm -rf "$built/repository"
mkdir -p "$built/repository"
git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --files-from - --ignore-failed-read -c | tar -C "$built/repository" -x
git -C "$built/repository" init --quiet
git -C "$built/repository" add --all
git -C "$built/repository" -c user.name=dev -c user.email= commit --quiet --message "The work tree"
use_crate "git = \"file://$built/repository\""
! links_installed_library || die "the default build should hold the library itself"

say "rust: from the package, and linked to the installed library"
rm -rf "$CARGO_TARGET_DIR/package"
cargo package --allow-dirty
use_crate "path = \"$(echo "$CARGO_TARGET_DIR"/package/libquantity-*/)\", features = [\"system\"]"
links_installed_library || die "the feature system should link the installed library"
