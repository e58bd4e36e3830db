#include "effects/chain/effect_list.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "effects/catalog.h"
#include "graph/texture_budget.h"
#include "media/audio/graph.h"

namespace retrofx::effects {
namespace {

using param::Setting;

constexpr std::size_t kEffectsInLongList = 32;

const EffectSpec& spec_of_effect(const Setting& effect) {
    return *find_in(effect_catalog(), effect.type);
}

/// The gain envelope of an effect's audio: its "mix", between its "from" and its "until".
media::Envelope audio_share(const Setting& effect, const Clock& clock, const Signal& mix) {
    const Clock own = clock_of_effect(effect, clock);
    const media::SampleIndex begin = media::to_samples(own.start);
    const media::SampleIndex end = media::to_samples(
        effect["until"].has_value() ? own.start + own.duration : media::kEndlessSeconds);

    std::vector<media::Envelope::Point> points;
    if (own.start > clock.start) points.push_back({begin, 0});
    points.push_back({begin, mix.number_at(own.frames.begin)});
    if (mix.is_animated()) {
        // A bounce reverses the finished audio, so only the forward half is needed.
        const FrameIndex last = std::min(own.frames.end - 1, clock.turn.value_or(own.frames.end));
        Budget::spend(Cost::SummedFrames, own.frames.count());
        for (FrameIndex frame = own.frames.begin; frame <= last; ++frame) {
            const media::SampleIndex time = media::to_samples(seconds_at(frame, clock.fps));
            points.push_back({std::clamp(time, begin, end), mix.number_at(frame)});
        }
    }
    points.insert(points.end(), {{end, points.back().gain}, {end, 0}});
    return media::Envelope(std::move(points));
}

Picture apply_effect(const Setting& effect, const Picture& input, const Context& context,
                     Seed seed) {
    const Clock& clock = context.clock;
    const Signal mix = clock.signal(effect["mix"].animated());

    // The effect uses its chain's time, but is evaluated only in the frames where it is active.
    Context shown = context;
    shown.clock.frames = clock_of_effect(effect, clock).frames;
    const FrameRange frames = shown.clock.frames;
    if (!effect["enabled"].flag() || frames.empty() || mix.is_always(0)) return input;

    const EffectSpec& spec = spec_of_effect(effect);
    Picture result = spec.build(Builder(shown, spec.entry.params, effect, seed), input);
    if (!result.footage.levels) result.footage.levels = input.footage.levels;
    if (result.footage.clips.empty()) result.footage.clips = input.footage.clips;
    if (result.tracking_fault.is_always(0)) result.tracking_fault = input.tracking_fault;
    if (!result.audio) result.audio = input.audio;
    if (result.audio != input.audio) {
        result.audio =
            media::cross_faded(input.audio, result.audio, audio_share(effect, clock, mix));
    }
    const bool is_always_shown = frames == clock.frames;
    if (result.image == input.image || (is_always_shown && mix.is_always(1))) return result;

    graph::Graph& graph = context.scene.graph;
    const Size size =
        smaller(larger(graph[input.image].size, graph[result.image].size), result.output);
    const ImageId before = resample(graph, input.image, size, input.filter);
    const ImageId after =
        cross_fade(graph, before, resample(graph, result.image, size, result.filter), mix);
    return result.with(is_always_shown ? after : graph.add_switch(frames, after, before));
}

/// False for an automatic `pixelate`, whose cells only overhang the picture.
bool changes_shape(const Setting& effect, const Picture& input) {
    const EffectSpec& spec = spec_of_effect(effect);
    const Shape shape{input.output, input.grid};
    if (spec.nested_effects)
        return shape_after(spec.nested_effects(effect), shape).size != shape.size;
    return spec.reshape && spec.reshape(effect.measured_in(shape.grid), shape).size != shape.size;
}

/// The screen of the next housing, if that is always shown and nothing before it changes the shape.
std::optional<Size> screen_ahead(std::span<const Setting> effects, const Picture& picture) {
    const auto is_housing = [](const Setting& effect) {
        return effect["enabled"].flag() && spec_of_effect(effect).screen_size;
    };
    const auto housing = std::ranges::find_if(effects, is_housing);
    if (housing == effects.end()) return std::nullopt;
    const auto reshapes = [&](const Setting& each) {
        return each["enabled"].flag() && changes_shape(each, picture);
    };
    const auto is_given = [&](const char* key) { return (*housing)[key].is_given; };
    if (std::any_of(effects.begin(), housing, reshapes) ||
        std::ranges::any_of(std::array{"mix", "from", "until"}, is_given)) {
        return std::nullopt;
    }
    return spec_of_effect(*housing).screen_size(*housing, picture);
}

}  // namespace

Clock clock_of_effect(const Setting& effect, const Clock& clock) {
    const double from = clock.signal(effect["from"].animated()).number_at(0);
    const Setting& until = effect["until"];
    if (!until.has_value()) return clock.from(from);

    const double until_seconds = clock.signal(until.animated()).number_at(0);
    if (until_seconds <= from) until.fail(R"("until" must be later than "from")");
    return clock.between(from, until_seconds);
}

Shape shape_after(const Setting& effects, Shape shape) {
    for (const Setting& effect : effects.items()) {
        if (!effect["enabled"].flag()) continue;
        const Size before = shape.size;
        const EffectSpec& spec = spec_of_effect(effect);
        if (spec.nested_effects) shape = shape_after(spec.nested_effects(effect), shape);
        if (spec.reshape) shape = spec.reshape(effect.measured_in(shape.grid), shape);
        for (const char* key : {"mix", "from", "until"}) {
            if (shape.size == before || !effect[key].is_given) continue;
            effect[key].fail(quote(key) + " cannot be used with an effect that changes the size");
        }
    }
    return shape;
}

bool reads_data(const Setting& effects) {
    return std::ranges::any_of(effects.items(), [](const Setting& effect) {
        if (!effect["enabled"].flag()) return false;
        const EffectSpec& spec = spec_of_effect(effect);
        return spec.reads_data || (spec.nested_effects && reads_data(spec.nested_effects(effect)));
    });
}

Picture apply_effects(std::span<const Setting> effects, Picture picture, Context context,
                      Seed seed) {
    std::map<std::string, int> times_seen;
    std::size_t count = 0;
    context.whole_output.reset();
    if (const std::optional<Size> screen = screen_ahead(effects, picture)) {
        context.whole_output = std::exchange(picture.output, *screen);
    }
    for (const Setting& effect : effects) {
        const std::string& name = effect["id"].has_value() ? effect["id"].text() : effect.type;
        const Seed own_seed = hash(hash_text(seed, name), times_seen[name]++);
        Picture before = picture;
        picture = apply_effect(effect.measured_in(picture.grid, context.canvas.world()), picture,
                               context, own_seed);
        if (context.whole_output && effect["enabled"].flag() &&
            spec_of_effect(effect).screen_size) {
            before.output = *std::exchange(context.whole_output, std::nullopt);
        }
        context.canvas.size = scaled(context.canvas.size, ratio(picture.output, before.output));
        // After a crop, the camera no longer describes the picture.
        if (picture.output != before.output && changes_shape(effect, before))
            context.camera.view = {};
        ++count;
        // Check at each power of two, so that a list far over the limit is refused early.
        if (count >= kEffectsInLongList && std::has_single_bit(count)) {
            effect.location.blame([&] {
                check_texture_budget(context.scene.graph, picture.image, context.clock.frames);
            });
        }
    }
    return picture;
}

}  // namespace retrofx::effects
