#pragma once

#include <filesystem>
#include <string>

#include "base/strings.h"

namespace retrofx {

/// The lower-case file extension, such as ".png" for "shots/A.PNG". It is empty if there is no dot.
inline std::string extension_of(const std::filesystem::path& path) {
    const std::string name = path.filename();
    const std::size_t dot = name.rfind('.');
    return dot == std::string::npos ? "" : lower_case(name.substr(dot));
}

}  // namespace retrofx
