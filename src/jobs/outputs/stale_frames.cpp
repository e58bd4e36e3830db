#include "jobs/outputs/stale_frames.h"

#include <optional>

#include <fmt/core.h>

#include "base/error.h"
#include "base/interrupt.h"

namespace retrofx::jobs {

namespace fs = std::filesystem;

StaleFrames::StaleFrames(const media::Output& sequence, FrameIndex whole_count, bool is_segment,
                         const Claims& outputs, const std::set<fs::path>& inputs)
    : name_(media::NumberedName::parse(sequence.name).value()), is_segment_(is_segment) {
    std::set<std::optional<FileId>> input_ids;
    for (const fs::path& input : inputs) input_ids.insert(id_of(input));
    input_ids.erase(std::nullopt);

    name_.for_each_existing([&](FrameIndex frame) {
        stop_if_interrupted();
        if (frame < whole_count) return;
        const fs::path file = name_.path_of(frame);
        if (input_ids.contains(id_of(file)) || outputs.of(file) != nullptr) return;
        std::error_code missing;
        const bool is_removable =
            !is_segment && !is_symlink(file, missing) && sequence.format->is_own_frame(file, frame);
        (is_removable ? removable_ : kept_).insert(frame);
    });
}

std::vector<std::string> StaleFrames::warnings() const {
    if (kept_.empty()) return {};
    const auto shown = [&](FrameIndex frame) { return quote(name_.path_of(frame).string()); };
    const std::string files = kept_.size() == 1
                                  ? shown(*kept_.begin()) + " is"
                                  : fmt::format("{} files, {} to {}, are", kept_.size(),
                                                shown(*kept_.begin()), shown(*kept_.rbegin()));
    return {fmt::format("{} numbered after the last frame, and kept: {}", files,
                        is_segment_ ? "--frames removes nothing"
                                    : "retrofx removes only unchanged frames that it wrote")};
}

std::vector<std::string> StaleFrames::remove() const {
    std::vector<std::string> warnings;
    for (const FrameIndex frame : removable_) {
        std::error_code error;
        fs::remove(name_.path_of(frame), error);
        if (!error || !warnings.empty()) continue;
        warnings.push_back(fmt::format("cannot remove the stale frame {}: {}",
                                       quote(name_.path_of(frame).string()), error.message()));
    }
    return warnings;
}

}  // namespace retrofx::jobs
