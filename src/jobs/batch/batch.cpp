#include "jobs/batch/batch.h"

#include <map>
#include <thread>

#include <fmt/core.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/stopwatch.h"
#include "base/strings.h"
#include "effects/sources/footage/known_videos.h"
#include "io/pending_file.h"
#include "io/root.h"
#include "io/temp_files.h"
#include "jobs/batch/clashes.h"
#include "jobs/batch/job_steps.h"
#include "jobs/batch/mentions.h"
#include "jobs/batch/record.h"
#include "jobs/batch/reports/reports.h"
#include "jobs/batch/workers.h"
#include "jobs/outputs/checks.h"
#include "json/parse.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxWorkers = 256;
/// Twice the memory that a 1080p render needs.
constexpr std::size_t kBytesPerWorker = std::size_t{1} << 30U;

/// Parses an integer from 1 to `max`. Returns 0 for anything else.
std::size_t count_in(std::string_view text, std::size_t max) {
    const double number = parse_number(text).value_or(0);
    const bool is_valid =
        number >= 1 && number <= static_cast<double>(max) && number == std::floor(number);
    return is_valid ? static_cast<std::size_t>(number) : 0;
}

std::size_t worker_count(const std::optional<std::string>& typed) {
    if (!typed) {
        const std::size_t memory = ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGE_SIZE);
        return std::max<std::size_t>(
            std::min<std::size_t>(std::thread::hardware_concurrency(), memory / kBytesPerWorker),
            1);
    }
    const std::size_t count = count_in(*typed, kMaxWorkers);
    if (count == 0)
        throw InputError(fmt::format("-j takes a whole number from 1 to {}, not {}", kMaxWorkers,
                                     quote(*typed)));
    return count;
}

/// Jobs are assigned round-robin, because adjacent jobs tend to cost the same. Each round starts at
/// the next shard; otherwise a matrix of two sizes would give one shard all the large jobs.
std::vector<const ManifestJob*> jobs_of_shard(const std::vector<const ManifestJob*>& jobs,
                                              const std::string& shard) {
    const std::vector<std::string_view> sides = split(shard, '/');
    const std::size_t count = sides.size() == 2 ? count_in(sides[1], 1'000'000) : 0;
    const std::size_t number = count_in(sides.front(), count);
    if (number == 0)
        throw InputError("--shard takes I/N with I from 1 to N, such as 2/4, not " + quote(shard));
    std::vector<const ManifestJob*> shard_jobs;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        if ((i + i / count) % count == number - 1) shard_jobs.push_back(jobs[i]);
    }
    return shard_jobs;
}

/// Claims the batch's report files, which no job may write or read.
Claims claim_reports(const Request& request) {
    Claims reports;
    for (const std::string& name : request.reports) {
        if (name == "-") continue;
        reports.add_file(name, purpose_of_report(name));
        Root::check(name, Use::Write);
    }
    check_output_names(reports);
    if (const Claims::Claim* report = reports.replacing(request.manifest)) {
        throw InputError("the report " + quote(report->name) + " would replace the manifest");
    }
    return reports;
}

void check_reads(const ManifestJob& job, const Outcome& inspected, const Writers& writers,
                 const Claims& reports) {
    for (const std::string& path : inspected.reads) {
        stop_if_interrupted();
        writers.refuse_to_read(job, path);
        if (reports.replacing(path) != nullptr) {
            job.location.fail("this job reads " + quote(path) + ", so that cannot be the report");
        }
    }
}

/// The jobs that must not be rendered, each with the reason.
using Blocked = std::map<const ManifestJob*, std::string>;

/// A job that fails to open has an incomplete list of inputs, so this blocks every job that would
/// overwrite a file that it mentions.
void block_writers(const ManifestJob& broken, const Outcome& inspected, const Writers& writers,
                   Blocked& blocked) {
    for (const fs::path& file : files_mentioned_by(broken, inspected.reads)) {
        const ManifestJob* writer = writers.writer_of(file);
        if (writer == nullptr || writer == &broken) continue;
        blocked.emplace(writer,
                        fmt::format("this job would replace {}, which the job at line {} may read; "
                                    "fix that job first: {}",
                                    quote(fs::proximate(file).string()), broken.location.line,
                                    inspected.reason));
    }
}

