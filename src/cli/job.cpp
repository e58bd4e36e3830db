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

/// Thrown to abort a job whose inputs changed while it was running.
class Outdated : public std::exception {};

/// Runs a job, with its progress, warnings and summary on standard error.
class Console {
public:
    Console(const JobOptions& options, std::string device)
        : options_(options), device_(std::move(device)) {}

    void open_device() { contexts_.get(device_, {}); }

    void note(const std::string& line) const {
        if (!options_.quiet) log_line(line);
    }

    void run(const JobFunction& job, jobs::Watch* watch) {
        Progress progress;
        const std::vector<std::string> summary = job({
            .contexts = &contexts_,
            .device = device_,
            .on_warning =
                [&](const std::string& warning) {
                    progress.clear();
                    log_warning(warning);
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
    gl::ContextCache contexts_;  ///< Reused across the runs of --watch.
};

Status keep_running(Console& console, const JobFunction& job) {
    console.open_device();  // Fail now if there is no driver: editing a file cannot fix that.
    while (true) {
        jobs::Watch watch;
        try {
            console.run(job, &watch);
        } catch (const Outdated&) {
            console.note("Stopped, because an input changed");
        } catch (const std::exception& error) {
            // An error before any file was read is in the command line, so watching cannot help.
            if (interrupt_requested || watch.input_count() == 0) throw;
            log_error(cause_of(error));
        }

        const std::size_t count = watch.input_count();
        if (count == 0) {
            log_warning("no file was read, so there is none to watch; `retrofx new` makes one");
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
        {"--watch", &options.watches, "", "Renders again whenever an input file changes"},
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
        return Status::Interrupted;  // Ctrl-C is the normal way to end --watch, so nothing is
                                     // printed.
    }
}

}  // namespace retrofx::cli
