# shellcheck shell=bash
# For the other scripts to source, at the top of the checkout.

# Some tests measure memory, to which freed blocks that are held back would add.
export ASAN_OPTIONS=quarantine_size_mb=4:exitcode=99
export UBSAN_OPTIONS=print_stacktrace=1:exitcode=99
export LSAN_OPTIONS="suppressions='$PWD/tests/leaks.txt':print_suppressions=0"

# Usage: build_sanitized TARGET
build_sanitized() {
  scripts/setup sanitize
  scripts/configure build/sanitize -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DTHRONG_SANITIZE=ON
  cmake --build build/sanitize --parallel "$(nproc)" --target "$1"
}
