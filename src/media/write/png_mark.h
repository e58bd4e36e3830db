#pragma once

// A mark is a private chunk at the end of a PNG. It says what retrofx wrote the file as, and has a
// checksum of all that comes before, so an edited file is unmarked even if the chunk was kept.

#include <filesystem>
#include <string>
#include <string_view>

#include "base/geometry.h"
#include "base/time.h"

namespace retrofx::media {

constexpr std::string_view kSpriteSheetMark = "sprite sheet";

std::string frame_mark(FrameIndex frame);

/// `png` is from png::encode().
std::string with_mark(std::string_view png, std::string_view mark);

/// False for a file that cannot be read. The file does not count as an input.
bool has_mark(const std::filesystem::path& file, std::string_view mark);

/// Whether a file is laid out as png::encode() writes an image of that size, with no mark. Image
/// editors add chunks, or split the pixels into several.
bool is_bare_png(const std::filesystem::path& file, Size size);

}  // namespace retrofx::media
