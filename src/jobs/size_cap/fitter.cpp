#include "jobs/size_cap/fitter.h"

#include <algorithm>
#include <deque>
#include <span>

#include <fmt/core.h>

#include "base/interrupt.h"
#include "jobs/size_cap/candidates.h"
#include "jobs/size_cap/content_analyzer.h"
#include "jobs/size_cap/run_sink.h"

namespace retrofx::jobs::size_cap {
namespace {

/// If one run extrapolates to this many times the cap, the mean of all runs must exceed the cap.
constexpr double kFarOver = 8;

double quality_of(const media::Format& format, const media::SinkSettings& settings) {
    return settings.quality.value_or(format.has_crf() ? format.quality_from_crf(settings.crf)
                                                      : media::kDefaultQuality);
}

class Fitter {
public:
    Fitter(const RenderInputs& job, const media::Output& output, const Constraints& constraints)
        : job_(job), output_(output), constraints_(constraints) {}

    Fitted run() {
        const bool has_audio = output_.format->has_audio() && job_.settings.audio;
        Probes probes{std::bind_front(&Fitter::render_whole, this),
                      std::bind_front(&Fitter::sample, this)};
        if (has_audio) probes.audio = std::bind_front(&Fitter::measure_audio, this);
        probes.is_still = [&] { return motion_ == Motion::None; };
        std::optional<std::size_t> baseline;
        probes.shows_detail = [&](Size size) {
            if (!baseline) baseline = count_losses(constraints_.asked.size);
            return count_losses(size) <= *baseline;
        };

        FitReport fit_report{constraints_, search(constraints_, probes)};
        fit_report.content.motion = motion_;
        if (!fit_report.found.fits) throw WorkError(fit_report.failure(output_.name, has_audio));
        Kept& best = *std::ranges::find(kept_, fit_report.found.candidate, &Kept::candidate);
        fit_report.content.is_lossless = best.is_lossless;
        const scene::Scene uncapped = job_.composed_at(constraints_.asked.size).scene;
        for (const Feature& feature : kFeatures) {
            if (has_choice(best.choices, feature.key) &&
                !has_choice(uncapped.choices, feature.key)) {
                fit_report.lost.push_back(feature);
            }
        }
        for (std::string& warning : fit_report.warnings(output_.name)) {
            best.written.warnings.push_back(std::move(warning));
        }
        return {std::move(best.sink), best.written, fit_report, best.choices, timings_};
    }

private:
    struct Kept {
        Candidate candidate;
        std::unique_ptr<media::FrameSink> sink;
        media::Written written;
        std::vector<scene::Choice> choices;
        bool is_lossless = false;
    };

    std::int64_t render_whole(const Candidate& candidate) {
        Rendition rendition = begin("trying", candidate);
        const media::SinkSettings settings = settings_for(candidate, rendition);
        std::unique_ptr<media::FrameSink> sink = media::open_sink(output_, settings);
        ContentAnalyzer watch(*sink, constraints_.codec_model());
        const render::Target target = rendition.target_for(watch, *output_.format, settings);
        media::Written written = draw(rendition, {target}).front();
        motion_ = std::max(motion_, watch.content().motion);

        const std::vector<std::string>& warnings = rendition.scene().warnings;
        written.warnings.insert(written.warnings.begin(), warnings.begin(), warnings.end());
        if (written.bytes <= constraints_.limits.bytes.value_or(written.bytes)) {
            kept_.push_back({candidate, std::move(sink), written, rendition.scene().choices,
                             watch.content().is_lossless});
        }
        return written.bytes;
    }

    double sample(const Candidate& candidate) {
        const FrameRange frames = constraints_.frames_at(candidate.stride);
        std::vector<SampleRun> runs = runs_in(frames);
        std::span<SampleRun> left = runs;
        // The first sample is at full size, so it is the most expensive. One run is often enough.
        if (!std::exchange(has_sampled_, true) && runs.size() > 2 && constraints_.limits.bytes) {
            std::swap(runs.front(), runs[runs.size() / 2]);
            measure(candidate, left.first(1));
            const double estimate = extrapolate({runs.front()}, frames.count());
            if (estimate > kFarOver * static_cast<double>(*constraints_.limits.bytes))
                return estimate;
            left = left.subspan(1);
        }
        measure(candidate, left);
        return extrapolate(runs, frames.count());
    }

