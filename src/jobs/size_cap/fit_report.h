#pragma once

#include "jobs/size_cap/content.h"
#include "jobs/size_cap/search.h"
#include "json/value.h"

namespace retrofx::jobs::size_cap {

/// How one output was fitted.
struct FitReport {
    Constraints constraints;
    SearchResult found;
    Content content;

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
