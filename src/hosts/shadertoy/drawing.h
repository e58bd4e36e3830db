#pragma once

#include <map>
#include <string>
#include <vector>

#include "hosts/glsl/compile.h"
#include "hosts/shader.h"
#include "hosts/shadertoy/project.h"

namespace retrofx::hosts::shadertoy {

/// What one of a program's samplers reads.
struct ChannelBinding {
    Channel channel;
    Sampler sampler;  ///< Its name is empty unless users can bind it.
};

/// A compiled tab that the final image depends on.
struct Pass {
    Compiled program;
    std::map<std::string, ChannelBinding> bindings;  ///< By GLSL name; includes every iChannel.
};

/// Keyed by index in Project::tabs, so the last is the Image tab.
using Passes = std::map<std::size_t, Pass>;

graph::ImageId draw(const Passes& passes, const HostContext& host);

}  // namespace retrofx::hosts::shadertoy
