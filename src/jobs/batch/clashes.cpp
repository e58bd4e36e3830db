#include "jobs/batch/clashes.h"

#include <map>

#include <fmt/core.h>

#include "base/root.h"
#include "base/strings.h"
#include "jobs/batch/record.h"
#include "media/numbered_name.h"
#include "preset/document.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> names_written(const Job& job) {
    std::vector<std::string> names;
    for (const std::string& output : job.request.outputs) {
        std::ranges::move(media::names_written(media::parse_output(output)),
                          std::back_inserter(names));
    }
    if (job.request.report) names.push_back(*job.request.report);
    return names;
}

std::vector<std::string> names_read(const Job& job) {
    const preset::Request& request = job.request.scene.preset;
    std::vector<std::string> names;
    if (preset::names_file(request.preset)) names.push_back(request.preset);
    if (request.input) names.push_back(*request.input);
    return names;
}

/// Which job writes a file, by whatever path it is reached.
class Writers {
public:
    /// Returns the job that had that file already, if any.
    const Job* add(const std::string& name, const Job& job) {
        const fs::path real = resolved(name);
        if (lower_case(name).ends_with(".png") && media::NumberedName::parse(name)) {
            sequences_[real.parent_path()].emplace_back(*media::NumberedName::parse(name), &job);
        }
        const auto [place, is_new] = files_.emplace(real, &job);
        return is_new ? nullptr : place->second;
    }

    const Job* of(const fs::path& name) const {
        const fs::path real = resolved(name);
        return files_.contains(real) ? files_.at(real) : of_frame(real);
    }

    /// The job whose sequence may hold that file.
    const Job* of_frame(const fs::path& real) const {
        if (!sequences_.contains(real.parent_path())) return nullptr;
        for (const auto& [sequence, job] : sequences_.at(real.parent_path())) {
            if (sequence.frame_named(real.filename())) return job;
        }
        return nullptr;
    }

private:
    std::map<fs::path, const Job*> files_;
    std::map<fs::path, std::vector<std::pair<media::NumberedName, const Job*>>> sequences_;
};

[[noreturn]] void fail_twice(const Job& job, const Job& other, const std::string& name) {
    const bool is_one_entry =
        job.location.line == other.location.line && job.location.column == other.location.column;
    job.location.fail(
        is_one_entry ? fmt::format("this writes {} more than once; put {{input}} and each key of "
                                   "the matrix in the name, and see that their values differ",
                                   quote(name))
                     : fmt::format("this job and the one at line {} both write {}",
                                   other.location.line, quote(name)));
}

}  // namespace

void drop_jobs_on_own_outputs(std::vector<Job>& jobs) {
    std::set<std::tuple<int, int, fs::path>> written;
    for (const Job& job : jobs) {
        const auto& input = job.request.scene.preset.input;
        for (const std::string& name : job.request.outputs) {
            if (!input || !has_record(name) || resolved(name) == resolved(*input)) continue;
            written.emplace(job.location.line, job.location.column, resolved(name));
        }
    }
    std::erase_if(jobs, [&](const Job& job) {
        const auto& input = job.request.scene.preset.input;
        return input &&
               written.contains({job.location.line, job.location.column, resolved(*input)});
    });
}

void refuse_clashes(const std::vector<Job>& jobs) {
    Writers writers;
    for (const Job& job : jobs) {
        for (const std::string& name : names_written(job)) {
            job.location.blame([&] { Root::check(name, Use::Write); });
            if (const Job* other = writers.add(name, job)) fail_twice(job, *other, name);
        }
    }
    for (const Job& job : jobs) {
        for (const std::string& name : names_written(job)) {
            if (const Job* other = writers.of_frame(resolved(name))) fail_twice(job, *other, name);
        }
        for (const std::string& name : names_read(job)) {
            const Job* writer = writers.of(name);
            if (writer == nullptr) continue;
            job.location.fail(
                fmt::format("this job reads {}, which the job at line {} writes; jobs run in any "
                            "order, so give "
                            "the output another name, or use two manifests",
                            quote(name), writer->location.line));
        }
    }
}

void refuse_to_replace(const std::vector<Job>& jobs, const fs::path& path) {
    const auto is_it = [&](const fs::path& name) {
        return name.extension() == path.extension() && resolved(name) == resolved(path);
    };
    for (const Job& job : jobs) {
        if (std::ranges::none_of(names_written(job), is_it) &&
            std::ranges::none_of(names_read(job), is_it))
            continue;
        job.location.fail(quote(path.filename().string()) +
                          " is one of this job's files, so it cannot be the report");
    }
}

}  // namespace retrofx::jobs::batch
