#include "jobs/size_cap/fitter.h"

#include <algorithm>
#include <deque>
#include <span>

#include <fmt/core.h>

#include "base/interrupt.h"
#include "jobs/render/flash_rules.h"
#include "jobs/size_cap/candidates.h"
#include "jobs/size_cap/content_watch.h"
#include "jobs/size_cap/run_sink.h"

namespace retrofx::jobs::fit {
namespace {

using media::Format;

/// If one run comes to this many caps, the mean of all is over the cap whatever the others hold.
constexpr double kFarOver = 8;

preset::Composition compose_at(const preset::Preset& preset, Size size) {
    return preset::compose(preset, effects::SizeRule(preset::from_flag("--size", to_string(size))));
}

double quality_of(Format format, const media::SinkSettings& settings) {
    const double from_crf =
        std::clamp(media::kDefaultQuality + (18 - settings.crf) / 0.4, 1.0, 100.0);
    return settings.quality.value_or(format == Format::Mp4 ? from_crf : media::kDefaultQuality);
}

/// The frame that a stride keeps takes the time of the last change that it is the first to show.
std::vector<Timestamp> timestamps_at(const Brief& brief, int stride,
                                     const preset::Composition& composition) {
    if (stride == 1) return composition.timestamps;
    // The frames of real video must stay evenly spaced.
    const auto is_video = [](const effects::ShownFootage& each) { return !each.starts; };
    if (std::ranges::any_of(composition.scene.footage, is_video)) return {};
    std::vector<Timestamp> kept;
    for (const auto& [frame, seconds] : composition.timestamps) {
        const FrameIndex index = brief.kept_before(frame, stride);
        if (!kept.empty() && kept.back().frame == index) kept.pop_back();
        kept.push_back({index, seconds});
    }
    return kept;
}

class Fitter {
public:
    Fitter(const Job& job, const media::Output& output, const Brief& brief)
        : job_(job), output_(output), brief_(brief) {}

    Fitted run() {
        const bool has_sound = brief_.coder.is_video && job_.settings.audio;
        Probes probes{std::bind_front(&Fitter::render_whole, this),
                      std::bind_front(&Fitter::sample, this)};
        if (has_sound) probes.sound = std::bind_front(&Fitter::weigh_sound, this);
        probes.is_still = [&] { return motion_ == Motion::None; };
        // An effect warns if its detail is too fine for the size.
        std::optional<std::size_t> usual;
        probes.shows_detail = [&](Size size) {
            if (!usual) usual = count_warnings(brief_.asked.size);
            return count_warnings(size) <= *usual;
        };

        Account account{brief_, search(brief_, probes)};
        account.content.motion = motion_;
        if (!account.found.fits) throw WorkError(account.failure(output_.name, has_sound));
        Kept& best = *std::ranges::find(kept_, account.found.choice, &Kept::choice);
        account.content.is_lossless = best.is_lossless;
        for (std::string& warning : account.warnings(output_.name)) {
            best.written.warnings.push_back(std::move(warning));
        }
        return {std::move(best.sink), best.written, account, timings_};
    }

private:
    struct Kept {
        Choice choice;
        std::unique_ptr<media::FrameSink> sink;
        media::Written written;
        bool is_lossless = false;
    };

    std::int64_t render_whole(const Choice& choice) {
        preset::Composition composition = begin("trying", choice);
        const media::SinkSettings settings = settings_for(choice, composition);
        std::unique_ptr<media::FrameSink> sink = media::open_sink(output_, settings);
        ContentWatch watch(*sink, output_.format);
        const render::Target target{&watch, settings.frames, takes_yuv420(output_.format),
                                    flash_rules(output_.format, settings, brief_.loops)};
        media::Written written = draw(composition, choice, {target}).front();
        motion_ = std::max(motion_, watch.content().motion);

        const std::vector<std::string>& warnings = composition.scene.warnings;
        written.warnings.insert(written.warnings.begin(), warnings.begin(), warnings.end());
        if (written.bytes <= brief_.limits.bytes.value_or(written.bytes)) {
            kept_.push_back({choice, std::move(sink), written, watch.content().is_lossless});
        }
        return written.bytes;
    }

    double sample(const Choice& choice) {
        const FrameRange frames = brief_.frames_at(choice.stride);
        std::vector<Run> runs = runs_in(frames);
        std::span<Run> left = runs;
        // The first sample is at the full size, and so the dearest. One run often settles it.
        if (!std::exchange(has_sampled_, true) && runs.size() > 2 && brief_.limits.bytes) {
            std::swap(runs.front(), runs[runs.size() / 2]);
            weigh(choice, left.first(1));
            const double estimate = extrapolate({runs.front()}, frames.count());
            if (estimate > kFarOver * static_cast<double>(*brief_.limits.bytes)) return estimate;
            left = left.subspan(1);
        }
        weigh(choice, left);
        return extrapolate(runs, frames.count());
    }

