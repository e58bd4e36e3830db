#include "cli/job.h"

#include <utility>

#include <fmt/core.h>

#include "base/error.h"
#include "base/failure.h"
#include "base/interrupt.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "gl/context_cache.h"
#include "jobs/watch.h"

namespace retrofx::cli {
namespace {

/// Unwinds a job whose inputs have changed under it.
class Outdated : public std::exception {};

class Console {
public:
    Console(const JobOptions& options, std::string device)
        : options_(options), device_(std::move(device)) {}

    void open_device() { contexts_.get(device_, {}); }

    void note(const std::string& line) const {
        if (!options_.quiet) tell(line);
    }

    void run(const JobFunction& job, jobs::Watch* watch) {
        Progress progress;
        const std::vector<std::string> summary = job({
            .contexts = &contexts_,
            .device = device_,
            .on_warning =
                [&](const std::string& warning) {
                    progress.clear();
                    tell_warning(warning);
                },
            .on_progress =
                [&](FrameIndex done, FrameIndex total) {
                    if (watch != nullptr && watch->has_seen_change()) throw Outdated();
                    if (!options_.quiet) progress.show(done, total);
                },
            .on_stage = std::bind_front(&Progress::begin_stage, &progress),
            .print_report =
                [&](const std::string& report) {
                    progress.clear();
                    print(report);
                },
        });
        progress.clear();
        for (const std::string& line : summary) note(line);
    }

private:
    const JobOptions& options_;
    std::string device_;
    gl::ContextCache contexts_;  ///< Kept from one run to the next.
};

Status keep_running(Console& console, const JobFunction& job) {
    console.open_device();  // No save can mend a missing driver.
    while (true) {
        jobs::Watch watch;
        try {
            console.run(job, &watch);
        } catch (const Outdated&) {
            console.note("Stopped, to start again");
        } catch (const std::exception& error) {
            // What fails before reading any file is the command itself.
            if (interrupt_requested || watch.input_count() == 0) throw;
            tell_error(cause_of(error));
        }

        const std::size_t count = watch.input_count();
        if (count == 0) {
            tell_warning("no file was read, so there is none to watch; `retrofx new` makes one");
            return Status::Done;
        }
        console.note(fmt::format("Watching {} file{}; Ctrl-C stops", count, count > 1 ? "s" : ""));
        console.note(watch.wait_for_change().string() + " changed");
    }
}

}  // namespace

std::vector<Argument> job_arguments(JobOptions& options) {
    return {
        options.root.argument(),
        {"--watch", &options.watches, "", "Runs again whenever a file that it reads changes"},
        {"-q,--quiet", &options.quiet, "", "Prints only warnings and errors"},
    };
}

Status run_job(const JobOptions& options, const std::string& device, const JobFunction& job) {
    Console console(options, device);
    if (!options.watches) {
        console.run(job, nullptr);
        return Status::Done;
    }
    try {
        return keep_running(console, job);
    } catch (const Interrupted&) {
        return Status::Interrupted;  // The usual way out, so it is no error.
    }
}

}  // namespace retrofx::cli
