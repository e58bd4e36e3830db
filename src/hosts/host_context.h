#pragma once

#include <functional>
#include <optional>
#include <string>

#include "graph/graph.h"
#include "param/setting.h"

namespace retrofx::hosts {

/// The resolution at which a shader receives the picture.
enum class Resolution {
    Grid,
    AsItIs,  ///< The image's current size, capped at the output's.
    Output,
};

/// A sampler's texture, filter and wrap mode after the preset's overrides.
struct SamplerBinding {
    std::optional<graph::ImageId> image;  ///< Unset if the sampler is unbound; users get a warning.
    Sampling sampling;
};

/// The inputs and services available to a shader while it adds its passes. Images have row 0 at the
/// top, and hold sRGB-encoded colour with straight alpha.
struct HostContext {
    graph::Graph& graph;
    std::string label;
    Size grid;
    Size output;
    double fps = 0;
    graph::Signal seconds;
    graph::Signal frame;  ///< 0 in the first frame that the shader draws.
    graph::Signal seed;   ///< For lib/random.glsl.

    bool has_picture = false;  ///< False where the shader is a source.
    bool is_smooth = false;    ///< The source's "filter" is linear.
    /// Returns the result of the preceding effects, or transparent black if the shader is a source.
    std::function<graph::ImageId(Resolution)> picture;

    /// Binds one of Shader::samplers. The resolution matters only if the sampler reads the picture.
    std::function<SamplerBinding(const std::string& name, Resolution)> sampler;

    const param::Setting& values;  ///< One member for each of Shader::values.
    std::function<graph::Signal(const param::Animated&)> signal;
    std::function<void(const std::string&)> warn;

    /// Returns one of `values`. `element` indexes a list; elements past its end are 0.
    graph::Signal value(const std::string& name, std::size_t element = 0) const {
        const param::Setting* setting = &values[name];
        if (setting->kind == param::Kind::List) {
            if (element >= setting->items().size()) return 0.0;
            setting = &setting->items()[element];
        }
        if (setting->kind == param::Kind::Flag) return setting->flag() ? 1.0 : 0.0;
        return signal(setting->animated());
    }
};

}  // namespace retrofx::hosts
