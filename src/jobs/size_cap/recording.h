#pragma once

#include <cstdio>
#include <memory>
#include <vector>

#include "jobs/size_cap/constraints.h"

namespace retrofx::jobs::size_cap {

/// Whether a Recording of the candidate would be small enough. It does not depend on the state of
/// the disk, because the search relies on it and must be repeatable.
bool is_recordable(const Constraints& constraints, const Candidate& candidate);

/// The frames of one render, kept in an unnamed temporary file so that another quality needs no
/// decoding or drawing, and no more memory.
class Recording {
public:
    Recording();

    void add(const media::Frame& frame);

    /// False if the file could not be made or written, as on a full disk.
    bool is_complete() const { return file_ != nullptr; }

    /// Returns the frames in order, from the first one after each rewind(). A frame that repeated
    /// its predecessor's pointer does so again.
    media::Frame next();
    void rewind();

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    std::unique_ptr<std::FILE, Close> file_;
    std::vector<bool> is_repeat_;  ///< For each frame.
    std::size_t position_ = 0;
    media::Frame last_;
};

}  // namespace retrofx::jobs::size_cap
