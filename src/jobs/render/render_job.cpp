#include "jobs/render/render_job.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "effects/sources/footage/known_videos.h"
#include "io/commit.h"
#include "io/input_log.h"
#include "io/pending_file.h"
#include "jobs/outputs/checks.h"
#include "jobs/outputs/stale_frames.h"
#include "jobs/render/page_defaults.h"
#include "jobs/render/report.h"
#include "jobs/render/segment_fingerprint.h"
#include "jobs/size_cap/fitter.h"
#include "json/write.h"
#include "media/audio/filters/loudness.h"
#include "media/audio/graph.h"

namespace retrofx::jobs {
namespace {

/// With no `ranges`, sequences claim no frames.
Claims claims_of(const RenderRequest& request, const std::vector<media::Output>& outputs,
                 const std::vector<FrameRange>& ranges = {}) {
    Claims claims;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        claims.add_output(outputs[i], ranges.empty() ? FrameRange{} : ranges[i]);
    }
    if (request.report) claims.add_file(request.path_of(*request.report), Purpose::Report);
    return claims;
}

std::vector<media::Output> read_outputs(const RenderRequest& request) {
    std::vector<media::Output> outputs;
    outputs.reserve(request.outputs.size());
    for (const media::Output& output : request.outputs) outputs.push_back(request.path_of(output));
    if (request.report == "") throw InputError("--report needs a file's name, or - to print it");
    check_output_names(claims_of(request, outputs));
    return outputs;
}

media::SinkSettings sink_settings(const preset::Preset& preset,
                                  const preset::Composition& composition, bool mute) {
    const param::Setting& output = preset.settings["output"];
    const param::Setting& quality = output["quality"];
    return {
        .size = composition.size,
        .fps = composition.fps,
        .opaque = composition.is_opaque(),
        .crf = output["crf"].number(),
        .speed = output["speed"].text(),
        .audio = mute ? nullptr : composition.audio,
        .whole_count = composition.frame_count,
        .quality = quality.has_value() ? std::optional(quality.number()) : std::nullopt,
        .plays = output["plays"].integer(),
        .hold = output["hold"].number(),
        .encoder = output["encoder"].text(),
        .timestamps = composition.timestamps,
    };
}

/// Records what a sink wrote, after it received the frames that `decimation` keeps at `clip_fps`.
void note_written(RenderedOutput& delivered, const media::Written& written, Decimation decimation,
                  Rational clip_fps) {
    const FrameRange kept = decimation.kept(delivered.frames);
    const FrameIndex drawn = kept.count();
    const Rational fps = decimation.rate(clip_fps);
    delivered.frames.begin = decimation.in_clip(kept.begin);
    const media::Length length =
        written.length.value_or(media::Length{drawn, seconds_at(drawn, fps)});
    delivered.written = written;
    delivered.frame_count = length.frames;
    delivered.seconds = length.seconds;
    delivered.fps =
        length.frames == drawn ? fps.value() : static_cast<double>(length.frames) / length.seconds;
}

/// The choices that every output has.
std::vector<scene::Choice> shared_choices(const std::vector<RenderedOutput>& outputs) {
    std::vector<scene::Choice> shared = outputs.front().choices;
    for (const RenderedOutput& output : outputs) {
        std::erase_if(shared,
                      [&](const scene::Choice& each) { return !each.is_in(output.choices); });
    }
    return shared;
}

/// One render, from request to files. The constructor validates the request, and needs no GL
/// context.
class RenderJob {
public:
    RenderJob(const RenderRequest& request, const JobCallbacks& callbacks)
        : request_(request),
          callbacks_(callbacks),
          outputs_(read_outputs(request)),
          preset_(preset::load(request.scene.preset)),
          composition_(preset::compose(preset_, request.scene.resize())),
          settings_(sink_settings(preset_, composition_, request.mute)),
          result_{.preset = request.scene.preset.preset,
                  .size = composition_.size,
                  .fps = composition_.fps,
                  .frame_count = composition_.frame_count,
                  .unanswered = composition_.scene.unanswered},
          sinks_(outputs_.size()) {
        list_outputs();
        constrain_fitted_outputs();
        check_outputs(claims_, inputs_.paths());
        warn(composition_.scene.warnings);
        warn(request_warnings_);
        warn_of_unused_settings();
    }

