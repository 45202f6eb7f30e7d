#!/usr/bin/env bash
# Test the ctypes, Node and Rust examples, and cffi, against the installed library
source "$(dirname "$0")/common.bash"

examples=$root/docs/examples/ffi
tests=$root/tests/ffi
built=$work/ffi

need_commands node:nodejs npm:npm rustc:rustc pip3:python3-pip
install_release
mkdir -p "$built"

[[ -d $built/python/cffi ]] || quietly python3 -m pip install --target "$built/python" cffi==2.0.0
cp "$examples/node/package.json" "$built"
quietly npm install --prefix "$built" --no-audit --no-fund --ignore-scripts

for program in "$examples/rust/total.rs" "$tests/calculator.rs"; do
    rustc --edition 2021 -D warnings -L "$work/prefix/lib" --out-dir "$built" "$program"
done
# With the library's soname, this copy answers for it once it is preloaded.
read -ra gmp <<<"$(pkg-config --libs gmp)"
cc -shared -fPIC -o "$built/count_blocks.so" "$tests/count_blocks.c" -Wl,-soname,libquantity.so.1 \
    -Wl,--wrap={malloc,calloc,realloc,free} \
    -Wl,--whole-archive "$work/prefix/lib/libquantity.a" -Wl,--no-whole-archive "${gmp[@]}"

export QUANTITY_FFI_BUILT=$built NODE_PATH=$built/node_modules
export PYTHONPATH=$built/python:$examples/python PYTHONDONTWRITEBYTECODE=1
python3 -m unittest discover --start-directory "$tests" "$@"
