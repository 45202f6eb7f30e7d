#!/usr/bin/env bash
# Check the npm package; or only some of: install lint test browser. Also: example, screenshot
source "$(dirname "$0")/common.bash"

package=$root/bindings/javascript
out=$work/javascript
export npm_config_audit=false npm_config_fund=false npm_config_update_notifier=false

# npm_ci FOLDER: installs what its lock file names, unless that is done.
npm_ci() {
    cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
    (cd "$1" && quietly npm ci --ignore-scripts --include=dev)
    cp "$1/package-lock.json" "$1/node_modules/.installed"
}

pack() {
    [[ -z ${is_packed:-} ]] || return 0
    need_commands node:nodejs npm meson ninja:ninja-build ar:binutils xz:xz-utils wasm-opt:binaryen
    node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' ||
        die "the package needs Node 20 or later"
    need_packages clang lld wasi-libc libclang-rt-dev-wasm32
    npm_ci "$package"
    mkdir -p "$out"
    rm -f "$out"/*.tgz
    (cd "$package" && quietly npm pack --pack-destination "$out")
    is_packed=1
}

# Makes $out/app: a project with the tarball, the official client, Vite and Playwright installed.
step_install() {
    [[ -z ${is_installed:-} ]] || return 0
    pack
    mkdir -p "$out/app"
    cp "$package"/test/package{,-lock}.json "$out/app"
    cp "$out"/libquantity-*.tgz "$out/app/libquantity.tgz"
    npm_ci "$out/app"
    rm -rf "$out/app/node_modules/libquantity"
    (cd "$out/app" && quietly npm install --offline --no-save ./libquantity.tgz)
    is_installed=1
}

# Runs a command in a copy of that project and the tests, outside the checkout.
outside() {
    if [[ -z ${copy:-} ]]; then
        step_install
        copy=$(mktemp -d)
        trap 'rm -rf "$copy"' EXIT
        cp -a "$out/app/." "$package"/test/*.{js,ts} "$package/example" "$package/bridge.c" \
            "$root"/{tests/vectors,docs,include} "$copy"
    fi
    (cd "$copy" && "$@")
}

step_lint() {
    pack
    (cd "$package" && node_modules/.bin/eslint --max-warnings 0)
    (cd "$root/tests/bench/javascript" && "$package/node_modules/.bin/eslint" --max-warnings 0 \
        --config "$package/eslint.config.js")
    local tsc=("$package/node_modules/.bin/tsc" --noEmit --strict --module nodenext --lib es2022)
    outside "${tsc[@]}" node_modules/libquantity/dist/index.d.ts
    outside node report-samples.js
    outside "${tsc[@]}" --skipLibCheck types.ts report-samples.ts
}

step_test() {
    local tests
    mapfile -t tests < <(cd "$package/test" && printf '%s\n' *.test.js | grep -vx browser.test.js)
    outside node --test --test-reporter=spec "${tests[@]}"
}

step_browser() {
    [[ -n ${CHROMIUM:-} ]] || need_commands chromium
    CHROMIUM=${CHROMIUM:-$(command -v chromium)} outside node --test-reporter=spec browser.test.js
}

step_screenshot() {
    SCREENSHOT=$root/docs/javascript.png step_browser
}

step_example() {
    outside node_modules/.bin/vite --host 127.0.0.1 example
}

(($#)) || set -- lint test browser
for step; do
    declare -F "step_$step" >/dev/null || die "unknown step: $step"
done
for step; do
    say "javascript: $step"
    "step_$step"
done
