#pragma once

#include <map>
#include <string>
#include <vector>

#include "hosts/glsl/compile.h"
#include "hosts/shader.h"
#include "hosts/shadertoy/project.h"

namespace retrofx::hosts::shadertoy {

/// What one of a program's samplers reads.
struct Plug {
    Channel channel;
    Sampler sampler;  ///< Nameless unless users can bind it.
};

/// A tab that the picture depends on.
struct Pass {
    Compiled program;
    std::map<std::string, Plug> plugs;  ///< By the name in the code. Every iChannel has one.
};

/// By their places in Project::tabs, so the last is the image.
using Passes = std::map<std::size_t, Pass>;

graph::ImageId draw(const Passes& passes, const HostContext& host);

}  // namespace retrofx::hosts::shadertoy
