#pragma once

#include <optional>
#include <vector>

#include "jobs/size_cap/search.h"

namespace retrofx::jobs::size_cap {

/// The next choice to render when the best file so far is too far under the cap, and the size model
/// has failed to close the gap. It varies the quality or the size alone, between a render that was
/// under `target_bytes` and one that was over. Nothing if no such choice is left.
///
/// `sizes` are those of sizes_for(), and `fullest` is the best choice that the limits allow.
std::optional<Candidate> next_in_bracket(const Constraints& constraints,
                                         const std::vector<Size>& sizes, const SearchResult& found,
                                         const Candidate& fullest, double target_bytes);

}  // namespace retrofx::jobs::size_cap
