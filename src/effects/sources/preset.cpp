#include <memory>
#include <span>
#include <vector>

#include "effects/audio_setting.h"
#include "effects/frame_rate.h"
#include "effects/include_params.h"
#include "effects/named_chains.h"
#include "effects/size_rule.h"

namespace retrofx::effects {
namespace {

Source open(const param::Setting& include, const Canvas& offered, Scene& scene) {
    const param::Setting& settings = include[kIncluded];
    if (!settings["source"].has_value()) {
        include.fail(R"(this preset has no "source"; list it among the "effects" instead)");
    }
    const auto chains = std::make_shared<NamedChains>(
        settings["chains"], SizeRule::of(settings["size"]).canvas(offered));
    Canvas canvas = offered;
    canvas.chains = chains.get();
    const Chain chain(settings, canvas, scene);

    Source source = chain.as_source();
    if (const auto fps = read_frame_rate(settings["fps"])) source.fps = fps;
    if (settings["duration"].has_value()) source.seconds = settings["duration"].number();
    source.draw = [=, &settings, seconds = source.seconds](const Builder& builder, Size output) {
        Clock clock = builder.clock();
        clock.preset_start = clock.start;
        clock.duration = seconds.value_or(clock.duration);
        clock.seed += static_cast<Seed>(settings["seed"].number());
        const param::Setting& loop = settings["loop"];
        const bool is_flag = loop.kind == param::Kind::Flag;
        if (!is_flag && clock.lead == 0 && !clock.turn) {
            builder.warn(R"(this preset's "loop" fades or bounces only if it is rendered itself)");
        }
        if ((!is_flag || loop.flag()) && !clock.loop_seconds) clock.loop_seconds = clock.duration;
        std::vector<ShownFootage>& footage = builder.scene().footage;
        const std::size_t footage_before = footage.size();
        chains->start(clock, clock.seed, ratio(output, chain.size()).y);
        const Picture picture =
            chain.draw(builder.scene(), clock, clock.seed, chain.size(), output);
        if (settings["fps"].has_value()) {
            // A stated rate takes the place of an animation's own delays.
            for (ShownFootage& each : std::span(footage).subspan(footage_before))
                each.starts.reset();
        }
        const media::Audio own =
            read_audio(settings["audio"], clock,
                       {.lead = offered.lead_seconds, .end = clock.start + clock.duration},
                       builder.scene().warnings);
        return Drawn(picture.image, media::mixed({picture.audio, own}));
    };
    return source;
}

}  // namespace

SourceSpec preset_source() {
    return {
        {.name = std::string(kIncludeType),
         .summary = "Another preset's whole picture, as a clip or a layer.",
         .details =
             "It has that preset's size, rate, length and `audio`. Its `output` is not used.",
         .example = R"({"type": "preset", "name": "demo", "vars": {"curve": 0.3}})",
         .params = include_params()},
        open,
    };
}

}  // namespace retrofx::effects