    void measure(const Candidate& candidate, std::span<SampleRun> runs) {
        Rendition rendition = begin("sampling", candidate);
        media::SinkSettings settings = settings_for(candidate, rendition);
        settings.audio.reset();
        std::deque<RunSink> sinks;
        std::deque<ContentAnalyzer> watches;
        std::vector<render::Target> targets;
        targets.reserve(runs.size());
        for (SampleRun& run : runs) {
            RunSink& sink = sinks.emplace_back(output_, settings, run);
            targets.push_back({&watches.emplace_back(sink, constraints_.codec_model()), run.frames,
                               output_.format->takes_yuv420});
        }
        draw(rendition, targets);
        for (const ContentAnalyzer& watch : watches) {
            motion_ = std::max(motion_, watch.content().motion);
        }
    }

    /// Measures the audio by encoding it with a tiny video, because silence takes far fewer bytes
    /// than the bit rate implies.
    std::int64_t measure_audio(std::optional<int> kbps) const {
        media::SinkSettings settings = job_.settings;
        settings.size = {16, 16};
        settings.encoder = media::kH264Encoders.front();  // GPU encoders refuse tiny frames.
        settings.frames = constraints_.frames;
        settings.audio_kbps = kbps;
        const auto sink = media::open_sink(output_, settings);
        const media::Frame blank{std::make_shared<Image>(Image::cleared(settings.size))};
        for (FrameIndex left = settings.frames.count(); left > 0; --left) {
            stop_if_interrupted();
            sink->write(blank);
        }
        return sink->finish().bytes;
    }

    /// An effect whose detail is too fine for a size warns, or chooses fewer lines or cells.
    std::size_t count_losses(Size size) const {
        const scene::Scene scene = job_.composed_at(size).scene;
        return scene.warnings.size() +
               (has_choice(scene.choices, "lines") || has_chosen_grid(scene) ? 1 : 0);
    }

    Rendition begin(std::string_view verb, const Candidate& candidate) const {
        if (job_.callbacks.on_stage) {
            job_.callbacks.on_stage(fmt::format("{} {}", verb, to_string(candidate.size)));
        }
        return {job_, candidate.size, constraints_.decimation_at(candidate.stride)};
    }

    media::SinkSettings settings_for(const Candidate& candidate, const Rendition& rendition) const {
        media::SinkSettings settings = rendition.settings_for(constraints_.frames);
        settings.audio_kbps = candidate.audio_kbps;
        if (candidate.quality != constraints_.asked.quality) settings.quality = candidate.quality;
        return settings;
    }

    std::vector<media::Written> draw(Rendition& rendition,
                                     const std::vector<render::Target>& targets) {
        const render::Rendered rendered = rendition.draw(targets);
        timings_ += rendered.timings;
        return rendered.written;
    }

    const RenderInputs& job_;
    const media::Output& output_;
    const Constraints& constraints_;
    std::vector<Kept> kept_;        ///< The renders within the cap.
    Motion motion_ = Motion::None;  ///< The most motion that any trial has shown.
    bool has_sampled_ = false;
    render::Timings timings_;
};

}  // namespace

Constraints constraints_for(const RenderInputs& job, const media::Output& output, FrameRange frames,
                            const OutputDefaults& defaults, const Limits& limits) {
    std::optional<preset::Composition> reshaped;
    if (limits.size && !job.scene.size) reshaped = job.composed_at(*limits.size);
    const preset::Composition& composition = reshaped ? *reshaped : job.composition;

    const media::Format& format = *output.format;
    const bool has_crf = format.has_crf() && job.preset.settings["output"]["crf"].is_given;
    Constraints constraints{
        .format = &format,
        .limits = limits,
        .asked = {.size = reshaped ? reshaped->size : defaults.size,
                  .stride = defaults.stride,
                  .quality = quality_of(format, job.settings)},
        .asked_decimation = defaults.decimation,
        .grid = has_chosen_grid(composition.scene) ? composition.size : visible_grid(composition),
        .fps = composition.fps,
        .frames = frames,
        .hold = format.is_animated_image() ? job.settings.hold : 0,
        .loops = composition.loops,
        .source_timing = composition.source_timing,
        .length_is_fixed = job.scene.preset.sets_duration(),
        .size_is_fixed = job.scene.size.has_value(),
        .rate_is_fixed = job.scene.preset.has_flag_for("fps"),
        .quality_is_fixed = job.settings.quality || has_crf,
    };
    sizes_for(constraints);  // Called only for the errors that they throw.
    strides_for(constraints);
    return constraints;
}

Fitted fit_output(const RenderInputs& job, const media::Output& output,
                  const Constraints& constraints) {
    return Fitter(job, output, constraints).run();
}

}  // namespace retrofx::jobs::size_cap
