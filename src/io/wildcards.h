#pragma once

#include <string>

namespace retrofx {

/// Converts "Shot.PNG" to "Shot.png".
std::string with_lowercase_extension(const std::string& name);

/// Shell-style glob matching, except that extensions ignore case and brackets also match literally.
bool fits_wildcards(const std::string& name, const std::string& pattern);

}  // namespace retrofx
