#pragma once

#include <vector>

#include "hosts/files.h"
#include "hosts/value_spec.h"

namespace retrofx::hosts::transition {

/// The numbers, vectors and flags that a transition declares. A default is in a comment after the
/// declaration, as in `uniform vec2 centre; // = vec2(0.5)`, and a second comment may describe it.
std::vector<Declared> read_uniforms(const SourceFile& file);

}  // namespace retrofx::hosts::transition
