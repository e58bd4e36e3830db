#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "jobs/size_cap/constraints.h"

namespace retrofx::jobs::size_cap {

/// How the search learns about a clip. The first three give bytes.
struct Probes {
    std::function<std::int64_t(const Candidate&)> whole;
    std::function<double(const Candidate&)> sample;              ///< An estimate, with no sound.
    std::function<std::int64_t(std::optional<int> kbps)> audio;  ///< Empty if there is none.
    /// Whether the look keeps its scanlines, cells or dither at a size.
    std::function<bool(Size)> shows_detail = [](Size) { return true; };
    /// Whether no trial so far has seen the picture change.
    std::function<bool()> is_still = [] { return false; };
};

struct Trial {
    Candidate candidate;
    Extent extent = Extent::Whole;
    std::int64_t bytes = 0;  ///< For a sample, the estimate.
};

struct SearchResult {
    Candidate candidate;  ///< One that was rendered whole: the smallest, if none fits.
    std::int64_t bytes = 0;
    bool fits = false;
    std::vector<Trial> trials;

    int count(Extent extent) const {
        return static_cast<int>(std::ranges::count(trials, extent, &Trial::extent));
    }
};

/// Finds the best-looking choice within the limits, in as few renders as it can. What was asked is
/// kept if it fits. It reads no clock, so the same request finds the same choice.
SearchResult search(const Constraints& constraints, const Probes& probes);

}  // namespace retrofx::jobs::size_cap
