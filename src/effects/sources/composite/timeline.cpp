#include <algorithm>

#include <fmt/core.h>

#include "effects/chain/chain.h"
#include "effects/sources/composite/transition.h"
#include "media/audio/graph.h"

namespace retrofx::effects {
namespace {

using param::Setting;

constexpr double kDefaultTransitionSeconds = 0.5;

struct Clip {
    const Setting* settings;
    Chain chain;
    double start = 0;
    double duration = 0;

    const Setting& transition() const { return (*settings)["transition"]; }
    double fade() const {
        const Setting& written = (*settings)["fade"];
        if (written.is_given || !transition().is_given) return written.number();
        return std::min(kDefaultTransitionSeconds, duration);
    }
    double fade_out() const { return (*settings)["fade_out"].number(); }
};

double duration_of(const Setting& settings, const Chain& chain) {
    const Setting& written = settings["duration"];
    if (!written.has_value() && !chain.source().seconds) {
        settings.fail(R"(this clip needs a "duration", since its source has no length)");
    }
    const double duration = written.has_value() ? written.number() : *chain.source().seconds;
    if (duration <= 0) written.fail("a clip must last longer than 0 seconds");
    for (const char* key : {"fade", "fade_out"}) {
        if (settings[key].number() <= duration) continue;
        settings[key].fail(fmt::format("this fade is longer than its clip's {:.6g} s", duration));
    }
    return duration;
}

std::vector<Clip> open_clips(const Setting& settings, Canvas canvas, Scene& scene) {
    std::vector<Clip> clips;
    double start = 0;
    for (const Setting& each : settings["clips"].items()) {
        Chain chain(each, canvas, scene);
        const double duration = duration_of(each, chain);
        clips.push_back({&each, std::move(chain), start, duration});
        start += duration;
        canvas.lead_seconds = 0;
    }
    return clips;
}

/// Rises from 0 to 1 between two times of a clock.
Signal ramp(const Clock& clock, double from, double seconds) {
    return derive([=](double now) { return std::clamp((now - from) / seconds, 0.0, 1.0); },
                  clock.seconds());
}

/// A drawn clip. It keeps playing during the next clip's fade-in, and the last one plays to the
/// end.
struct Shown {
    const Clip* clip;
    Clock clock;
    Picture picture;
};

std::vector<Shown> draw_clips(const Builder& builder, const std::vector<Clip>& clips, Size shape,
                              Size output) {
    std::vector<Shown> shown;
    for (std::size_t i = 0; i < clips.size(); ++i) {
        const Clip& clip = clips[i];
        const bool is_last = i + 1 == clips.size();
        const double next_fade = is_last ? 0 : clips[i + 1].fade();
        Clock clock =
            is_last ? builder.clock().from(clip.start)
                    : builder.clock().between(clip.start, clip.start + clip.duration + next_fade);
        clock.duration = clip.duration;
        if (clock.frames.empty()) continue;

        shown.push_back(
            {&clip, clock,
             clip.chain.draw(builder.scene(), clock, hash(builder.seed(), i), shape, output)});
    }
    return shown;
}

/// Mixes the clips' audio with the same fades as their video.
media::Audio audio_of(const std::vector<Shown>& shown, const std::vector<Clip>& clips,
                      double start) {
    const auto entrance = [start](const Clip& clip) {
        return media::Envelope::fade_in(start + clip.start, start + clip.start + clip.fade());
    };
    std::vector<media::Audio> parts;
    for (const auto& [clip, clock, picture] : shown) {
        media::Audio audio = picture.audio;
        // A cut at time 0 would silence the lead-in that a loop crossfades to.
        if (clip != &clips.front() || clip->fade() > 0) audio = with_gain(audio, entrance(*clip));
        if (clip != &clips.back()) audio = with_gain(audio, entrance(*(clip + 1)).complement());
        if (clip->fade_out() > 0) {
            const double end = clock.start + clip->duration;
            audio = with_gain(audio, media::Envelope::fade_out(end - clip->fade_out(), end));
        }
        parts.push_back(audio);
    }
    return media::mixed(parts);
}

/// Each clip has its own levels, which change with the same fades as the video.
FootageFacts facts_of_clips(const std::vector<Shown>& shown, const Clock& whole) {
    FootageFacts facts;
    for (const Shown& each : shown)
        std::ranges::copy(each.picture.footage.clips, std::back_inserter(facts.clips));
    if (facts.clips.empty()) return facts;

    // A named chain may be measured after its clips are gone, so the parts hold copies.
    struct Part {
        FrameIndex begin;
        std::function<Signal()> measure;
        Signal share;
        Signal levels = kNeutralLevels;
    };
    std::vector<Part> parts;
    parts.reserve(shown.size());
    for (const auto& [clip, clock, picture] : shown) {
        parts.push_back({clock.frames.begin, picture.footage.levels,
                         clip->fade() > 0 && !parts.empty() ? ramp(clock, 0, clip->fade()) : 1.0});
    }
    facts.levels = [parts, whole]() mutable {
        for (Part& part : parts) {
            if (part.measure) part.levels = part.measure();
        }
        return Signal::animated([parts, whole](FrameIndex frame) {
            Vec4 levels = kNeutralLevels;
            for (const Part& part : parts) {
                if (&part != &parts.front() && whole.story_frame(frame) < part.begin) break;
                const Vec4 own = part.levels.at(frame);
                const double share = part.share.number_at(frame);
                for (std::size_t i = 0; i < own.size(); ++i)
                    levels[i] += share * (own[i] - levels[i]);
            }
            return levels;
        });
    };
    return facts;
}

/// Captions in a layer must not black out the picture beneath them as they fade.
Signal fade_color_of(const Builder& builder, const std::vector<Shown>& shown) {
    const bool has_opaque_clip = std::ranges::any_of(shown, [&](const Shown& each) {
        return builder.alpha_mode_of(each.picture) == AlphaMode::Opaque;
    });
    return builder.signal_or("fade_color", Vec4{0, 0, 0, has_opaque_clip ? 1.0 : 0.0});
}

Drawn draw(const Builder& builder, const std::vector<Clip>& clips, Size shape, Size output) {
    const std::vector<Shown> shown = draw_clips(builder, clips, shape, output);
    const auto size_of = [&](const Shown& each) { return builder.size_of(each.picture); };
    const auto is_like_first = [&](const Shown& each) {
        return size_of(each) == size_of(shown[0]);
    };
    const bool has_one_size = !shown.empty() && std::ranges::all_of(shown, is_like_first);
    const bool needs_output = std::ranges::any_of(clips, needs_output_size, &Clip::transition);
    const Size size = has_one_size && !needs_output ? size_of(shown[0]) : output;

    graph::Graph& graph = builder.graph();
    const Signal color = fade_color_of(builder, shown);
    const ImageId blank =
        builder.add(size, alpha_mode_of_color(color),
                    {.shader = "sources/color.glsl", .uniforms = {{"color", Type::Vec4, color}}});
    ImageId so_far = blank;
    std::vector<media::Audio> audio{audio_of(shown, clips, builder.clock().start)};
    for (const auto& [clip, clock, picture] : shown) {
        ImageId image = resample(graph, picture.image, size, picture.filter);
        if (clip->fade_out() > 0) {
            const double from = clip->duration - clip->fade_out();
            const ImageId fading =
                cross_fade(graph, image, blank, ramp(clock, from, clip->fade_out()));
            image = graph.add_switch(clock.from(from).frames, fading, image);
        }
        if (clip->fade() > 0) {
            Context context = builder.context();
            context.clock = clock.between(0, clip->fade());
            const Drawn changing =
                clip->transition().is_given && !context.clock.frames.empty()
                    ? draw_transition(clip->transition(), context,
                                      hash(builder.seed(), clip - clips.data(), 0), so_far, image)
                    : cross_fade(graph, so_far, image, ramp(clock, 0, clip->fade()));
            image = graph.add_switch(context.clock.frames, changing.image, image);
            audio.push_back(changing.audio);
        }
        so_far = graph.add_switch(clock.frames, image, so_far);
    }
    return {so_far, media::mixed(audio), facts_of_clips(shown, builder.clock())};
}

Source open_timeline(const Setting& settings, const Canvas& offered, Scene& scene) {
    std::vector<Clip> clips = open_clips(settings, offered, scene);
    Source source = Source::on_canvas(offered);

    // Title cards take the size of the footage, unless the chain has one.
    const auto has_own_size = [](const Clip& clip) { return !clip.chain.takes_canvas(); };
    if (const auto sized = std::ranges::find_if(clips, has_own_size); sized != clips.end()) {
        if (!offered.is_set) source.size = sized->chain.size();
        source.takes_canvas = offered.is_set;
        source.has_default_size = !offered.is_set && sized->chain.has_default_size();
        const Vec2 scale = ratio(source.size, sized->chain.size());
        const double factor = std::min(scale.x, scale.y);
        source.grid = scaled(sized->chain.grid(), scale * (1 / factor));
        Canvas canvas = offered;
        canvas.size = source.size;
        canvas.is_set = true;
        if (canvas.reshaping) {
            canvas.reshaping->designed = sized->chain.designed_size();
            // However each clip is fitted, later effects keep the scale that they were designed at.
            source.grid = canvas.reshaping->applied_to(sized->chain.source().grid);
        }
        if (!offered.is_set) clips = open_clips(settings, canvas, scene);
    }
    source.has_true_grid = settings["grid"].has_value();
    if (source.has_true_grid) source.grid = settings["grid"].size();
    if (source.has_true_grid && offered.reshaping)
        source.grid = offered.reshaping->applied_to(source.grid);
    if (source.grid != offered.size) source.world_scale = {1, 1};

    for (const Clip& clip : clips) {
        if (!source.fps) source.fps = clip.chain.source().fps;
    }
    // An animated image among the clips keeps its timing.
    source.has_video_rate =
        source.fps && std::ranges::all_of(clips, [](const Clip& clip) {
            return !clip.chain.source().fps || clip.chain.source().has_video_rate;
        });
    source.seconds = clips.back().start + clips.back().duration;
    source.draw = [clips, shape = source.size](const Builder& builder, Size output) {
        return draw(builder, clips, shape, output);
    };
    return source;
}

Setting read_timeline(EntryReader& reader, const WrittenEntry& written) {
    Setting timeline =
        reader.read_typed(written.table, written.type, written.object, written.scope);
    for (Setting& clip : timeline["clips"].items())
        open_transition(reader, clip["transition"], written.scope);
    return timeline;
}

}  // namespace

SourceSpec timeline_source() {
    const param::Table timing{
        param::seconds("duration", std::nullopt,
                       "The clip's duration, in seconds. The default is its source's duration.")
            .constant(),
        param::seconds(
            "fade", 0,
            "The fade-in time, in seconds, from the previous clip or `fade_color`. With a "
            "`transition`, the default is 0.5.")
            .constant(),
        transition_spec(),
        param::seconds("fade_out", 0, "The fade-out time, in seconds, to `fade_color`.").constant(),
    };
    return {
        {.name = "timeline",
         .summary = "Plays clips in order, with fades and other transitions.",
         .details = "The duration is the sum of the clips' durations: a clip keeps playing during "
                    "the next one's fade-in. The frame rate, the grid and (unless the chain sets "
                    "one) the size come from the first clip that has its own.",
         .example = R"({"type": "timeline", "clips": [
                           {"source": {"type": "test_card"}, "duration": 1},
                           {"source": "builtin:harbor.mp4", "fade": 0.5, "fade_out": 0.5}]})",
         .params = {param::list("clips", param::object("", Chain::params() + timing, ""),
                                "The clips, in order. Time inside each clip starts at 0.")
                        .at_least(1)
                        .required(),
                    param::color("fade_color", nullptr,
                                 "The colour to fade from and to. The default is black, or "
                                 "transparent if no clip is opaque."),
                    param::size("grid", "The pixel grid that later effects use for lengths.")},
         .read = read_timeline},
        open_timeline,
    };
}

}  // namespace retrofx::effects
