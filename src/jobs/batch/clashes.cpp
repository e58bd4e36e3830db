#include "jobs/batch/clashes.h"

#include <fmt/core.h>

#include "base/interrupt.h"
#include "io/root.h"
#include "jobs/batch/record.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_twice(const ManifestJob& first, const ManifestJob& job,
                             const std::string& what) {
    if (job.entry != first.entry) {
        job.location.fail(fmt::format("this job and the one at line {} both write {}",
                                      first.location.line, what));
    }
    const auto& input = job.request.scene.preset.input;
    const auto& other = first.request.scene.preset.input;
    const std::string advice =
        &job == &first ? ""
        : input == other
            ? "; put each key of the matrix in the name, and check that their values differ"
            : fmt::format("; distinguish {} from {} by {{input}} or {{folder}}", quote(*other),
                          quote(*input));
    job.location.fail(fmt::format("this writes {} more than once{}", what, advice));
}

}  // namespace

Writers::Writers(const std::vector<ManifestJob>& jobs) : jobs_(jobs) {
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        stop_if_interrupted();
        const RenderRequest& request = jobs[i].request;
        if (request.report) claims_.add_file(request.path_of(*request.report), Purpose::Report, i);
        for (const media::Output& written : request.outputs) {
            const media::Output output = request.path_of(written);
            claims_.add_output(output, std::nullopt, i);
            records_.add_file(record_path_of(output.name), Purpose::Record, i);
            for (const std::string& name : media::names_written(output)) {
                if (media::has_image_extension(name))
                    image_folders_.emplace(resolved(name).parent_path(), i);
            }
        }
    }
}

bool Writers::reads_earlier_output(const ManifestJob& job) const {
    if (!job.is_match) return false;
    const fs::path input = *job.request.scene.preset.input_path();
    if (!image_folders_.contains(resolved(input.parent_path()))) return false;
    if (has_record(input)) return true;
    const Claims::Claim* claim = claims_.of(input);
    if (claim == nullptr) return false;
    const RenderRequest& writer = jobs_[claim->owner].request;
    return std::ranges::any_of(writer.outputs, [&](const media::Output& output) {
        return has_record(writer.path_of(output.name));
    });
}

std::vector<const ManifestJob*> Writers::drop_matches_of_outputs() {
    std::vector<const ManifestJob*> kept;
    std::set<std::size_t> entries;
    std::vector<bool> is_dropped(jobs_.size());
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
        is_dropped[i] = reads_earlier_output(jobs_[i]);
        if (!is_dropped[i]) entries.insert(kept.emplace_back(&jobs_[i])->entry);
    }
    for (const ManifestJob& job : jobs_) {
        if (entries.contains(job.entry)) continue;
        job.location.fail(
            "this job's pattern matches only outputs; jobs run in any order, so use two manifests");
    }
    for (Claims* claims : {&claims_, &records_}) {
        claims->drop_if(
            [&](const Claims::Claim& claim) -> bool { return is_dropped[claim.owner]; });
    }
    std::erase_if(image_folders_,
                  [&](const auto& each) -> bool { return is_dropped[each.second]; });
    return kept;
}

void Writers::refuse_clashes() const {
    claims_.for_each([&](const Claims::Claim& claim) {
        stop_if_interrupted();
        jobs_[claim.owner].location.blame([&] { Root::check(claim.name, Use::Write); });
    });
    if (const auto clash = claims_.first_clash()) {
        const auto& [first, second] = *clash;
        fail_twice(jobs_[first.owner], jobs_[second.owner], describe_clash(first, second));
    }
    records_.for_each([&](const Claims::Claim& record) {
        stop_if_interrupted();
        if (const Claims::Claim* claim = claims_.of(record.name)) {
            fail_twice(jobs_[record.owner], jobs_[claim->owner], describe_clash(record, *claim));
        }
    });
}

const ManifestJob* Writers::writer_of(const fs::path& file) const {
    const Claims::Claim* claim = claims_.replacing(file);
    if (claim == nullptr) claim = records_.replacing(file);
    return claim != nullptr ? &jobs_[claim->owner] : nullptr;
}

const ManifestJob* Writers::writer_into(const fs::path& sequence) const {
    // The folder may not exist yet, so any image written to it counts.
    const fs::path real = resolved(sequence);
    if (image_folders_.contains(real)) return &jobs_[image_folders_.lower_bound(real)->second];
    if (!media::names_sequence(sequence)) return nullptr;
    const Claims::Claim* claim = claims_.extending(media::SequencePattern(sequence));
    return claim != nullptr ? &jobs_[claim->owner] : nullptr;
}

void Writers::refuse_to_write(const fs::path& own_file) const {
    if (const ManifestJob* writer = writer_of(own_file)) {
        writer->location.fail(fmt::format("this job's {} would replace the manifest or a report",
                                          quote(own_file.filename().string())));
    }
}

void Writers::refuse_to_read(const ManifestJob& reader, const fs::path& input) const {
    const ManifestJob* writer = writer_into(input);
    if (writer == nullptr) writer = writer_of(input);
    if (writer == nullptr) return;
    reader.location.fail(
        fmt::format("this job reads {}, where the job at line {} writes; jobs run in any order, so "
                    "give the output another name, or use two manifests",
                    quote(input.string()), writer->location.line));
}

}  // namespace retrofx::jobs::batch
