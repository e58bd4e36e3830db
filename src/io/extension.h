#pragma once

#include <filesystem>
#include <string>

#include "base/strings.h"

namespace retrofx {

/// ".png" for "shots/A.PNG": the file's name from its last dot, in lower case. Empty without a dot.
inline std::string extension_of(const std::filesystem::path& path) {
    const std::string name = path.filename();
    const std::size_t dot = name.rfind('.');
    return dot == std::string::npos ? "" : lower_case(name.substr(dot));
}

}  // namespace retrofx
