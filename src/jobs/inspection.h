#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/analysis.h"
#include "analysis/footage_loop.h"
#include "json/value.h"
#include "preset/preset.h"

namespace retrofx::jobs {

/// What `retrofx inspect` shows of an input's trimmed part.
struct Inspection {
    Size size;
    std::optional<Rational> fps;  ///< Absent for a still.
    double seconds = 0;
    std::vector<std::string> audio_titles;  ///< One for each track; empty where it has no title.
    analysis::Findings findings;
    analysis::LoopFinding search;
    std::vector<std::string> warnings;

    json::Value to_json() const;
    /// A table that names the flag that uses each finding.
    std::string to_text() const;
};

/// Opens the request's input as a render would, with no GL context. Throws InputError.
Inspection inspect_input(const preset::Request& request);

}  // namespace retrofx::jobs
