#pragma once

#include "hosts/glsl/compile.h"
#include "hosts/shadertoy/project.h"

namespace retrofx::hosts::shadertoy {

/// The sampler through which a buffer that discards pixels reads its previous frame.
constexpr std::string_view kPreviousFrameSampler = "retrofx_before";

/// Whether Shadertoy sets a uniform of this name, other than a sampler.
bool is_built_in(const std::string& name);

/// Compiles one tab together with the Common code.
Compiled compile_tab(const Project& project, std::size_t index);

}  // namespace retrofx::hosts::shadertoy
