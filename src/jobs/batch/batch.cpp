#include "jobs/batch/batch.h"

#include <cstdlib>
#include <thread>

#include <fmt/core.h>
#include <unistd.h>

#include "base/pending_file.h"
#include "base/root.h"
#include "base/stopwatch.h"
#include "base/strings.h"
#include "jobs/batch/clashes.h"
#include "jobs/batch/reports.h"
#include "jobs/batch/workers.h"
#include "jobs/output_checks.h"
#include "json/parse.h"
#include "json/write.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostWorkers = 256;
constexpr std::size_t kBytesForWorker = std::size_t{1} << 30U;  // Twice what 1080p video takes.

/// A job's paths, those in "set" too, then mean what they would on a command line.
class InFolder {
public:
    explicit InFolder(const fs::path& folder) {
        if (const char* named = std::getenv("RETROFX_DESTINATIONS");
            named != nullptr && *named != '\0') {
            ::setenv("RETROFX_DESTINATIONS", fs::absolute(named).c_str(), 1);
        }
        fs::current_path(folder);
    }
    ~InFolder() {
        std::error_code gone;
        fs::current_path(before_, gone);
    }
    InFolder(const InFolder&) = delete;
    InFolder& operator=(const InFolder&) = delete;

private:
    fs::path before_ = fs::current_path();
};

/// 0 unless the text is a whole number from 1 to `most`.
std::size_t count_in(std::string_view text, std::size_t most) {
    const double number = parse_number(text).value_or(0);
    const bool is_sound =
        number >= 1 && number <= static_cast<double>(most) && number == std::floor(number);
    return is_sound ? static_cast<std::size_t>(number) : 0;
}

std::size_t worker_count(const std::optional<std::string>& typed) {
    if (!typed) {
        const std::size_t memory = ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGE_SIZE);
        return std::max<std::size_t>(
            std::min<std::size_t>(std::thread::hardware_concurrency(), memory / kBytesForWorker),
            1);
    }
    const std::size_t count = count_in(*typed, kMostWorkers);
    if (count == 0)
        throw InputError(fmt::format("-j takes a whole number from 1 to {}, not {}", kMostWorkers,
                                     quote(*typed)));
    return count;
}

/// Jobs are dealt like cards, since neighbours in a manifest tend to cost the same.
std::vector<Job> share_of(std::vector<Job> jobs, const std::string& shard) {
    const std::vector<std::string_view> sides = split(shard, '/');
    const std::size_t count = sides.size() == 2 ? count_in(sides[1], 1'000'000) : 0;
    const std::size_t number = count_in(sides.front(), count);
    if (number == 0)
        throw InputError("--shard takes I/N with I from 1 to N, such as 2/4, not " + quote(shard));
    std::vector<Job> share;
    for (std::size_t i = number - 1; i < jobs.size(); i += count)
        share.push_back(std::move(jobs[i]));
    return share;
}

std::vector<fs::path> report_paths(const Request& request) {
    std::vector<fs::path> paths;
    for (const std::string& name : request.reports) {
        if (name == "-") continue;
        check_report_name(name);
        refuse_folder(name);
        Root::check(name, Use::Write);
        if (resolved(name) == resolved(request.manifest))
            throw InputError("the report " + quote(name) + " would replace the manifest");
        paths.push_back(fs::absolute(name));
    }
    return paths;
}

std::vector<Outcome> run_jobs(const std::vector<Job>& jobs, const Request& request,
                              const OnOutcome& on_outcome) {
    std::vector<Outcome> outcomes(jobs.size());
    std::size_t done = 0;
    const auto note = [&](std::size_t job, Outcome outcome) {
        outcomes[job] = std::move(outcome);
        on_outcome(outcomes[job], ++done, jobs.size());
    };
    const Errands errands{
        .count = jobs.size(),
        .start =
            [&] {
                return [&, runner = std::make_shared<JobRunner>(
                               request.mode, request.device.value_or(""))](std::size_t job) {
                    return json::to_line(to_json(runner->run(jobs[job])));
                };
            },
        .on_answer =
            [&](std::size_t job, const std::string& answer) {
                note(job, outcome_from(json::parse(answer, {})));
            },
        .on_death =
            [&](std::size_t job, const std::string& cause) {
                Outcome outcome = outcome_for(jobs[job]);
                outcome.reason = cause;
                note(job, outcome);
            }};
    run_errands(errands, worker_count(request.workers));
    return outcomes;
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
    const std::vector<fs::path> reports = report_paths(request);
    Result result{request.manifest, resolved(fs::path(request.manifest).parent_path()),
                  request.shard};

    const InFolder in_folder(result.folder);
    std::vector<Job> jobs = read_manifest(manifest);
    for (const fs::path& report : reports) refuse_to_replace(jobs, report);
    if (request.shard) jobs = share_of(std::move(jobs), *request.shard);

    result.outcomes = run_jobs(jobs, request, on_outcome);
    result.seconds = Stopwatch::seconds_since(start);
    for (const fs::path& report : reports) write_file(report, report_text(result, report));
    return result;
}

}  // namespace retrofx::jobs::batch
