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
        pass.plugs[channel_name(i)].channel = project.tabs[index].channels[i];
    }
    pass.plugs[std::string(kOwnPast)].channel = {.medium = Medium::Buffer, .buffer = index};
    for (const std::string& name : pass.program.samplers) {
        const Channel& channel = pass.plugs[name].channel;  // The author may have declared more.
        if (channel.medium == Medium::Buffer) add_pass(project, channel.buffer, passes);
    }
}

/// The media that a sampler stands in for, with the best claim to the input first.
constexpr std::array kOpenMedia{Medium::Video, Medium::Texture, Medium::Nothing};

/// A channel that shows a picture which is not in the file.
struct Opening {
    const Tab* tab = nullptr;
    std::string name;
    Plug* plug = nullptr;
};

/// The image's come first, so that they keep their plain names.
std::vector<Opening> openings_of(const Project& project, Passes& passes) {
    std::vector<Opening> openings;
    for (auto& [index, pass] : passes) {
        auto place = index + 1 == project.tabs.size() ? openings.begin() : openings.end();
        for (auto& [name, plug] : pass.plugs) {
            const bool is_open = std::ranges::count(kOpenMedia, plug.channel.medium) > 0;
            if (!is_open || !pass.program.reads(name)) continue;
            place = openings.insert(place, {&project.tabs[index], authors_name(name), &plug}) + 1;
        }
    }
    return openings;
}

Sampler sampler_for(const Opening& opening, const std::vector<Opening>& earlier) {
    const Channel& channel = opening.plug->channel;
    const auto is_taken = [&](const std::string& name) {
        return std::ranges::any_of(
            earlier, [&](const Opening& each) { return each.plug->sampler.name == name; });
    };
    const auto takes_input = [](const Opening& each) { return each.plug->sampler.takes_input; };
    std::string prefix = opening.tab->name;
    std::erase_if(prefix, [](unsigned char each) { return std::isalnum(each) == 0; });
    std::string name = opening.name;
    while (is_taken(name)) name.insert(0, prefix + '_');

    const char* const what = channel.medium == Medium::Video     ? "The video in"
                             : channel.medium == Medium::Texture ? "The texture in"
                                                                 : "The empty";
    return {
        .name = name,
        .help = fmt::format("{} {} of the {} tab.", what, opening.name, opening.tab->name),
        .sampling = channel.sampling,
        .takes_input =
            channel.medium == Medium::Video && std::ranges::none_of(earlier, takes_input),
        .is_optional = channel.medium == Medium::Nothing && opening.name.starts_with("iChannel")};
}

/// Gives each opening a sampler, and returns them with the best claim to the input first.
std::vector<Sampler> assign_samplers(const std::vector<Opening>& openings) {
    std::vector<Opening> distinct;
    for (const Opening& opening : openings) {
        const std::string& id = opening.plug->channel.id;
        const auto same = std::ranges::find_if(distinct, [&](const Opening& each) {
            return !id.empty() && each.plug->channel.id == id;
        });
        if (same != distinct.end()) {
            opening.plug->sampler = same->plug->sampler;
        } else {
            opening.plug->sampler = sampler_for(opening, distinct);
            distinct.push_back(opening);
        }
    }
    std::ranges::stable_sort(distinct, {}, [](const Opening& each) {
        return std::ranges::find(kOpenMedia, each.plug->channel.medium);
    });
    std::vector<Sampler> samplers(distinct.size());
    std::ranges::transform(distinct, samplers.begin(),
                           [](const Opening& each) { return each.plug->sampler; });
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
                  .samplers = assign_samplers(openings_of(project, *passes)),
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
