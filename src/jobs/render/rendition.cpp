#include "jobs/render/rendition.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "preset/overrides.h"

namespace retrofx::jobs {
namespace {

/// `loops` is whether the whole clip is a seamless loop.
render::FlashRules flash_rules(const media::Format& format, const media::SinkSettings& settings,
                               bool loops) {
    if (format.is_animated_image()) {
        return {.fps = settings.fps,
                .repeats = settings.plays != 1,
                .pause = std::llround(settings.hold * settings.fps.value())};
    }
    return {settings.fps, loops && settings.frames.count() == settings.whole_count};
}

}  // namespace

preset::Composition RenderInputs::composed_at(Size size) const {
    if (size == composition.size) return composition;
    return preset::compose(preset, scene::SizeRule(preset::from_flag("--size", to_string(size))));
}

Rendition::Rendition(const RenderInputs& job, Size size, Decimation decimation)
    : job_(job), composition_(job.composed_at(size)), decimation_(decimation) {}

media::SinkSettings Rendition::settings_for(FrameRange frames) const {
    media::SinkSettings settings = job_.settings;
    settings.size = composition_.size;
    settings.fps = decimation_.rate(composition_.fps);
    settings.frames = decimation_.kept(frames);
    settings.whole_count = decimation_.kept_before(composition_.frame_count);
    settings.timestamps = timestamps();
    settings.opaque = composition_.is_opaque();
    return settings;
}

render::Target Rendition::target_for(media::FrameSink& sink, const media::Format& format,
                                     const media::SinkSettings& settings) const {
    return {&sink, settings.frames, format.takes_yuv420,
            flash_rules(format, settings, composition_.loops)};
}

render::Rendered Rendition::draw(const std::vector<render::Target>& targets) {
    return render::render_frames(job_.callbacks.context(), std::move(composition_.scene.graph),
                                 composition_.picture, targets,
                                 {job_.scene.fusing(), job_.callbacks.on_progress,
                                  composition_.pre_roll(), decimation_.step});
}

/// Each kept frame takes the time of the latest change that it is the first to show.
std::vector<Timestamp> Rendition::timestamps() const {
    if (decimation_.keeps_all()) return composition_.timestamps;
    // The frames of real video must stay evenly spaced.
    const auto is_video = [](const scene::ShownFootage& each) { return !each.starts; };
    if (std::ranges::any_of(composition_.scene.footage, is_video)) return {};
    std::vector<Timestamp> kept;
    for (const auto& [frame, seconds] : composition_.timestamps) {
        const FrameIndex index = decimation_.kept_before(frame);
        if (!kept.empty() && kept.back().frame == index) kept.pop_back();
        kept.push_back({index, seconds});
    }
    return kept;
}

}  // namespace retrofx::jobs
