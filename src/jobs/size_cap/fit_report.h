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

    /// "fitted to 3.00 MB for itch: 480x270 for 1920x1080, ...", or that nothing was given up.
    std::string summary() const;

    /// What was given up against the user's word, or beyond what looks good.
    std::vector<std::string> warnings(const std::string& output_name) const;

    /// For when nothing fits.
    std::string failure(const std::string& output_name, bool has_audio) const;

    /// The output's "fit" in a report.
    json::Value report() const;
};

}  // namespace retrofx::jobs::size_cap