/// Throws if a path in "set" matches none of an entry's jobs, which is a mistake in the manifest.
void check_sets(const std::vector<const ManifestJob*>& jobs,
                const std::vector<Outcome>& inspected) {
    std::set<std::size_t> valid_entries;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        if (inspected[i].status != Status::Failed) valid_entries.insert(jobs[i]->entry);
    }
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        if (inspected[i].sets_unknown_key && !valid_entries.contains(jobs[i]->entry))
            throw InputError(inspected[i].reason);
    }
}

/// Runs `work` for each job in worker processes.
void for_each_job(const std::vector<const ManifestJob*>& jobs, std::size_t workers,
                  const std::function<Outcome(std::size_t)>& work,
                  const std::function<void(std::size_t, Outcome)>& on_outcome) {
    const effects::KnownVideos videos;  // Each worker fills its own copy.
    run_in_workers(
        {.count = jobs.size(),
         .work = [&](std::size_t i) { return to_line(work(i)); },
         .on_result = [&](std::size_t i,
                          const std::string& line) { on_outcome(i, outcome_from(line)); },
         .on_crash = [&](std::size_t i,
                         const std::string& cause) { on_outcome(i, failure_of(*jobs[i], cause)); }},
        workers);
}

/// Removes leftover temporary files and empty new folders. The parent does this because a worker
/// may be killed, and does not know which folders other workers created.
class OutputFolders {
public:
    explicit OutputFolders(const std::vector<const ManifestJob*>& jobs) {
        for (const ManifestJob* job : jobs) {
            const RenderRequest& request = job->request;
            for (const media::Output& named : request.outputs) {
                const fs::path output = request.path_of(named.name);
                folders_.insert({output.parent_path(), record_path_of(output).parent_path()});
            }
            if (request.report)
                folders_.insert(fs::path(request.path_of(*request.report)).parent_path());
        }
        std::ranges::for_each(folders_, temp_files::note_missing_folders);
    }
    ~OutputFolders() {
        for (const fs::path& folder : folders_) remove_abandoned_files(folder / ".");
        std::ranges::for_each(folders_, temp_files::remove_new_folders);
    }
    OutputFolders(const OutputFolders&) = delete;
    OutputFolders& operator=(const OutputFolders&) = delete;

private:
    std::set<fs::path> folders_;
};

bool is_to_render(const Outcome& inspected, Mode mode) {
    return inspected.status == Status::Stale ||
           (inspected.status == Status::Skipped && mode == Mode::RenderAll);
}

/// Returns the outcomes of this shard's jobs. The other shards' jobs are opened too, to find their
/// inputs.
std::vector<Outcome> inspect_jobs(const std::vector<const ManifestJob*>& jobs,
                                  const std::vector<const ManifestJob*>& shard_jobs,
                                  const Writers& writers, const Claims& reports,
                                  const Request& request) {
    std::map<const ManifestJob*, Outcome> own;
    for (const ManifestJob* job : shard_jobs) own[job];
    Blocked blocked;
    for_each_job(
        jobs, worker_count(request.workers),
        [&](std::size_t i) { return (own.contains(jobs[i]) ? inspect_job : open_job)(*jobs[i]); },
        [&](std::size_t i, Outcome outcome) {
            check_reads(*jobs[i], outcome, writers, reports);
            if (outcome.status == Status::Failed && request.mode != Mode::Check) {
                block_writers(*jobs[i], outcome, writers, blocked);
            }
            outcome.reads = {};
            if (own.contains(jobs[i])) own[jobs[i]] = std::move(outcome);
        });

    std::vector<Outcome> outcomes;
    for (const ManifestJob* job : shard_jobs) {
        Outcome& outcome = outcomes.emplace_back(std::move(own[job]));
        if (blocked.contains(job) && is_to_render(outcome, request.mode)) {
            outcome = failure_of(*job, blocked.at(job));
        }
    }
    return outcomes;
}

/// The folder under --collect that corresponds to the manifest's folder. Empty without that flag.
fs::path folder_to_collect(const Request& request, const fs::path& manifest_folder) {
    if (!request.collect) return {};
    if (std::error_code missing; !fs::is_directory(*request.collect, missing)) {
        throw InputError(fmt::format("--collect {} is not a folder", quote(*request.collect)));
    }
    return resolved(*request.collect) / fs::proximate(manifest_folder);
}

