#pragma once

#include <optional>
#include <string>

namespace retrofx::media {

/// Whitespace is ignored. Returns nullopt if the text is not Base64.
std::optional<std::string> decode_base64(std::string text);

}  // namespace retrofx::media
