#pragma once

#include <optional>
#include <vector>

#include "jobs/size_cap/search.h"

namespace retrofx::jobs::size_cap {

/// The next candidate to render when the best file so far is too far under the cap and the size
/// model has failed to close the gap. It varies only the quality or only the size, between a render
/// under `target_bytes` and one over it. Returns nullopt if no such candidate is left. `sizes`
/// comes from sizes_for(), and `best_allowed` is the best candidate that the limits allow.
std::optional<Candidate> next_in_bracket(const Constraints& constraints,
                                         const std::vector<Size>& sizes, const SearchResult& found,
                                         const Candidate& best_allowed, double target_bytes);

}  // namespace retrofx::jobs::size_cap
