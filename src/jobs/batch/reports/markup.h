#pragma once

#include <string>
#include <string_view>

namespace retrofx::jobs::batch {

/// Escapes text for XML and HTML, for use between tags or in a quoted attribute.
std::string escaped(std::string_view text);

/// Percent-encodes a relative path for use as a URL, keeping its slashes.
std::string url_of(std::string_view path);

/// The inverse of url_of().
std::string path_of_url(std::string_view url);

}  // namespace retrofx::jobs::batch
