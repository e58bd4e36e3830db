# shellcheck shell=bash
# Sourced by the other scripts. Moves to the project's root.
set -euo pipefail
cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.."

# configure [CMAKE_OPTION...]
configure() {
    # Unlike -G, the variable leaves alone a build/ that was made with another generator.
    CMAKE_GENERATOR=Ninja cmake -S . -B build --log-level=WARNING "$@"
}

# build TARGET
build() {
    cmake --build build --parallel "$(nproc)" --target "$1"
}
