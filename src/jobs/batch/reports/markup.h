#pragma once

#include <string>
#include <string_view>

namespace retrofx::jobs::batch {

/// Text that stays text in XML and HTML, between tags or in a quoted attribute.
std::string escaped(std::string_view text);

/// A relative path as a URL, in which nothing but the slashes has a meaning.
std::string url_of(std::string_view path);

/// Undoes url_of().
std::string path_of_url(std::string_view url);

}  // namespace retrofx::jobs::batch
