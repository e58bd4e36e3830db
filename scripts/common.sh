# shellcheck shell=bash
# Sourced by the other scripts. Moves to the project's root.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."

# configure [CMAKE_OPTION...]
configure() {
    # Unlike -G, the variable does not fail if build/ was configured with another generator.
    CMAKE_GENERATOR=Ninja cmake -S . -B build --log-level=WARNING "$@"
}

# build TARGET
build() {
    cmake --build build --parallel "$(nproc)" --target "$1"
}

# build_sanitized address|thread TARGET...
# Builds in build-address/ or build-thread/, and exports the sanitizers' run-time options.
build_sanitized() {
    scripts/install-packages build test sanitize
    scripts/unpack-sshd
    CMAKE_GENERATOR=Ninja cmake -S . -B "build-$1" --log-level=WARNING -DRETROFX_SANITIZE="$1" \
        -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_BUILD_TYPE=None -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
    cmake --build "build-$1" --parallel "$(nproc)" --target "${@:2}"
    # A sanitizer exits with 99, because its default of 1 is a status that some tests expect.
    export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
    export LSAN_OPTIONS="suppressions='$PWD/tests/sanitizers/leaks.txt':print_suppressions=0"
    export TSAN_OPTIONS="suppressions='$PWD/tests/sanitizers/threads.txt':halt_on_error=1"
}
