#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "jobs/outputs/claims.h"

namespace retrofx::jobs {

/// The files that fit a sequence's pattern, and are numbered after its last frame.
class StaleFrames {
public:
    /// Leaves out the render's own inputs and outputs. `whole_count` is the length of the whole
    /// clip. A part removes nothing, since other machines may be writing to its folder.
    StaleFrames(const media::Output& sequence, FrameIndex whole_count, bool is_part,
                const Claims& outputs, const std::set<std::filesystem::path>& inputs);

    /// How many retrofx wrote as those frames, and nobody has changed since.
    std::size_t removable_count() const { return removable_.size(); }

    /// Names the others, which a tool that reads the pattern would take for frames.
    std::vector<std::string> warnings() const;

    /// Returns a warning if one could not be removed.
    std::vector<std::string> remove() const;

private:
    media::NumberedName name_;
    bool is_part_;
    std::set<FrameIndex> removable_;
    std::set<FrameIndex> kept_;
};

}  // namespace retrofx::jobs
