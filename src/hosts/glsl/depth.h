#pragma once

#include <string>

#include "hosts/glsl/source_map.h"

namespace retrofx::hosts {

/// Refuses expressions so deep that the compiler, which recurses, would overflow the stack.
/// `expanded` is the listing after the preprocessor.
void check_depth(const std::string& expanded, const SourceMap& source_map);

}  // namespace retrofx::hosts
