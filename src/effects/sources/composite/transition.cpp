#include "effects/sources/composite/transition.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "effects/ops/audio_control.h"
#include "effects/shader/shader_drawing.h"
#include "effects/shader/shader_setting.h"
#include "hosts/transition/transition.h"

namespace retrofx::effects {
namespace {

/// A transition in shaders/transitions/.
struct BuiltInTransition {
    const char* name;
    const char* summary;
    const char* sound = nullptr;  ///< What its "volume" plays, if it has one.
};

constexpr std::array<BuiltInTransition, 7> kTransitions{{
    {"wipe", "An edge crosses the picture, from left to right by default."},
    {"dissolve", "Small squares change over in random order."},
    {"pixelate", "The picture coarsens to a mosaic, and the next one sharpens from it."},
    {"static", "A television changes channel, through snow.", "a burst of static"},
    {"glitch", "The picture tears into blocks, like a broken stream.", "a digital screech"},
    {"roll", "The vertical hold slips, and catches on the next clip."},
    {"power", "A tube switches off, and on again.", "the switch's clicks and the tube's hum"},
}};

const param::Spec& transition_object_spec() {
    static const param::Spec spec = [] {
        const param::Spec progress = hosts::transition::built_in_values("power").front();
        param::Table types{param::object("fade", {progress}, "The clips mix evenly.")};
        for (const BuiltInTransition& each : kTransitions) {
            param::Table keys = hosts::transition::built_in_values(each.name);
            if (each.sound != nullptr) keys.push_back(sound_volume_param(each.sound));
            types.push_back(param::object(each.name, keys, each.summary));
        }
        types.push_back(param::object(std::string(kShaderType), shader_params(),
                                      "A file of gl-transitions, or an ISF transition."));
        return param::tagged("transition", types, "");
    }();
    return spec;
}

void check_is_transition(const param::Setting& transition) {
    const hosts::Shader& shader = shader_of(transition);
    if (!shader.is_transition) {
        transition["path"].fail(fmt::format(
            "{} is not a transition, but has the format {}; list it among the \"effects\"",
            quote(transition["path"].text()), quote(shader.format)));
    }
    for (const char* name : {hosts::kStartImage, hosts::kEndImage}) {
        const param::Setting* sampler = transition["params"].find(name);
        if (sampler != nullptr && sampler->is_given)
            sampler->fail(quote(name) + " is set by the timeline");
    }
}

media::Audio transition_audio(const Builder& builder) {
    const param::Setting& settings = builder.settings();
    if (settings.find("volume") == nullptr) return nullptr;
    const Clock& clock = builder.clock();
    if (settings.type == "power") {
        return media::synthesised(
            {{media::Sound::PowerOff, clock.start, media::kPowerSeconds, builder.seed()},
             {media::Sound::PowerOn, clock.start + clock.duration / 2, media::kPowerSeconds,
              builder.seed()}},
            envelope_of(builder.signal("volume"), clock));
    }
    if (builder.signal("volume").is_always(0)) return nullptr;
    const Signal swell =
        derive([](double volume,
                  double progress) { return volume * std::sin(std::numbers::pi * progress); },
               builder.signal("volume"), builder.signal("progress"));
    const media::Sound sound =
        settings.type == "static" ? media::Sound::Static : media::Sound::Glitch;
    return media::synthesised({{sound, clock.start, clock.duration, builder.seed()}},
                              envelope_of(swell, clock));
}

}  // namespace

param::Spec transition_spec() {
    const param::Spec& objects = transition_object_spec();
    std::vector<std::string> names = param::names_of(objects.members);
    std::erase(names, kShaderType);
    return param::one_of(
        "transition", {param::choice("", names, ""), objects},
        "How the previous clip [changes into this one](editing.md#transitions), during "
        "`fade`. The default is `fade`.");
}

void open_transition(EntryReader& reader, param::Setting& transition, param::Scope& scope) {
    if (!transition.is_given) return;
    const json::Location location = transition.location;
    if (transition.kind == param::Kind::Choice) {
        const json::Value object =
            json::located(json::Object{{"type", transition.text()}}, location);
        transition = reader.read(transition_object_spec(), "transition", object, scope);
    }
    if (transition.type != kShaderType) return;
    const param::Setting& params = transition["params"];
    open_shader_file(reader, transition,
                     params.has_value() ? params.custom() : json::located(json::Object{}, location),
                     scope);
    check_is_transition(transition);
}

bool needs_output_size(const param::Setting& transition) {
    if (transition.type != kShaderType) return false;
    return !transition["resolution"].has_value() || transition["resolution"].text() == "output";
}

Drawn draw_transition(const param::Setting& transition, const Context& context, Seed seed,
                      ImageId from, ImageId to) {
    graph::Graph& graph = context.scene.graph;
    const Size size = graph[to].size;
    const param::Setting& settings = transition.measured_in(size);
    const param::Table no_uniforms;
    const Builder builder(context, no_uniforms, settings, seed);
    if (settings.type == "fade") return cross_fade(graph, from, to, builder.signal("progress"));

    const bool is_file = settings.type == kShaderType;
    const ShaderUse use{
        .shader = is_file ? shader_of(settings) : hosts::transition::built_in(settings.type),
        .values = is_file ? settings["params"] : settings,
        .label = is_file ? settings["path"].path().filename().string() : settings.type,
        .input = Picture{from, size, size},
        .given = {{hosts::kStartImage, from}, {hosts::kEndImage, to}}};
    const ImageId drawn =
        resample(graph, draw_shader(builder, use, size, size), size, Filter::Sharp);
    return {drawn, transition_audio(builder)};
}

}  // namespace retrofx::effects
