#include "jobs/batch/collect.h"

#include <algorithm>
#include <cstddef>
#include <deque>
#include <limits>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/interrupt.h"
#include "io/commit.h"
#include "io/input_file.h"
#include "io/input_log.h"
#include "io/pending_file.h"
#include "io/root.h"
#include "jobs/batch/record.h"
#include "jobs/open_inputs.h"
#include "jobs/outputs/checks.h"
#include "jobs/outputs/stale_frames.h"
#include "media/write/pending_frames.h"

namespace retrofx::jobs::batch {
namespace {

namespace fs = std::filesystem;

/// The path of `name` under `folder`. The command line named that folder, so it may be outside the
/// root.
fs::path copy_in(const fs::path& folder, const fs::path& name) {
    fs::path copy = (folder / name).lexically_normal();
    Root::trust(copy.parent_path(), Use::Read);
    return copy;
}

FrameRange frames_of_copy(const fs::path& folder, const std::string& output,
                          const json::Value& recipe) {
    copy_in(folder, record_path_of(output));
    const Inspected found = inspect(copy_in(folder, output), recipe);
    if (!found.record) throw InputError("there is no result to collect: " + found.why_stale);
    return found.record->frames;
}

std::set<fs::path> inputs_of(const ManifestJob& job) {
    const InputLog log;
    open_inputs(job.request.scene);
    return log.paths();
}

/// Copies a job's files between folders, and commits them together.
class Copies {
public:
    Copies(fs::path from, fs::path to) : from_(std::move(from)), to_(std::move(to)) {}

    void add_file(const fs::path& name) {
        // Opening the copy checks the root and the file type.
        const InputFile copy(copy_in(from_, name));
        fs::copy_file(copy.name(), files_.emplace_back(to_ / name).temporary(),
                      fs::copy_options::overwrite_existing);
    }

    void add_output(const media::Output& output, FrameRange frames) {
        const bool is_sequence = output.format->is_sequence();
        if (is_sequence) {
            sequences_.emplace_back(media::NumberedName::parse(to_ / output.name).value(),
                                    frames.begin);
        }
        for (const std::string& name : files_of(output, frames)) {
            stop_if_interrupted();
            if (is_sequence) {
                sequences_.back().add(InputFile((from_ / name).lexically_normal())
                                          .read_all(std::numeric_limits<std::size_t>::max()));
            } else {
                add_file(name);
            }
        }
        add_file(record_path_of(output.name));
    }

    void commit() {
        commit_together([&] {
            std::ranges::for_each(sequences_, &media::PendingFrames::commit);
            std::ranges::for_each(files_, &PendingFile::commit);
        });
    }

private:
    fs::path from_;
    fs::path to_;
    std::deque<PendingFile> files_;
    std::deque<media::PendingFrames> sequences_;
};

}  // namespace

std::vector<std::string> collect_files(const ManifestJob& job, const json::Value& recipe,
                                       const fs::path& folder) {
    const RenderRequest& request = job.request;
    const std::set<fs::path> inputs = inputs_of(job);
    std::vector<std::pair<media::Output, FrameRange>> outputs;
    Claims claims;
    for (const media::Output& output : request.outputs) {
        const FrameRange frames = frames_of_copy(folder, output.name, recipe);
        outputs.emplace_back(output, frames);
        claims.add_output(request.path_of(output), frames);
        claims.add_file(record_path_of(request.path_of(output.name)), Purpose::Record);
    }
    if (request.report) claims.add_file(request.path_of(*request.report), Purpose::Report);
    check_outputs(claims, inputs);

    Copies copies(folder, request.folder());
    for (const auto& [output, frames] : outputs) copies.add_output(output, frames);
    if (request.report) copies.add_file(*request.report);
    copies.commit();

    std::vector<std::string> warnings;
    for (const auto& [output, frames] : outputs) {
        // With "frames", the record does not give the clip's length, so stale frames cannot be
        // identified.
        if (!output.format->is_sequence() || request.frames.frames) continue;
        const StaleFrames stale(request.path_of(output), frames.end, false, claims, inputs);
        for (const std::vector<std::string>& more : {stale.warnings(), stale.remove()}) {
            warnings.insert(warnings.end(), more.begin(), more.end());
        }
    }
    return warnings;
}

}  // namespace retrofx::jobs::batch
