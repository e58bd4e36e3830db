#pragma once

#include <functional>
#include <optional>
#include <string>

#include "graph/graph.h"
#include "param/setting.h"

namespace retrofx::hosts {

/// The size at which a shader gets the picture.
enum class Resolution {
    Grid,
    AsItIs,  ///< The grid's, unless an earlier effect drew finer. Never above the output's.
    Output,
};

/// What a Sampler comes to, once the preset has had its say.
struct SamplerBinding {
    std::optional<graph::ImageId> image;  ///< Nothing if it is unbound, which users are told.
    Sampling sampling;
};

/// What a shader has in hand while it adds its passes. Images have row 0 at the top, and hold
/// encoded colour with straight alpha.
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
    /// What the effects before it made. Transparent black if there is none.
    std::function<graph::ImageId(Resolution)> picture;

    /// One of Shader::samplers. The fineness counts if it gets the picture.
    std::function<SamplerBinding(const std::string& name, Resolution)> sampler;

    const param::Setting& values;  ///< One member for each of Shader::values.
    std::function<graph::Signal(const param::Animated&)> signal;
    std::function<void(const std::string&)> warn;

    /// One of `values`. Of a list, `element` picks the item, and those past its end are 0.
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