void render_stale(const std::vector<const ManifestJob*>& shard_jobs, std::vector<Outcome>& outcomes,
                  const Request& request, const fs::path& collected, const OnOutcome& on_outcome) {
    std::vector<const ManifestJob*> jobs;
    std::vector<Outcome*> stale;
    for (std::size_t i = 0; i < shard_jobs.size(); ++i) {
        Outcome& outcome = outcomes[i];
        if (!is_to_render(outcome, request.mode)) continue;
        if (outcome.status == Status::Skipped) outcome.reason = "--force was given";
        jobs.push_back(shard_jobs[i]);
        stale.push_back(&outcome);
    }

    const OutputFolders folders(jobs);
    JobRenderer renderer(request.device.value_or(""));
    std::size_t done = 0;
    for_each_job(
        jobs, worker_count(request.workers),
        [&](std::size_t i) {
            return request.collect ? collect_job(*jobs[i], *stale[i], collected)
                                   : renderer.render(*jobs[i], *stale[i]);
        },
        [&](std::size_t i, Outcome outcome) {
            on_outcome(*stale[i] = std::move(outcome), ++done, jobs.size());
        });
}

}  // namespace

std::size_t Result::count(Status status) const {
    return std::ranges::count(outcomes, status, &Outcome::status);
}

std::string Result::tally() const {
    std::vector<std::string> parts;
    for (const Status status : {Status::Rendered, Status::Skipped, Status::Stale, Status::Failed}) {
        if (count(status) == 0) continue;
        parts.push_back(fmt::format("{} {}", count(status),
                                    status == Status::Skipped ? "up to date" : to_string(status)));
    }
    return parts.empty() ? "no jobs" : join(parts, ", ");
}

Result run_batch(const Request& request, const OnOutcome& on_outcome) {
    const auto start = Stopwatch::Clock::now();
    const json::Value manifest = json::parse_file(request.manifest);
    const Claims reports = claim_reports(request);
    const fs::path folder = folder_of_manifest(request.manifest);
    Result result{request.manifest, resolved(folder), request.shard};
    const fs::path collected = folder_to_collect(request, result.folder);

    const std::vector<ManifestJob> listed = read_manifest(manifest, folder);
    Writers writers(listed);
    const std::vector<const ManifestJob*> jobs = writers.drop_matches_of_outputs();
    writers.refuse_clashes();
    writers.refuse_to_write(request.manifest);
    reports.for_each([&](const Claims::Claim& report) { writers.refuse_to_write(report.name); });
    for (const ManifestJob* job : jobs) {
        if (const auto input = job->request.scene.preset.input_path())
            writers.refuse_to_read(*job, *input);
    }

    const std::vector<const ManifestJob*> shard_jobs =
        jobs_of_shard(jobs, request.shard.value_or("1/1"));
    result.outcomes = inspect_jobs(jobs, shard_jobs, writers, reports, request);
    reports.for_each(
        [&](const Claims::Claim& report) { refuse_foreign_file(report.name, report.purpose); });
    check_sets(shard_jobs, result.outcomes);
    if (request.mode != Mode::Check) {
        render_stale(shard_jobs, result.outcomes, request, collected, on_outcome);
    }
    result.seconds = Stopwatch::seconds_since(start);
    return result;
}

std::set<fs::path> list_inputs(const Request& request) {
    const json::Value manifest = json::parse_file(request.manifest);
    std::set<fs::path> paths{fs::absolute(request.manifest)};

    const std::vector<ManifestJob> listed =
        read_manifest(manifest, folder_of_manifest(request.manifest));
    const std::vector<const ManifestJob*> shard_jobs =
        jobs_of_shard(Writers(listed).drop_matches_of_outputs(), request.shard.value_or("1/1"));
    for_each_job(
        shard_jobs, worker_count(request.workers),
        [&](std::size_t i) { return open_job(*shard_jobs[i]); },
        [&](std::size_t i, const Outcome& outcome) {
            // A job may fail before it opens its input, which a pattern must still match.
            if (const auto input = shard_jobs[i]->request.scene.preset.input_path()) {
                paths.insert(fs::absolute(*input));
            }
            for (const std::string& path : outcome.reads) paths.insert(fs::absolute(path));
        });
    return paths;
}

}  // namespace retrofx::jobs::batch
