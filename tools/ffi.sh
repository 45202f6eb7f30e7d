#!/usr/bin/env bash
# Test the ctypes example and cffi against the installed library
source "$(dirname "$0")/common.bash"

tests=$root/tests/ffi
built=$work/ffi

need_commands pip3:python3-pip
install_release
mkdir -p "$built"

[[ -d $built/python/cffi ]] || quietly python3 -m pip install --target "$built/python" cffi==2.0.0

# With the library's soname, this copy answers for it once it is preloaded.
read -ra gmp <<<"$(pkg-config --libs gmp)"
cc -shared -fPIC -o "$built/count_blocks.so" "$tests/count_blocks.c" -Wl,-soname,libquantity.so.1 \
    -Wl,--wrap={malloc,calloc,realloc,free} \
    -Wl,--whole-archive "$work/prefix/lib/libquantity.a" -Wl,--no-whole-archive "${gmp[@]}"

export QUANTITY_FFI_BUILT=$built
export PYTHONPATH=$built/python:$root/docs/examples/ffi/python PYTHONDONTWRITEBYTECODE=1
python3 -m unittest discover --start-directory "$tests" "$@"
