#pragma once

#include <string>
#include <vector>

#include "support/render/render.h"

namespace retrofx::test {

/// Renders the left channel of a preset's audio, or silence if it has none.
std::vector<float> render_audio(const std::string& preset, const Flags& flags = {});

float heard_at(const std::vector<float>& audio, double seconds);

}  // namespace retrofx::test
