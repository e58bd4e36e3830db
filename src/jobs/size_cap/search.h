#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "jobs/size_cap/constraints.h"

namespace retrofx::jobs::size_cap {

/// The callbacks through which the search measures a clip. The first three return bytes.
struct Probes {
    /// `may_miss` is false if no other render is likely to follow.
    std::function<std::int64_t(const Candidate&, bool may_miss)> whole;
    std::function<double(const Candidate&)> sample;              ///< An estimate, without audio.
    std::function<std::int64_t(std::optional<int> kbps)> audio;  ///< Empty if there is no audio.
    /// Whether the look keeps its scanlines, cells or dither at a size.
    std::function<bool(Size)> shows_detail = [](Size) { return true; };
    /// Whether the image has been static in every trial so far.
    std::function<bool()> is_still = [] { return false; };
};

struct Trial {
    Candidate candidate;
    Extent extent = Extent::Whole;
    std::int64_t bytes = 0;  ///< For a sample, the estimate.
};

struct SearchResult {
    Candidate candidate;  ///< Always fully rendered. If none fits, it is the smallest.
    std::int64_t bytes = 0;
    bool fits = false;
    std::vector<Trial> trials;

    int count(Extent extent) const {
        return static_cast<int>(std::ranges::count(trials, extent, &Trial::extent));
    }
};

/// Finds the best-looking candidate within the limits, in as few renders as possible. The requested
/// settings are kept if they fit. The search is deterministic.
SearchResult search(const Constraints& constraints, const Probes& probes);

}  // namespace retrofx::jobs::size_cap
