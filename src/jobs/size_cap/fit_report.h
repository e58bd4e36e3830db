#pragma once

#include <array>
#include <string>
#include <vector>

#include "jobs/size_cap/content.h"
#include "jobs/size_cap/search.h"
#include "json/value.h"

namespace retrofx::jobs::size_cap {

/// A part of a look that a small size cannot show. The effect then states a choice with this key.
struct Feature {
    const char* key;
    const char* words;
};

inline constexpr std::array kFeatures{Feature{"mask", "the mask"},
                                      Feature{"curve", "the scanlines' curve"}};

/// How one output was fitted.
struct FitReport {
    Constraints constraints;
    SearchResult found;
    Content content;
    std::vector<Feature> lost;  ///< At the size that was found.

    /// One line, such as "fits 3.00 MB for itch by lowering size 1920x1080 to 480x270".
    std::string summary() const;

    /// Warns if a setting that the user gave was lowered, or if the result looks poor.
    std::vector<std::string> warnings(const std::string& output_name) const;

    /// The error message for when no candidate fits.
    std::string failure(const std::string& output_name, bool has_audio) const;

    /// The output's "fit" object in a JSON report.
    json::Value report() const;
};

}  // namespace retrofx::jobs::size_cap
