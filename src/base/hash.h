#pragma once

#include <cstdint>
#include <string_view>

namespace retrofx {

/// A random seed. Every random value is a hash of a seed and some keys, so there is no shared
/// generator state.
using Seed = std::uint64_t;

/// SplitMix64's finaliser.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

/// Derives a new seed from integer or enum keys.
template <typename... Keys>
constexpr Seed hash(Seed seed, Keys... keys) {
    ((seed = scramble(scramble(seed) ^ static_cast<std::uint64_t>(keys))), ...);
    return seed;
}

constexpr Seed hash_text(Seed seed, std::string_view text) {
    for (const char each : text) seed = hash(seed, static_cast<unsigned char>(each));
    return seed;
}

/// A uniform random number in [0, 1).
template <typename... Keys>
constexpr double unit_hash(Seed seed, Keys... keys) {
    return static_cast<double>(hash(seed, keys...) >> 11U) * 0x1p-53;
}

}  // namespace retrofx
