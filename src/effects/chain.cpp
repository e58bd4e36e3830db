#include "effects/chain.h"

#include <map>

#include "effects/catalog.h"
#include "effects/fit.h"
#include "effects/size_rule.h"

namespace retrofx::effects {
namespace {

using param::Setting;

Filter filter_named(const std::string& name) {
    return name == "nearest" ? Filter::Nearest : name == "linear" ? Filter::Linear : Filter::Sharp;
}

Picture apply_effects(const Setting& effects, Picture picture, Scene& scene, const Clock& clock,
                      Seed seed);

/// Applies one effect, with the keys that all effects share.
Picture apply_effect(const Setting& effect, const Picture& input, Scene& scene, const Clock& clock,
                     Seed seed) {
    const Setting& until = effect["until"];
    const double from_seconds = clock.signal(effect["from"].moving()).number_at(0);
    const double until_seconds =
        until.has_value() ? clock.signal(until.moving()).number_at(0) : clock.duration;
    if (until.has_value() && until_seconds <= from_seconds) {
        until.fail(R"("until" must be later than "from")");
    }

    // The effect keeps its chain's time, but is only ever asked for its own frames.
    Clock shown = clock;
    shown.frames = clock.between(from_seconds, until_seconds).frames;
    const Signal mix = clock.signal(effect["mix"].moving());
    if (!effect["enabled"].flag() || shown.frames.empty() || mix.is_always(0)) return input;

    Picture result;
    if (effect.type == kIncludeType) {
        result = apply_effects(effect["effects"], input, scene, shown, seed);
    } else {
        const EffectSpec& spec = *find_in(effect_catalog(), effect.type);
        result = spec.build(Builder(scene, shown, spec.entry.params, effect, seed), input);
    }
    const bool is_always_shown = shown.frames == clock.frames;
    if (result.image == input.image || (is_always_shown && mix.is_always(1))) return result;

    graph::Graph& graph = scene.graph;
    const Size size =
        smaller(larger(graph[input.image].size, graph[result.image].size), result.output);
    const ImageId before = resample(graph, input.image, size, input.filter);
    const ImageId after =
        cross_fade(graph, before, resample(graph, result.image, size, result.filter), mix);
    return result.with(is_always_shown ? after : graph.add_switch(shown.frames, after, before));
}

Picture apply_effects(const Setting& effects, Picture picture, Scene& scene, const Clock& clock,
                      Seed seed) {
    std::map<std::string, int> times_seen;
    for (const Setting& effect : effects.items()) {
        const std::string& name = effect["id"].has_value() ? effect["id"].text() : effect.type;
        const Seed own_seed = hash(hash_text(seed, name), times_seen[name]++);
        picture = apply_effect(effect, picture, scene, clock, own_seed);
    }
    return picture;
}

/// Keeps the middle `cells` of the picture's grid.
Picture cropped(graph::Graph& graph, const Picture& picture, Size cells, Size output) {
    const Size size = graph[picture.image].size;
    const Size kept = scaled(size, ratio(cells, picture.grid));
    return {place(graph, picture.image, kept, centred(size, kept)), cells, output, picture.filter};
}

/// Centres the picture between transparent bars.
Picture padded(graph::Graph& graph, const Picture& picture, Size size) {
    if (picture.output == size) return picture;
    const ImageId shown = resample(graph, picture.image, picture.output, picture.filter);
    return {place(graph, shown, size, centred(picture.output, size)),
            scaled(picture.grid, ratio(size, picture.output)), size, picture.filter};
}

}  // namespace

param::Table Chain::params() {
    return {
        param::source("source", "What the effects start from.").required(),
        param::effects("effects", "Applied in order."),
        SizeRule::spec(),
    };
}

Chain::Chain(const Setting& settings, const Canvas& inherited, Scene& scene)
    : settings_(&settings) {
    const SizeRule rule = SizeRule::of(settings["size"]);
    const Setting& source = settings["source"];
    source_ = find_in(source_catalog(), source.type)
                  ->open(source, {rule.canvas(inherited.size), inherited.fps}, scene);
    size_ = rule.applied_to(source_.size);
}

Picture Chain::draw(Scene& scene, const Clock& clock, Seed seed, Size size) const {
    const Setting& source = (*settings_)["source"];
    const Fit fit = fit_source(source["fit"].text(), source_.size, source_.grid, size);
    const Builder builder(scene, clock, find_in(source_catalog(), source.type)->entry.params,
                          source, hash_text(seed, "source"));

    Picture picture{source_.draw(builder, fit.whole), source_.grid, fit.whole,
                    filter_named(source["filter"].text())};
    picture = cropped(scene.graph, picture, fit.cells, fit.shown);
    picture = apply_effects((*settings_)["effects"], picture, scene, clock, seed);
    return padded(scene.graph, picture, size);
}

}  // namespace retrofx::effects
