#pragma once

#include <optional>

#include "jobs/batch/manifest.h"
#include "jobs/batch/outcome.h"

namespace retrofx::jobs::batch {

enum class Mode { RenderStale, RenderAll, Check };

/// A job that has failed, until more is known.
Outcome outcome_for(const Job& job);

/// Does one job after another, with one context and the programs that it has compiled.
class JobRunner {
public:
    JobRunner(Mode mode, std::string device) : mode_(mode), usual_device_(std::move(device)) {}

    /// Throws only Interrupted.
    Outcome run(const Job& job);

private:
    void bring_up_to_date(const Job& job, Outcome& outcome);
    const gl::Context& context_for(const Job& job);

    Mode mode_;
    std::string usual_device_;
    std::string device_;
    std::optional<gl::Context> context_;
};

}  // namespace retrofx::jobs::batch
