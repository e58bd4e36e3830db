#include "jobs/batch/job_runner.h"

#include "base/interrupt.h"
#include "base/root.h"
#include "base/stopwatch.h"
#include "jobs/batch/record.h"

namespace retrofx::jobs::batch {
namespace {

Product product_of(const std::string& output, const Record& record) {
    Product product{output, record.size, record.bytes, record.frames.count(),
                    files_of(media::parse_output(output), record.frames)};
    product.files.push_back(record_path_of(output));
    return product;
}

}  // namespace

Outcome outcome_for(const Job& job) {
    const preset::Request& preset = job.request.scene.preset;
    return {.name = job.name, .preset = preset.preset, .input = preset.input.value_or("")};
}

Outcome JobRunner::run(const Job& job) {
    const auto start = Stopwatch::Clock::now();
    Outcome outcome = outcome_for(job);
    try {
        bring_up_to_date(job, outcome);
    } catch (const std::exception& error) {
        stop_if_interrupted();
        const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        outcome.reason = lacks_memory ? "out of memory" : error.what();
        outcome.products.clear();
    }
    outcome.seconds = Stopwatch::seconds_since(start);
    return outcome;
}

void JobRunner::bring_up_to_date(const Job& job, Outcome& outcome) {
    // Before the render, so that an input which changes during it leaves the output stale.
    const json::Value recipe = recipe_of(job);
    if (mode_ == Mode::RenderAll) outcome.reason = "--force was given";
    for (const std::string& output : job.request.outputs) {
        Root::check(record_path_of(output), Use::Write);
        if (!outcome.reason.empty()) continue;
        const Inspected found = inspect(output, recipe);
        if (found.record) outcome.products.push_back(product_of(output, *found.record));
        outcome.reason = found.why_stale;
    }
    if (outcome.reason.empty()) {
        outcome.status = Status::Skipped;
        return;
    }

    outcome.products.clear();
    if (mode_ == Mode::Check) {
        outcome.status = Status::Stale;
        return;
    }
    const RenderResult result = run_render(
        job.request,
        {.context = [&]() -> const gl::Context& { return context_for(job); },
         .on_warning = [&](const std::string& text) { outcome.warnings.push_back(text); },
         .on_progress = [](FrameIndex, FrameIndex) {},
         .on_stage = [](const std::string&) {}});
    for (const Delivered& delivered : result.outputs) {
        outcome.products.push_back(
            product_of(delivered.output.name, save_record(recipe, delivered)));
    }
    outcome.status = Status::Rendered;
}

const gl::Context& JobRunner::context_for(const Job& job) {
    const std::string& wanted = job.device.empty() ? usual_device_ : job.device;
    if (!context_ || wanted != device_) context_.emplace(wanted);
    device_ = wanted;
    return *context_;
}

}  // namespace retrofx::jobs::batch
