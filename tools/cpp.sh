#!/usr/bin/env bash
# Test and lint quantity.hpp with GCC and Clang, against the installed library
source "$(dirname "$0")/common.bash"

header=$root/include/quantity/quantity.hpp
tests=$root/tests/cpp/test_quantity.cpp
built=$work/cpp

need_commands g++ clang++-14:clang-14 clang-format-14 clang-tidy-14
install_release
mkdir -p "$built"
read -ra flags <<<"-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Werror \
    $(pkg-config --cflags quantity)"
read -ra libraries <<<"$(pkg-config --libs quantity)"

# The manual's one block in a language.
manual_block() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}" "$root/docs/cpp.md"
}

say "cpp: the tests, under GCC's sanitizers and with Clang"
g++ -std=c++17 -fsanitize=address,undefined -fno-sanitize-recover=all "${flags[@]}" \
    -o "$built/gcc" "$tests" "${libraries[@]}"
"$built/gcc" "$root/tests/vectors"
clang++-14 -std=c++20 "${flags[@]}" -o "$built/clang" "$tests" "${libraries[@]}"
"$built/clang" "$root/tests/vectors"

say "cpp: the manual's program, optimised and without exceptions"
manual_block cpp | g++ -std=c++17 -O2 -fno-exceptions "${flags[@]}" -o "$built/manual" -xc++ - \
    "${libraries[@]}"
"$built/manual" | diff <(manual_block text) -

say "cpp: lint"
clang-format-14 --style="file:$root/tests/cpp/.clang-format" --dry-run --Werror "$header" "$tests"
quietly clang-tidy-14 --quiet "$tests" -- -std=c++17 "${flags[@]}"
