#include "jobs/render_job.h"

#include <algorithm>
#include <set>

#include "base/pending_file.h"
#include "base/stopwatch.h"
#include "jobs/fit/fitter.h"
#include "jobs/flash_rules.h"
#include "jobs/output_checks.h"
#include "jobs/report.h"
#include "json/write.h"

namespace retrofx::jobs {
namespace {

namespace fs = std::filesystem;

std::vector<media::Output> read_outputs(const RenderRequest& request) {
    std::set<fs::path> claimed;
    const auto claim = [&](const std::string& name) {
        std::error_code unreachable;
        const fs::path path = fs::weakly_canonical(fs::absolute(name, unreachable), unreachable);
        if (!claimed.insert(unreachable ? fs::path(name) : path).second) {
            throw InputError(quote(name) + " is named as an output twice");
        }
        refuse_folder(name);
    };

    std::vector<media::Output> outputs;
    for (const std::string& name : request.outputs) {
        outputs.push_back(media::parse_output(name));
        std::ranges::for_each(media::names_written(outputs.back()), claim);
    }
    if (request.report == "") throw InputError("--report needs a file's name, or - to print it");
    if (request.report) claim(*request.report);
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
        .sound = mute ? std::vector<media::SoundClip>() : composition.scene.sound,
        .whole_count = composition.frame_count,
        .quality = quality.has_value() ? std::optional(quality.number()) : std::nullopt,
        .plays = output["plays"].integer(),
        .hold = output["hold"].number(),
    };
}

void note_fit(Delivered& delivered, const fit::Fitted& fitted) {
    const auto& [brief, found] = fitted.account;
    const FrameRange kept = brief.frames_at(found.choice.stride);
    const Rational step = brief.step_at(found.choice.stride);
    delivered.frames.begin = kept.begin * step.num / step.den;
    delivered.written = fitted.written;
    delivered.fps = brief.fps_at(found.choice.stride);
    delivered.frame_count = kept.count();
    delivered.fit = fitted.account;
}

bool has_quality(const media::Output& output) {
    const fit::Coder* coder = fit::coder_of(output.format);
    return coder != nullptr && coder->has_quality();
}

}  // namespace

RenderResult run_render(const RenderRequest& request, const Runner& runner) {
    const auto start = Stopwatch::Clock::now();
    const std::vector<media::Output> outputs = read_outputs(request);
    const preset::Preset preset = preset::load(request.scene.preset);
    preset::Composition composition = preset::compose(preset, request.scene.resize());
    effects::Scene& scene = composition.scene;

    const std::vector<FrameRange> ranges = choose_frames(
        request.frames, outputs, composition.frame_count, composition.fps, scene.warnings);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        refuse_to_overwrite(scene.files_read, outputs[i], ranges[i]);
    }
    if (request.report) refuse_to_overwrite(scene.files_read, {*request.report});

    const media::SinkSettings settings = sink_settings(preset, composition, request.mute);
    const fit::Job fitting{request.scene, preset, composition, settings, runner};
    const auto limits = fit::limits_for(request.fit, outputs, scene.warnings);
    std::vector<std::optional<fit::Brief>> briefs(outputs.size());
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        if (limits[i]) briefs[i] = fit::brief_for(fitting, outputs[i], ranges[i], *limits[i]);
    }

    RenderResult result{.preset = request.scene.preset.preset,
                        .size = composition.size,
                        .fps = composition.fps,
                        .frame_count = composition.frame_count,
                        .unanswered = scene.unanswered};
    const auto warn = [&](const std::string& warning) {
        if (std::ranges::count(result.warnings, warning) > 0) return;
        result.warnings.push_back(warning);
        runner.on_warning(warning);
    };
    std::ranges::for_each(scene.warnings, warn);
    if (const auto& keys = preset.settings["output"];
        keys["crf"].is_given && keys["quality"].is_given) {
        warn("output.crf is not used, since a quality takes its place");
    }
    if (request.scene.preset.quality && std::ranges::none_of(outputs, has_quality)) {
        warn("--quality is not used: only GIF, WebP, MP4 and WebM have one");
    }

    const gl::Context& context = runner.context();
    result.renderer = context.device().name;
    std::optional<PendingFile> report;
    if (request.report && request.report != "-") report.emplace(*request.report);

    std::vector<std::unique_ptr<media::FrameSink>> sinks(outputs.size());
    std::vector<render::Target> targets;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        result.outputs.push_back({outputs[i], ranges[i], {}, composition.fps, ranges[i].count()});
        if (briefs[i]) continue;
        media::SinkSettings own = settings;
        own.frames = ranges[i];
        sinks[i] = media::open_sink(outputs[i], own);
        targets.push_back({sinks[i].get(), ranges[i], media::takes_yuv420(outputs[i].format),
                           flash_rules(outputs[i].format, own, composition.loops)});
    }

    render::Rendered rendered;
    if (!targets.empty()) {
        rendered =
            render::render_frames(context, std::move(scene.graph), composition.picture, targets,
                                  {request.scene.fusing(), runner.on_progress, composition.lap()});
    }
    result.timings = rendered.timings;
    auto written = rendered.written.begin();
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        Delivered& delivered = result.outputs[i];
        if (briefs[i]) {
            fit::Fitted fitted = fit::fit_output(fitting, outputs[i], *briefs[i]);
            sinks[i] = std::move(fitted.sink);
            result.timings += fitted.timings;
            note_fit(delivered, fitted);
        } else {
            delivered.written = *written++;
        }
        std::ranges::for_each(delivered.written.warnings, warn);
    }
    result.seconds_taken = Stopwatch::seconds_since(start);

    if (report) report->write(json::to_document(report_of(result)));
    for (const auto& sink : sinks) sink->commit();
    if (report) report->commit();
    return result;
}

}  // namespace retrofx::jobs
