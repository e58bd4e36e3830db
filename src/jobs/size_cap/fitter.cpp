#include "jobs/size_cap/fitter.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "jobs/size_cap/candidates.h"
#include "jobs/size_cap/content_analyzer.h"
#include "jobs/size_cap/recording.h"
#include "jobs/size_cap/run_sink.h"

namespace retrofx::jobs::size_cap {
namespace {

/// Forwards frames to another sink, and records them.
class RecordingSink final : public media::FrameSink {
public:
    RecordingSink(media::FrameSink& sink, Recording* recording)
        : sink_(sink), recording_(recording) {}

    void write(const media::Frame& frame) override {
        if (recording_ != nullptr) recording_->add(frame);
        sink_.write(frame);
    }

    media::Written finish() override {
        written_ = sink_.finish();
        return {};
    }

    void commit() override { sink_.commit(); }

    /// Held back from finish(), so that the frame loop's own warnings come apart from the sink's.
    const media::Written& written() const { return written_; }

private:
    media::FrameSink& sink_;
    Recording* recording_;
    media::Written written_;
};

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
        note_lost_features(best.choices, fit_report);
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

    /// What a whole render shares with any other of the same size and rate.
    struct Drawn {
        Candidate candidate;
        media::SinkSettings settings;
        std::vector<scene::Choice> choices;
        std::vector<std::string> scene_warnings;
        std::vector<std::string> flash_warnings;
        bool is_lossless = false;
        std::optional<Recording> recording;
    };

    /// Moves each feature that fitting cost from the choices to the report, so it is stated once.
    void note_lost_features(std::vector<scene::Choice>& choices, FitReport& fit_report) const {
        std::optional<scene::Scene> uncapped;
        for (const Feature& feature : kFeatures) {
            if (!has_choice(choices, feature.key)) continue;
            if (!uncapped) uncapped = job_.composed_at(constraints_.asked.size).scene;
            if (has_choice(uncapped->choices, feature.key)) continue;
            fit_report.lost.push_back(feature);
            std::erase_if(choices,
                          [&](const scene::Choice& each) { return each.key == feature.key; });
        }
    }

    std::int64_t render_whole(const Candidate& candidate, bool may_miss) {
        const bool is_recorded = drawn_.recording && drawn_.recording->is_complete() &&
                                 candidate.has_frames_of(drawn_.candidate);
        announce("trying", candidate);
        Kept kept = is_recorded ? encode_again(candidate) : draw_whole(candidate, may_miss);
        kept.choices = drawn_.choices;
        kept.is_lossless = drawn_.is_lossless;
        std::vector<std::string>& warnings = kept.written.warnings;
        warnings.insert(warnings.begin(), drawn_.scene_warnings.begin(),
                        drawn_.scene_warnings.end());
        warnings.insert(warnings.end(), drawn_.flash_warnings.begin(), drawn_.flash_warnings.end());

        const std::int64_t bytes = kept.written.bytes;
        if (bytes <= constraints_.limits.bytes.value_or(bytes)) kept_.push_back(std::move(kept));
        return bytes;
    }

    Kept draw_whole(const Candidate& candidate, bool may_miss) {
        Rendition rendition = rendition_of(candidate);
        drawn_ = {candidate, rendition.settings_for(constraints_.frames),
                  rendition.scene().choices};
        if (may_miss && is_recordable(constraints_, candidate)) drawn_.recording.emplace();

        const media::SinkSettings settings = settings_for(candidate, drawn_.settings);
        std::unique_ptr<media::FrameSink> sink = media::open_sink(output_, settings);
        ContentAnalyzer watch(*sink, constraints_.codec_model());
        RecordingSink recorder(watch, drawn_.recording ? &*drawn_.recording : nullptr);
        const render::Target target = rendition.target_for(recorder, *output_.format, settings);
        drawn_.flash_warnings = draw(rendition, {target}).front().warnings;
        drawn_.scene_warnings = rendition.scene().warnings;
        drawn_.is_lossless = watch.content().is_lossless;
        motion_ = std::max(motion_, watch.content().motion);
        return {candidate, std::move(sink), recorder.written()};
    }

    Kept encode_again(const Candidate& candidate) {
        const Stopwatch::Clock::time_point start = Stopwatch::Clock::now();
        Kept kept{candidate, media::open_sink(output_, settings_for(candidate, drawn_.settings))};
        Recording& recording = drawn_.recording.value();
        recording.rewind();
        const FrameIndex count = drawn_.settings.frames.count();
        for (FrameIndex done = 1; done <= count; ++done) {
            stop_if_interrupted();
            kept.sink->write(recording.next());
            if (job_.callbacks.on_progress) job_.callbacks.on_progress(done, count);
        }
        kept.written = kept.sink->finish();
        timings_.encode += Stopwatch::seconds_since(start);
        return kept;
    }

    double sample(const Candidate& candidate) {
        const FrameRange frames = constraints_.frames_at(candidate.stride);
        std::vector<SampleRun> runs = runs_in(frames, *output_.format);
        announce("sampling", candidate);
        Rendition rendition = rendition_of(candidate);
        media::SinkSettings settings =
            settings_for(candidate, rendition.settings_for(constraints_.frames));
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
        return extrapolate(runs, frames.count());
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

    void announce(std::string_view verb, const Candidate& candidate) const {
        if (job_.callbacks.on_stage) {
            job_.callbacks.on_stage(fmt::format("{} {}", verb, to_string(candidate.size)));
        }
    }

    Rendition rendition_of(const Candidate& candidate) const {
        return {job_, candidate.size, constraints_.decimation_at(candidate.stride)};
    }

    media::SinkSettings settings_for(const Candidate& candidate,
                                     media::SinkSettings settings) const {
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
    Drawn drawn_;                   ///< The latest whole render that was drawn.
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
