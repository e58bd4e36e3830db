#include "jobs/batch/job_steps.h"

#include "base/failure.h"
#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "io/input_log.h"
#include "io/root.h"
#include "jobs/batch/collect.h"
#include "jobs/batch/record.h"
#include "jobs/open_inputs.h"
#include "jobs/outputs/stale_frames.h"
#include "param/unknown_key.h"

namespace retrofx::jobs::batch {
namespace {

JobOutput job_output_of(const std::string& output, const Record& record) {
    JobOutput job_output{output,
                         record.size,
                         record.bytes,
                         record.frames.count(),
                         files_of(media::parse_output(output), record.frames),
                         record.choices};
    job_output.files.push_back(record_path_of(output));
    return job_output;
}

Outcome unfinished(const ManifestJob& job, Status status, std::string reason) {
    const preset::Request& preset = job.request.scene.preset;
    Outcome outcome{job.name, preset.preset, preset.input.value_or(""), status, std::move(reason)};
    for (const media::Output& output : job.request.outputs)
        outcome.outputs.push_back({output.name});
    return outcome;
}

/// Times `work`, and converts an exception into a failed outcome.
Outcome attempt(const ManifestJob& job, const std::function<Outcome()>& work) {
    const auto start = Stopwatch::Clock::now();
    Outcome outcome;
    try {
        outcome = work();
    } catch (const param::UnknownKey& error) {
        outcome = failure_of(job, error.what());
        outcome.sets_unknown_key = error.is_from_set;
    } catch (const std::exception& error) {
        stop_if_interrupted();
        outcome = failure_of(job, cause_of(error));
    }
    outcome.seconds = Stopwatch::seconds_since(start);
    return outcome;
}

/// Copying a shorter sequence over a longer one, as restoring a CI cache does, leaves extra frames
/// at the end.
bool has_stale_frames(const ManifestJob& job, const std::string& name, const Record& record) {
    const media::Output output = media::parse_output(job.request.path_of(name));
    return output.format->is_sequence() && !job.request.frames.frames &&
           StaleFrames(output, record.frames.end, false, {}, {}).removable_count() > 0;
}

Outcome compared_with_records(const ManifestJob& job, const json::Value& recipe) {
    Outcome outcome = unfinished(job, Status::Skipped, "");
    for (JobOutput& job_output : outcome.outputs) {
        const Inspected found = inspect(job_output.path, recipe, job.request.folder());
        if (!found.record) return unfinished(job, Status::Stale, found.why_stale);
        if (has_stale_frames(job, job_output.path, *found.record)) {
            return unfinished(job, Status::Stale, quote(job_output.path) + " has stale frames");
        }
        job_output = job_output_of(job_output.path, *found.record);
    }
    std::error_code missing;
    if (const auto& report = job.request.report;
        report && !std::filesystem::exists(job.request.path_of(*report), missing)) {
        return unfinished(job, Status::Stale, quote(*report) + " is missing");
    }
    return outcome;
}

}  // namespace

Outcome failure_of(const ManifestJob& job, std::string_view reason) {
    // An error in one of the job's values already points at that value's line.
    const bool is_located = reason.starts_with(job.location.origin->name + ':');
    return unfinished(job, Status::Failed,
                      is_located ? std::string(reason) : job.location.prefix(reason));
}

Outcome open_job(const ManifestJob& job) {
    const InputLog log;
    Outcome opened = attempt(job, [&] {
        open_inputs(job.request.scene);
        return unfinished(job, Status::Stale, "");
    });
    for (const std::filesystem::path& path : log.paths()) opened.reads.push_back(path);
    return opened;
}

Outcome inspect_job(const ManifestJob& job) {
    Outcome opened = open_job(job);
    if (opened.status == Status::Failed) return opened;
    Outcome inspected = attempt(job, [&] {
        for (const media::Output& output : job.request.outputs)
            Root::check(record_path_of(job.request.path_of(output.name)), Use::Write);
        json::Value recipe = recipe_of(job, {opened.reads.begin(), opened.reads.end()});
        Outcome outcome = compared_with_records(job, recipe);
        outcome.recipe = std::move(recipe);
        return outcome;
    });
    inspected.seconds += opened.seconds;
    inspected.reads = std::move(opened.reads);
    return inspected;
}

Outcome collect_job(const ManifestJob& job, const Outcome& inspected,
                    const std::filesystem::path& folder) {
    return attempt(job, [&] {
        std::vector<std::string> warnings = collect_files(job, inspected.recipe, folder);
        Outcome outcome = compared_with_records(job, inspected.recipe);
        if (outcome.status != Status::Skipped) return outcome;
        outcome.status = Status::Rendered;
        outcome.reason = inspected.reason;
        outcome.warnings = std::move(warnings);
        return outcome;
    });
}

Outcome JobRenderer::render(const ManifestJob& job, const Outcome& inspected) {
    return attempt(job, [&] {
        const std::string& device = job.request.device;
        const RenderResult result =
            run_render(job.request, {.contexts = &contexts_,
                                     .device = device.empty() ? default_device_ : device,
                                     .on_warning = [](const std::string&) {},
                                     .on_progress = [](FrameIndex, FrameIndex) {},
                                     .on_stage = [](const std::string&) {}});
        Outcome outcome = unfinished(job, Status::Rendered, inspected.reason);
        outcome.warnings = result.warnings;
        for (std::size_t i = 0; i < result.outputs.size(); ++i) {
            outcome.outputs[i] = job_output_of(job.request.outputs[i].name,
                                               save_record(inspected.recipe, result.outputs[i]));
        }
        return outcome;
    });
}

}  // namespace retrofx::jobs::batch
