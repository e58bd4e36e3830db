#pragma once

#include <string>

#include "hosts/glsl/source_map.h"

namespace retrofx::hosts {

/// Refuses expressions deep enough to overflow the stack of glslang, which is recursive. `expanded`
/// is the source map's text after preprocessing.
void check_depth(const std::string& expanded, const SourceMap& source_map);

}  // namespace retrofx::hosts
