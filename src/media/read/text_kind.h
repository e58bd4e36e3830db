#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/input_file.h"

namespace retrofx::media {

/// The text files that are a source of their own.
enum class TextKind { Other, Map, Atlas, Cast };

/// Detects the kind from both ends of the file's content.
TextKind text_kind(const InputFile& file);

/// A file that cannot be read is Other, and its reader then reports why.
TextKind text_kind(const std::filesystem::path& path);

/// The ASCII characters of UTF-8, UTF-16 or 8-bit text, without leading space. Nullopt for binary.
std::optional<std::string> ascii_of(std::string head);

}  // namespace retrofx::media