    RenderResult run() && {
        set_loudness();
        const gl::Context& context = callbacks_.context_for(composition_);
        if (!context.warning().empty()) warn({context.warning()});
        result_.renderer = context.device().name;
        result_.seconds_to_start = Stopwatch::seconds_since(start_);
        std::optional<PendingFile> report;
        if (request_.report && request_.report != "-")
            report.emplace(request_.path_of(*request_.report));

        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            if (!constraints_.contains(i) && !sinks_[i]) render_plain_outputs(defaults_[i]);
        }
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            if (constraints_.contains(i)) render_fitted_output(i);
            warn(result_.outputs[i].written.warnings);
        }
        result_.choices = shared_choices(result_.outputs);
        note_audio_tracks();
        result_.seconds_taken = Stopwatch::seconds_since(start_);

        // Check again: a render may take hours, and opens some fonts only while drawing.
        check_outputs(claims_, inputs_.paths());
        find_stale_frames();
        commit(report);
        for (const StaleFrames& frames : stale_) warn(frames.remove());
        return std::move(result_);
    }

private:
    RenderInputs shared_inputs() const {
        return {request_.scene, preset_, composition_, settings_, callbacks_};
    }

    void list_outputs() {
        const std::vector<FrameRange> ranges =
            choose_frames(request_.frames, outputs_, composition_.frame_count, composition_.times(),
                          request_warnings_);
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            const double hold = outputs_[i].format->is_animated_image() ? settings_.hold : 0;
            result_.outputs.push_back(
                {.output = outputs_[i], .frames = ranges[i], .hold_seconds = hold});
            defaults_.push_back(defaults_for(shared_inputs(), *outputs_[i].format, ranges[i]));
        }
        claims_ = claims_of(request_, outputs_, ranges);
    }

    void find_stale_frames() {
        const bool is_segment = request_.frames.frames.has_value();
        for (RenderedOutput& each : result_.outputs) {
            if (!each.output.format->is_sequence()) continue;
            const StaleFrames& stale = stale_.emplace_back(each.output, composition_.frame_count,
                                                           is_segment, claims_, inputs_.paths());
            each.stale_frames_removed = stale.removable_count();
            warn(stale.warnings());
        }
    }

    void commit(std::optional<PendingFile>& report) {
        const std::string text = json::to_document(report_of(request_, result_));
        if (report) report->write(text);
        stop_if_interrupted();
        commit_together(
            [&] {
                for (const auto& sink : sinks_) sink->commit();
                if (report) report->commit();
            },
            [&] {
                if (request_.report == "-") callbacks_.print_report(text);
            });
    }

    void constrain_fitted_outputs() {
        const auto limits = size_cap::limits_for(request_.fit, outputs_, request_warnings_);
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            if (!limits[i]) continue;
            constraints_[i] = size_cap::constraints_for(
                shared_inputs(), outputs_[i], result_.outputs[i].frames, defaults_[i], *limits[i]);
        }
    }

    void warn(const std::vector<std::string>& warnings) {
        for (const std::string& warning : warnings) {
            if (std::ranges::count(result_.warnings, warning) > 0) continue;
            result_.warnings.push_back(warning);
            callbacks_.on_warning(warning);
        }
    }

    /// The whole clip is measured, so that every part of it gets the same gain.
    void set_loudness() {
        constexpr double kNoticeableLu = 0.5;
        const param::Setting& keys = preset_.settings["output"];
        const auto has_audio = [](const media::Output& output) {
            return output.format->has_audio();
        };
        if (!keys["loudness"].has_value() || !settings_.audio ||
            std::ranges::none_of(outputs_, has_audio))
            return;

        const media::LoudnessTarget target{keys["loudness"].number(), keys["true_peak"].number()};
        const auto [audio, lufs] =
            media::normalised(settings_.audio, composition_.seconds(), target);
        settings_.audio = audio;
        if (!lufs) {
            warn(
                {"output.loudness is not used: the audio is nearly silent, or shorter than the 0.4 "
                 "s that "
                 "measuring it needs"});
        } else if (std::abs(*lufs - target.lufs) > kNoticeableLu) {
            warn(
                {fmt::format("the audio reaches {:.1f} LUFS, not {}, because more gain would raise "
                             "its noise or distort its peaks",
                             *lufs, target.lufs)});
        }
    }

    void note_audio_tracks() {
        const auto has_audio = [](const RenderedOutput& each) { return each.written.has_audio; };
        if (std::ranges::none_of(result_.outputs, has_audio)) return;
        for (const media::AudioTracks& tracks : media::audible_tracks(settings_.audio)) {
            if (tracks.titles.size() > 1) result_.audio_tracks.push_back(tracks);
        }
    }

    /// Warns if no output's format uses a setting that was given.
    void warn_if_unused(const std::string& setting, const media::FormatFilter& uses_it) {
        const auto is_user = [&](const media::Output& output) { return uses_it(*output.format); };
        if (std::ranges::any_of(outputs_, is_user)) return;
        warn({setting + " is not used: it applies only to " + media::list_titles(uses_it)});
    }

    void warn_of_unused_settings() {
        const param::Setting& keys = preset_.settings["output"];
        if (keys["crf"].is_given && keys["quality"].is_given) {
            warn({"output.crf is not used, because a quality overrides it"});
        }
        if (keys["true_peak"].is_given && !keys["loudness"].has_value()) {
            warn({"output.true_peak is not used: it applies only with output.loudness"});
        }
        if (request_.scene.preset.has_flag_for("output.quality")) {
            warn_if_unused("--quality", &media::Format::has_quality);
        }
        for (const std::string key : {"plays", "hold"}) {
            if (keys[key].number() == 0) continue;
            warn_if_unused("output." + key, &media::Format::is_animated_image);
        }
    }

    /// Outputs without limits share one pass over the clip if they have the same size and rate.
    void render_plain_outputs(const OutputDefaults& shared) {
        Rendition rendition(shared_inputs(), shared.size, shared.decimation);
        warn(rendition.scene().warnings);
        std::vector<std::size_t> indices;
        std::vector<render::Target> targets;
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            const OutputDefaults& own = defaults_[i];
            if (constraints_.contains(i) || own.size != shared.size ||
                own.decimation != shared.decimation) {
                continue;
            }
            const media::SinkSettings settings = rendition.settings_for(result_.outputs[i].frames);
            sinks_[i] = open_plain_sink(outputs_[i], settings);
            indices.push_back(i);
            targets.push_back(rendition.target_for(*sinks_[i], *outputs_[i].format, settings));
        }

        const render::Rendered rendered = rendition.draw(targets);
        result_.timings += rendered.timings;
        auto written = rendered.written.begin();
        for (const std::size_t i : indices) {
            note_written(result_.outputs[i], *written++, shared.decimation, composition_.fps);
            note_choices(i, rendition.scene().choices, shared.size, shared.stride);
        }
    }

    /// Adds the output's defaults to the scene's choices, unless a limit replaced them.
    void note_choices(std::size_t index, std::vector<scene::Choice> choices, Size size,
                      int stride) {
        const OutputDefaults& own = defaults_[index];
        if (own.size_choice && size == own.size) choices.push_back(*own.size_choice);
        if (own.rate_choice && stride == own.stride) choices.push_back(*own.rate_choice);
        result_.outputs[index].choices = std::move(choices);
    }

    std::unique_ptr<media::FrameSink> open_plain_sink(const media::Output& output,
                                                      const media::SinkSettings& settings) {
        if (!request_.frames.frames || !output.format->can_join()) {
            return media::open_sink(output, settings);
        }
        if (fingerprint_.empty())
            fingerprint_ = segment_fingerprint(request_, preset_, composition_, inputs_.paths());
        return media::open_segment_sink(output, settings, fingerprint_);
    }

    /// A fitted output is rendered separately, as often as the search needs.
    void render_fitted_output(std::size_t index) {
        const size_cap::Constraints& constraints = constraints_.at(index);
        size_cap::Fitted fitted =
            size_cap::fit_output(shared_inputs(), outputs_[index], constraints);
        sinks_[index] = std::move(fitted.sink);
        result_.timings += fitted.timings;

        const size_cap::Candidate& found = fitted.fit_report.found.candidate;
        RenderedOutput& delivered = result_.outputs[index];
        note_written(delivered, fitted.written, constraints.decimation_at(found.stride),
                     composition_.fps);
        note_choices(index, std::move(fitted.choices), found.size, found.stride);
        delivered.fit = fitted.fit_report;
    }

    const Stopwatch::Clock::time_point start_ = Stopwatch::Clock::now();
    const InputLog inputs_;
    const RenderRequest& request_;
    const JobCallbacks& callbacks_;
    const std::vector<media::Output> outputs_;
    const preset::Preset preset_;
    const preset::Composition composition_;
    media::SinkSettings settings_;
    RenderResult result_;
    std::vector<std::string>
        request_warnings_;  ///< Held back until the request is known to be valid.
    Claims claims_;
    std::vector<StaleFrames> stale_;
    std::vector<OutputDefaults> defaults_;                      ///< One for each output.
    std::map<std::size_t, size_cap::Constraints> constraints_;  ///< By output index.
    std::vector<media::FingerprintField> fingerprint_;
    std::vector<std::unique_ptr<media::FrameSink>> sinks_;  ///< One for each output.
};

}  // namespace

RenderResult run_render(const RenderRequest& request, const JobCallbacks& callbacks) {
    const effects::KnownVideos videos;
    return RenderJob(request, callbacks).run();
}

}  // namespace retrofx::jobs
