#pragma once

#include <string>
#include <vector>

#include "preset/preset.h"

namespace retrofx::jobs {

constexpr int kMaxCells = 256;

/// One of the scenes that a sheet compares.
struct Variant {
    std::string label;
    preset::Request request;
};

/// One --vary.
struct Variation {
    std::string path;
    std::vector<std::string> values;
};

/// Reads PATH=a,b,c. A comma inside brackets or double quotes belongs to its value.
Variation parse_variation(const std::string& text);

/// Every combination of values, with the last variation changing fastest.
std::vector<Variant> varied(const preset::Request& base, const std::vector<Variation>& variations);

/// The input as it is, and then under each built-in look.
std::vector<Variant> looks(const preset::Request& base);

}  // namespace retrofx::jobs
