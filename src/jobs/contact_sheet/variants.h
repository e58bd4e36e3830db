#pragma once

#include <string>
#include <vector>

#include "preset/preset.h"

namespace retrofx::jobs {

constexpr int kMaxCells = 256;

/// One of the scenes that a contact sheet compares.
struct Variant {
    std::string label;
    preset::Request request;
};

/// A parsed --vary flag.
struct Variation {
    std::string path;
    std::vector<std::string> values;
};

/// Reads PATH=a,b,c. A comma inside brackets or double quotes belongs to its value.
Variation parse_variation(const std::string& text);

/// Every combination of values, with the last variation changing fastest.
std::vector<Variant> varied(const preset::Request& base, const std::vector<Variation>& variations);

/// The unprocessed input, followed by each built-in look applied to it.
std::vector<Variant> looks(const preset::Request& base);

}  // namespace retrofx::jobs
