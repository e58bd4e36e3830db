#pragma once

#include <string>

#include "hosts/listing.h"

namespace retrofx::hosts {

/// Refuses expressions so deep that the compiler's later passes, which recurse, would overflow the
/// stack. `expanded` is the listing after the preprocessor, and is known to parse.
void check_depth(const std::string& expanded, const Listing& listing);

}  // namespace retrofx::hosts
