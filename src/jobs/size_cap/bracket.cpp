#include "jobs/size_cap/bracket.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>

#include "jobs/size_cap/candidates.h"

namespace retrofx::jobs::size_cap {
namespace {

/// Candidates that differ in one parameter, in order of expected file size.
using Ladder = std::vector<Candidate>;

Ladder by_quality(Candidate candidate, double max_quality) {
    Ladder ladder;
    for (int tenths = 10; tenths / 10.0 < max_quality; ++tenths) {
        candidate.quality = tenths / 10.0;
        ladder.push_back(candidate);
    }
    candidate.quality = max_quality;
    ladder.push_back(candidate);
    return ladder;
}

Ladder by_size(Candidate candidate, const Constraints& constraints,
               const std::vector<Size>& sizes) {
    Ladder ladder;
    for (std::size_t i = sizes.size(); i-- > 0;) {
        candidate.size = sizes[i];
        if (allows(constraints, candidate.size, candidate.stride)) ladder.push_back(candidate);
    }
    return ladder;
}

struct Rung {
    std::ptrdiff_t index = 0;
    double bytes = 0;
};

std::optional<Candidate> next_on(const Ladder& ladder, const SearchResult& found,
                                 double target_bytes) {
    std::vector<Rung> rendered;
    for (const Trial& trial : found.trials) {
        const auto place = std::ranges::find(ladder, trial.candidate);
        if (trial.extent != Extent::Whole || place == ladder.end()) continue;
        rendered.push_back({place - ladder.begin(), static_cast<double>(trial.bytes)});
    }
    std::ranges::sort(rendered, {}, &Rung::index);
    const Rung* under = nullptr;
    const Rung* over = nullptr;
    for (const Rung& rung : rendered) {
        if (rung.bytes <= target_bytes) {
            under = &rung;
            over = nullptr;
        } else if (!over) {
            over = &rung;
        }
    }

    // An unmeasured end is tried first, because one render there can rule out the whole ladder.
    if (!under && !over) return std::nullopt;
    if (!over) {
        return under->index + 1 < std::ssize(ladder) ? std::optional(ladder.back()) : std::nullopt;
    }
    if (!under) return over->index > 0 ? std::optional(ladder.front()) : std::nullopt;

    const std::ptrdiff_t gap = over->index - under->index;
    if (gap < 2) return std::nullopt;
    // The interpolation is clamped away from the ends, so that a sharp bend cannot stall it.
    const double share = std::clamp(
        std::log(target_bytes / under->bytes) / std::log(over->bytes / under->bytes), 0.2, 0.8);
    const std::ptrdiff_t step = std::lround(share * static_cast<double>(gap));
    return ladder[under->index + std::clamp<std::ptrdiff_t>(step, 1, gap - 1)];
}

}  // namespace

std::optional<Candidate> next_in_bracket(const Constraints& constraints,
                                         const std::vector<Size>& sizes, const SearchResult& found,
                                         const Candidate& best_allowed, double target_bytes) {
    // Start from the largest file that fits, then from those that were too large.
    std::vector<Trial> too_large = found.trials;
    std::erase_if(too_large, [&](const Trial& trial) {
        return trial.extent != Extent::Whole || trial.bytes <= found.bytes;
    });
    std::ranges::stable_sort(too_large, {}, &Trial::bytes);
    std::vector<Candidate> starts{found.candidate};
    for (const Trial& trial : too_large) starts.push_back(trial.candidate);

    const bool has_quality = constraints.format->has_quality;
    for (const Candidate& start : starts) {
        std::vector<Ladder> ladders;
        if (has_quality && start.quality <= constraints.asked.quality) {
            ladders.push_back(by_quality(start, constraints.asked.quality));
        }
        ladders.push_back(by_size(start, constraints, sizes));
        if (has_quality && !constraints.quality_is_fixed) ladders.push_back(by_quality(start, 100));
        for (const Ladder& ladder : ladders) {
            if (const auto candidate = next_on(ladder, found, target_bytes)) return candidate;
        }
    }
    const bool has_best_allowed = std::ranges::any_of(found.trials, [&](const Trial& trial) {
        return trial.extent == Extent::Whole && trial.candidate == best_allowed;
    });
    return has_best_allowed ? std::nullopt : std::optional(best_allowed);
}

}  // namespace retrofx::jobs::size_cap
