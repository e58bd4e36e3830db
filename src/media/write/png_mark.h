#pragma once

// A mark is a private chunk at the end of a PNG. It records the role in which retrofx wrote the
// file, with a checksum of the preceding bytes, so an edited file counts as unmarked even if the
// chunk was kept.

#include <filesystem>
#include <string>
#include <string_view>

#include "base/geometry.h"

namespace retrofx::media {

/// Appends a mark to the output of png::encode().
std::string with_mark(std::string_view png, std::string_view mark);

/// Returns false if the file cannot be read. The file is not logged as an input.
bool has_mark(const std::filesystem::path& file, std::string_view mark);

/// Whether a file has exactly the chunks that png::encode() writes for that size, and no mark.
/// Image editors add chunks, or split the pixel data into several.
bool is_bare_png(const std::filesystem::path& file, Size size);

}  // namespace retrofx::media
