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

Product product_of(const std::string& output, const Record& record) {
    Product product{output, record.size, record.bytes, record.frames.count(),
                    files_of(media::parse_output(output), record.frames)};
    product.files.push_back(record_path_of(output));
    return product;
}

Outcome unfinished(const Job& job, Status status, std::string reason) {
    const preset::Request& preset = job.request.scene.preset;
    Outcome outcome{job.name, preset.preset, preset.input.value_or(""), status, std::move(reason)};
    for (const std::string& output : job.request.outputs) outcome.products.push_back({output});
    return outcome;
}

/// Times the work, and makes a failure of what it throws.
Outcome attempt(const Job& job, const std::function<Outcome()>& work) {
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

/// Copying a shorter sequence over an older one, as CI does with its cache, leaves the old tail.
bool has_stale_frames(const Job& job, const std::string& name, const Record& record) {
    const media::Output output = media::parse_output(name);
    return output.format->is_sequence() && !job.request.frames.frames &&
           StaleFrames(output, record.frames.end, false, {}, {}).removable_count() > 0;
}

Outcome compared_with_records(const Job& job, const json::Value& recipe) {
    Outcome outcome = unfinished(job, Status::Skipped, "");
    for (Product& product : outcome.products) {
        const Inspected found = inspect(product.path, recipe);
        if (!found.record) return unfinished(job, Status::Stale, found.why_stale);
        if (has_stale_frames(job, product.path, *found.record)) {
            return unfinished(job, Status::Stale, quote(product.path) + " has stale frames");
        }
        product = product_of(product.path, *found.record);
    }
    std::error_code missing;
    if (const auto& report = job.request.report;
        report && !std::filesystem::exists(*report, missing)) {
        return unfinished(job, Status::Stale, quote(*report) + " is missing");
    }
    return outcome;
}

}  // namespace

Outcome failure_of(const Job& job, std::string_view reason) {
    constexpr std::string_view kFlagNobodyTyped = "-i: ";
    if (reason.starts_with(kFlagNobodyTyped)) reason.remove_prefix(kFlagNobodyTyped.size());
    return unfinished(job, Status::Failed, job.location.prefix(reason));
}

Outcome open_job(const Job& job) {
    const InputLog log;
    Outcome opened = attempt(job, [&] {
        open_inputs(job.request.scene);
        return unfinished(job, Status::Stale, "");
    });
    for (const std::filesystem::path& path : log.paths()) opened.reads.push_back(path);
    return opened;
}

Outcome inspect_job(const Job& job) {
    Outcome opened = open_job(job);
    if (opened.status == Status::Failed) return opened;
    Outcome inspected = attempt(job, [&] {
        for (const std::string& output : job.request.outputs)
            Root::check(record_path_of(output), Use::Write);
        json::Value recipe = recipe_of(job, {opened.reads.begin(), opened.reads.end()});
        Outcome outcome = compared_with_records(job, recipe);
        outcome.recipe = std::move(recipe);
        return outcome;
    });
    inspected.seconds += opened.seconds;
    inspected.reads = std::move(opened.reads);
    return inspected;
}

Outcome collect_job(const Job& job, const Outcome& inspected, const std::filesystem::path& folder) {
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

Outcome JobRenderer::render(const Job& job, const Outcome& inspected) {
    return attempt(job, [&] {
        const RenderResult result =
            run_render(job.request, {.contexts = &contexts_,
                                     .device = job.device.empty() ? usual_device_ : job.device,
                                     .on_warning = [](const std::string&) {},
                                     .on_progress = [](FrameIndex, FrameIndex) {},
                                     .on_stage = [](const std::string&) {}});
        Outcome outcome = unfinished(job, Status::Rendered, inspected.reason);
        outcome.warnings = result.warnings;
        std::ranges::transform(
            result.outputs, outcome.products.begin(), [&](const Delivered& delivered) {
                return product_of(delivered.output.name, save_record(inspected.recipe, delivered));
            });
        return outcome;
    });
}

}  // namespace retrofx::jobs::batch
