#include "hosts/shadertoy/shadertoy.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "hosts/glsl/old_glsl.h"
#include "hosts/shadertoy/drawing.h"
#include "hosts/shadertoy/translate.h"
#include "hosts/value_spec.h"

namespace retrofx::hosts::shadertoy {
namespace {

/// Compiles a tab, and every buffer that it reads.
void add_pass(const Project& project, std::size_t index, Passes& passes) {
    if (passes.contains(index)) return;
    Pass& pass = passes[index] = {compile_tab(project, index)};
    for (std::size_t i = 0; i < kChannels; ++i) {
        pass.bindings[channel_name(i)].channel = project.tabs[index].channels[i];
    }
    pass.bindings[std::string(kPreviousFrameSampler)].channel = {.medium = Medium::Buffer,
                                                                 .buffer = index};
    for (const std::string& name : pass.program.samplers) {
        const Channel& channel = pass.bindings[name].channel;  // The author may have declared more.
        if (channel.medium == Medium::Buffer) add_pass(project, channel.buffer, passes);
    }
}

/// The media that users can bind, in order of priority for receiving the input.
constexpr std::array kOpenMedia{Medium::Video, Medium::Texture, Medium::Nothing};

/// A channel whose image is not in the file, and so becomes a sampler that users can bind.
struct OpenChannel {
    const Tab* tab = nullptr;
    std::string name;
    ChannelBinding* binding = nullptr;
};

/// The Image tab's channels come first, so that they keep their unprefixed names.
std::vector<OpenChannel> open_channels_of(const Project& project, Passes& passes) {
    std::vector<OpenChannel> open_channels;
    for (auto& [index, pass] : passes) {
        auto place = index + 1 == project.tabs.size() ? open_channels.begin() : open_channels.end();
        for (auto& [name, binding] : pass.bindings) {
            const bool is_open = std::ranges::count(kOpenMedia, binding.channel.medium) > 0;
            if (!is_open || !pass.program.reads(name)) continue;
            place =
                open_channels.insert(place, {&project.tabs[index], authors_name(name), &binding}) +
                1;
        }
    }
    return open_channels;
}

Sampler sampler_for(const OpenChannel& open_channel, const std::vector<OpenChannel>& earlier) {
    const Channel& channel = open_channel.binding->channel;
    const auto is_taken = [&](const std::string& name) {
        return std::ranges::any_of(
            earlier, [&](const OpenChannel& each) { return each.binding->sampler.name == name; });
    };
    const auto takes_input = [](const OpenChannel& each) {
        return each.binding->sampler.takes_input;
    };
    std::string prefix = open_channel.tab->name;
    std::erase_if(prefix, [](unsigned char each) { return std::isalnum(each) == 0; });
    std::string name = open_channel.name;
    while (is_taken(name)) name.insert(0, prefix + '_');

    const char* const what = channel.medium == Medium::Video     ? "The video in"
                             : channel.medium == Medium::Texture ? "The texture in"
                                                                 : "The empty";
    return {.name = name,
            .help = fmt::format("{} {} of the {} tab.", what, open_channel.name,
                                open_channel.tab->name),
            .sampling = channel.sampling,
            .takes_input =
                channel.medium == Medium::Video && std::ranges::none_of(earlier, takes_input),
            .is_optional =
                channel.medium == Medium::Nothing && open_channel.name.starts_with("iChannel")};
}

/// Gives each open channel a sampler, and returns the samplers in order of priority for the input.
std::vector<Sampler> assign_samplers(const std::vector<OpenChannel>& open_channels) {
    std::vector<OpenChannel> distinct;
    for (const OpenChannel& open_channel : open_channels) {
        const std::string& id = open_channel.binding->channel.id;
        const auto same = std::ranges::find_if(distinct, [&](const OpenChannel& each) {
            return !id.empty() && each.binding->channel.id == id;
        });
        if (same != distinct.end()) {
            open_channel.binding->sampler = same->binding->sampler;
        } else {
            open_channel.binding->sampler = sampler_for(open_channel, distinct);
            distinct.push_back(open_channel);
        }
    }
    std::ranges::stable_sort(distinct, {}, [](const OpenChannel& each) {
        return std::ranges::find(kOpenMedia, each.binding->channel.medium);
    });
    std::vector<Sampler> samplers(distinct.size());
    std::ranges::transform(distinct, samplers.begin(),
                           [](const OpenChannel& each) { return each.binding->sampler; });
    return samplers;
}

param::Spec mouse_spec() {
    return spec_of({.name = "iMouse",
                    .help = "In the output's pixels from the bottom left: where the pointer is, "
                            "and where it was pressed. z is above 0 while it is held.",
                    .components = 4});
}

}  // namespace

Shader open(const SourceFile& file) {
    const Project project = read_project(file);
    const auto passes = std::make_shared<Passes>();
    add_pass(project, project.tabs.size() - 1, *passes);

    Shader shader{.format = "Shadertoy shader",
                  .description = project.description,
                  .samplers = assign_samplers(open_channels_of(project, *passes)),
                  .warnings = project.warnings,
                  .draw = [passes](const HostContext& host) { return draw(*passes, host); }};
    std::set<std::string> uniforms;
    for (const auto& [index, pass] : *passes) {
        for (const Value& value : pass.program.values) uniforms.insert(authors_name(value.name));
    }
    for (const std::string& name : uniforms) {
        if (name == "iMouse") shader.values.push_back(mouse_spec());
        if (!is_built_in(name)) {
            shader.warnings.push_back(unset_uniform_warning(name, file.line(0)));
        }
    }
    return shader;
}

}  // namespace retrofx::hosts::shadertoy
