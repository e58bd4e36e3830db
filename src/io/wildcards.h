#pragma once

#include <string>

namespace retrofx {

/// "Shot.PNG" as "Shot.png".
std::string with_lowercase_extension(const std::string& name);

/// As in a shell, but endings match in any case, and brackets also stand for themselves.
bool fits_wildcards(const std::string& name, const std::string& pattern);

}  // namespace retrofx
