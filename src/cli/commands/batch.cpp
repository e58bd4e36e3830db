#include "jobs/batch/batch.h"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "cli/input_list.h"
#include "cli/root_flag.h"
#include "cli/terminal.h"
#include "io/commit.h"
#include "io/pending_file.h"
#include "jobs/batch/reports/reports.h"
#include "jobs/options/render_option.h"

namespace retrofx::cli {
namespace {

namespace batch = jobs::batch;

struct BatchArguments {
    batch::Request request;
    RootFlag root;
    bool forces = false;
    bool checks = false;
    bool lists_inputs = false;
    bool quiet = false;
};

void log_outcome(const batch::Outcome& outcome, std::size_t done, std::size_t total, bool quiet) {
    for (const std::string& warning : outcome.warnings) log_warning(outcome.name + ": " + warning);
    if (quiet) return;
    log_line(fmt::format("[{}/{}] {} {} in {:.1f} s", done, total, outcome.name,
                         to_string(outcome.status), outcome.seconds));
}

void write_reports(const std::vector<std::string>& names, const batch::Result& result) {
    std::deque<PendingFile> files;
    for (const std::string& name : names) {
        if (name != "-") files.emplace_back(name).write(report_text(result, name));
    }
    commit_together([&] { std::ranges::for_each(files, &PendingFile::commit); },
                    [&] {
                        if (files.size() < names.size()) print(json_report(result));
                    });
}

Status run(BatchArguments& options) {
    batch::Request& request = options.request;
    if (options.forces && options.checks)
        throw InputError("--force cannot be used with --check, which writes nothing");
    if (request.collect && options.checks)
        throw InputError("--collect cannot be used with --check, which writes nothing");
    if (options.forces) request.mode = batch::Mode::RenderAll;
    if (options.checks) request.mode = batch::Mode::Check;
    const auto root = options.root.enter_batch(request.manifest, request.reports);
    if (options.lists_inputs) {
        print_inputs(batch::list_inputs(request));
        return Status::Done;
    }

    const batch::Result result =
        run_batch(request, [&](const auto& outcome, auto done, auto total) {
            log_outcome(outcome, done, total, options.quiet);
        });
    for (const batch::Outcome& outcome : result.outcomes) {
        if (outcome.status == batch::Status::Stale)
            log_line(outcome.name + " is stale: " + outcome.reason);
        if (outcome.status == batch::Status::Failed)
            log_error(outcome.name + ": " + outcome.reason);
    }
    if (!options.quiet)
        log_line(
            fmt::format("{}: {} in {:.1f} s", request.manifest, result.tally(), result.seconds));
    write_reports(request.reports, result);
    return std::ranges::all_of(result.outcomes, &batch::Outcome::is_up_to_date)
               ? Status::Done
               : Status::WorkFailed;
}

}  // namespace

Command batch_command() {
    const auto options = std::make_shared<BatchArguments>();
    batch::Request& request = options->request;
    const jobs::RenderOption& device = *jobs::find_manifest_option("device");
    return {
        .name = "batch",
        .summary = "Render a manifest's jobs, skipping those that are up to date",
        .arguments =
            {
                {"MANIFEST", &request.manifest, "", "A JSON file with a list of jobs"},
                {"-j,--jobs", &request.workers, "N",
                 "The number of parallel jobs; the default is one per core"},
                {"--shard", &request.shard, "I/N", "Runs only shard I of N, counted from 1"},
                {"--force", &options->forces, "", "Also renders jobs that are up to date"},
                {"--check", &options->checks, "",
                 "Renders nothing, and exits with 1 if any output is stale"},
                {"--collect", &request.collect, "DIR",
                 "Copies the results from DIR, a copy of the working folder, instead of rendering"},
                {"--report", &request.reports, "FILE",
                 "a.json, a.xml for JUnit, a.html for a gallery, or - to print JSON; repeatable"},
                list_inputs_argument(options->lists_inputs),
                options->root.argument("Confines jobs to files inside DIR; the default is the "
                                       "working folder and the manifest's folder"),
                {device.flag, &request.device, device.value_name, device.help},
                {"-q,--quiet", &options->quiet, "", "Prints only warnings and errors"},
            },
        .examples = {"retrofx batch previews.json --report out/index.html",
                     "retrofx batch previews.json --shard 2/4 --report junit.xml",
                     "retrofx batch previews.json --check"},
        .run = [options] { return run(*options); },
    };
}

}  // namespace retrofx::cli
