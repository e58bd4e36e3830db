#include "jobs/batch/clashes.h"

#include <fmt/core.h>

#include "base/ending.h"
#include "base/interrupt.h"
#include "base/root.h"
#include "jobs/batch/record.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;

bool is_picture(const fs::path& name) {
    const std::string ending = ending_of(name);
    return ending == ".png" || ending == ".gif" || ending == ".webp";
}

[[noreturn]] void fail_twice(const Writers::Writer& first, const Writers::Writer& second) {
    const std::string what =
        first.name == second.name
            ? quote(second.name)
            : fmt::format("one file, as {} and {}", quote(first.name), quote(second.name));
    const Job& job = *second.job;
    if (job.entry != first.job->entry) {
        job.location.fail(fmt::format("this job and the one at line {} both write {}",
                                      first.job->location.line, what));
    }
    const auto& input = job.request.scene.preset.input;
    const auto& other = first.job->request.scene.preset.input;
    const std::string advice =
        &job == first.job ? ""
        : input == other
            ? "; put each key of the matrix in the name, and see that their values differ"
            : fmt::format("; tell {} from {} by {{input}} or {{folder}}", quote(*other),
                          quote(*input));
    job.location.fail(fmt::format("this writes {} more than once{}", what, advice));
}

}  // namespace

void drop_matches_of_outputs(std::vector<Job>& jobs) {
    const std::vector<Job> all = jobs;
    const Writers writers(all);
    std::erase_if(jobs, [&](const Job& job) {
        if (!job.is_match) return false;
        const fs::path input = *job.request.scene.preset.input;
        if (!writers.fills(input.parent_path())) return false;
        const Writers::Writer* writer = writers.of(input);
        return has_record(input) ||
               (writer != nullptr && std::ranges::any_of(writer->job->request.outputs, has_record));
    });

    std::set<std::size_t> kept;
    for (const Job& job : jobs) kept.insert(job.entry);
    for (const Job& job : all) {
        if (kept.contains(job.entry)) continue;
        job.location.fail(
            "this job's pattern matches only outputs; jobs run in any order, so use two manifests");
    }
}

Writers::Writers(const std::vector<Job>& jobs) {
    for (const Job& job : jobs) {
        stop_if_interrupted();
        if (job.request.report)
            files_.emplace(resolved(*job.request.report), Writer{&job, *job.request.report});
        for (const std::string& written : job.request.outputs) {
            const media::Output output = media::parse_output(written);
            for (const std::string& name : media::names_written(output)) {
                const auto& [real, writer] = *files_.emplace(resolved(name), Writer{&job, name});
                if (is_picture(name)) picture_folders_.emplace(real.parent_path(), &writer);
                if (output.format != media::Format::PngSequence) continue;
                const media::NumberedName frames = *media::NumberedName::parse(name);
                sequences_.emplace(real.parent_path() / frames.before(), Sequence{frames, &writer});
            }
        }
    }
}

const Writers::Writer* Writers::of(const fs::path& file) const {
    const fs::path real = resolved(file);
    return files_.contains(real) ? &files_.find(real)->second : of_frame(real);
}

const Writers::Writer* Writers::of_frame(const fs::path& real, const Writer* besides) const {
    const std::string name = real.filename();
    for (std::size_t number = 0; number < name.size(); ++number) {
        if (name[number] < '0' || name[number] > '9') continue;
        const fs::path start = real.parent_path() / name.substr(0, number);
        for (auto [each, end] = sequences_.equal_range(start); each != end; ++each) {
            const Sequence& sequence = each->second;
            if (sequence.writer != besides && sequence.frames.frame_named(name))
                return sequence.writer;
        }
    }
    return nullptr;
}

bool Writers::fills(const fs::path& folder) const {
    return picture_folders_.contains(resolved(folder));
}

void Writers::refuse_clashes() const {
    for (const auto& [real, writer] : files_) {
        stop_if_interrupted();
        writer.job->location.blame([name = &writer.name] { Root::check(*name, Use::Write); });
        const Writer& first = files_.lower_bound(real)->second;
        if (&first != &writer) fail_twice(first, writer);
        if (const Writer* other = of_frame(real)) fail_twice(*other, writer);
    }
    // "walk%d.png" and "walk1%d.png" both have a "walk10.png".
    for (const auto& [start, sequence] : sequences_) {
        stop_if_interrupted();
        const fs::path first_frame = start.parent_path() / sequence.frames.path_of(0).filename();
        if (const Writer* other = of_frame(first_frame, sequence.writer))
            fail_twice(*other, *sequence.writer);
    }
}

void Writers::refuse_to_read(const Job& reader, const fs::path& input) const {
    const auto folder = picture_folders_.find(resolved(input));
    const Writer* writer = folder != picture_folders_.end() ? folder->second : of(input);
    if (writer == nullptr) return;
    reader.location.fail(
        fmt::format("this job reads {}, where the job at line {} writes; jobs run in any order, so "
                    "give the output another name, or use two manifests",
                    quote(input.string()), writer->job->location.line));
}

}  // namespace retrofx::jobs::batch
