#pragma once

#include <optional>

#include "analysis/samples.h"

namespace retrofx::analysis {

/// The part of the samples inside black bars. It is absent if every sample is black.
std::optional<Rect> find_content(const Samples& samples);

}  // namespace retrofx::analysis
