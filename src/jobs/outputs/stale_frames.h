#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "jobs/outputs/claims.h"

namespace retrofx::jobs {

/// The files that match a sequence's pattern but are numbered after its last frame.
class StaleFrames {
public:
    /// Excludes the render's own inputs and outputs. `whole_count` is the whole clip's frame count.
    /// A segment (--frames) removes nothing, because other machines may be writing to its folder.
    StaleFrames(const media::Output& sequence, FrameIndex whole_count, bool is_segment,
                const Claims& outputs, const std::set<std::filesystem::path>& inputs);

    /// The number of stale frames that retrofx wrote and that are unchanged since.
    std::size_t removable_count() const { return removable_.size(); }

    /// Warns of the other files, which a tool that reads the pattern would mistake for frames.
    std::vector<std::string> warnings() const;

    /// Deletes the removable frames. Returns a warning if one could not be deleted.
    std::vector<std::string> remove() const;

private:
    media::NumberedName name_;
    bool is_segment_;
    std::set<FrameIndex> removable_;
    std::set<FrameIndex> kept_;
};

}  // namespace retrofx::jobs
