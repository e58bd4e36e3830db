#pragma once

#include <cstddef>
#include <cstdint>

#include "base/geometry.h"

/// Limits on input. docs/limits.md lists them for users.
namespace retrofx::limits {

constexpr int kPictureSide = 16384;  // llvmpipe's largest texture.
constexpr std::int64_t kPictureArea = std::int64_t{8192} * 8192;
constexpr std::int64_t kFrames = 10'000'000;
constexpr double kSeconds = 1'000'000;
constexpr double kFps = 1000;
constexpr std::size_t kJsonBytes = std::size_t{32} << 20U;
constexpr std::size_t kJsonValues = 2'000'000;  // Includes keys. Each takes about 130 bytes.
constexpr std::size_t kJsonDepth = 64;
constexpr std::size_t kTextBytes = std::size_t{1} << 20U;
constexpr std::size_t kSubtitleBytes = std::size_t{2} << 20U;
constexpr int kIncludeDepth = 16;
constexpr int kVarDepth = 64;
constexpr int kSettingDepth = 256;  // After expanding vars and includes.
constexpr int kValuesFromVars = 200'000;
constexpr int kEffects = 2000;
constexpr std::size_t kShaderBytes = std::size_t{8} << 20U;  // After expanding includes and macros.
constexpr int kShaderIncludeDepth = 32;
constexpr int kShaderPasses = 64;
constexpr std::int64_t kMapCells = std::int64_t{1} << 25U;  // In all the layers that are read.
constexpr std::size_t kMapTiles = 200'000;
constexpr std::size_t kMapPoints = 2'000'000;
constexpr std::size_t kMapFiles = 1000;
constexpr std::size_t kAtlasPages = 100;
constexpr std::int64_t kSpriteFrames = 1'000'000;  // In all the plays.
constexpr std::int64_t kStreamBytes = std::int64_t{32} << 30U;

inline bool allows(Size size) {
    return size.width <= kPictureSide && size.height <= kPictureSide && size.area() <= kPictureArea;
}

}  // namespace retrofx::limits