    void weigh(const Choice& choice, std::span<Run> runs) {
        preset::Composition composition = begin("sampling", choice);
        media::SinkSettings settings = settings_for(choice, composition);
        settings.audio.reset();
        std::deque<RunSink> sinks;
        std::deque<ContentWatch> watches;
        std::vector<render::Target> targets;
        targets.reserve(runs.size());
        for (Run& run : runs) {
            RunSink& sink = sinks.emplace_back(output_, settings, run);
            targets.push_back({&watches.emplace_back(sink, output_.format), run.frames,
                               takes_yuv420(output_.format)});
        }
        draw(composition, choice, targets);
        for (const ContentWatch& watch : watches) {
            motion_ = std::max(motion_, watch.content().motion);
        }
    }

    /// Silence takes far less than its rate says, so the sound is encoded, under a tiny picture.
    std::int64_t weigh_sound(std::optional<int> kbps) const {
        media::SinkSettings settings = job_.settings;
        settings.size = {16, 16};
        settings.encoder = media::kH264Encoders.front();  // A GPU's takes no picture so small.
        settings.frames = brief_.frames;
        settings.sound_kbps = kbps;
        const auto sink = media::open_sink(output_, settings);
        const media::Frame blank{std::make_shared<Image>(Image::cleared(settings.size))};
        for (FrameIndex left = settings.frames.count(); left > 0; --left) {
            stop_if_interrupted();
            sink->write(blank);
        }
        return sink->finish().bytes;
    }

    std::size_t count_warnings(Size size) const {
        return compose_at(job_.preset, size).scene.warnings.size();
    }

    preset::Composition begin(std::string_view verb, const Choice& choice) const {
        if (job_.runner.on_stage) {
            job_.runner.on_stage(fmt::format("{} {}", verb, to_string(choice.size)));
        }
        return compose_at(job_.preset, choice.size);
    }

    media::SinkSettings settings_for(const Choice& choice,
                                     const preset::Composition& composition) const {
        media::SinkSettings settings = job_.settings;
        settings.size = choice.size;
        settings.fps = brief_.fps_at(choice.stride);
        settings.frames = brief_.frames_at(choice.stride);
        settings.whole_count = brief_.kept_before(settings.whole_count, choice.stride);
        settings.timestamps = timestamps_at(brief_, choice.stride, composition);
        settings.opaque = composition.is_opaque();
        settings.sound_kbps = choice.sound_kbps;
        if (choice.quality != brief_.asked.quality) settings.quality = choice.quality;
        return settings;
    }

    std::vector<media::Written> draw(preset::Composition& composition, const Choice& choice,
                                     const std::vector<render::Target>& targets) {
        const render::Rendered rendered = render::render_frames(
            job_.runner.context(), std::move(composition.scene.graph), composition.picture, targets,
            {job_.scene.fusing(), job_.runner.on_progress, composition.lap(),
             brief_.step_at(choice.stride)});
        timings_ += rendered.timings;
        return rendered.written;
    }

    const Job& job_;
    const media::Output& output_;
    const Brief& brief_;
    std::vector<Kept> kept_;        ///< The renders within the cap.
    Motion motion_ = Motion::None;  ///< The most that any trial has shown.
    bool has_sampled_ = false;
    render::Timings timings_;
};

}  // namespace

Brief brief_for(const Job& job, const media::Output& output, FrameRange frames,
                const Limits& limits) {
    std::optional<preset::Composition> reshaped;
    if (limits.size && !job.scene.size) reshaped = compose_at(job.preset, *limits.size);
    const preset::Composition& composition = reshaped ? *reshaped : job.composition;

    const Coder& coder = *coder_of(output.format);
    const bool has_crf =
        output.format == Format::Mp4 && job.preset.settings["output"]["crf"].is_given;
    Brief brief{
        .coder = coder,
        .limits = limits,
        .asked = {.size = composition.size, .quality = quality_of(output.format, job.settings)},
        .grid = composition.grid,
        .fps = composition.fps,
        .frames = frames,
        .hold = coder.is_video || output.format == Format::Png ? 0 : job.settings.hold,
        .loops = composition.loops,
        .source_timing = composition.source_timing,
        .length_is_fixed = job.scene.preset.sets_duration(),
        .size_is_fixed = job.scene.size.has_value(),
        .rate_is_fixed = job.scene.preset.fps.has_value(),
        .quality_is_fixed = job.settings.quality || has_crf,
    };
    sizes_for(brief);  // For what they refuse.
    strides_for(brief);
    return brief;
}

Fitted fit_output(const Job& job, const media::Output& output, const Brief& brief) {
    return Fitter(job, output, brief).run();
}

}  // namespace retrofx::jobs::fit
