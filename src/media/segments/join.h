#pragma once

#include <string>
#include <vector>

#include "media/segments/segment.h"

namespace retrofx::media {

struct SegmentFile {
    std::string name;
    Segment part;
};

/// Throws InputError if the file is cut short, or is not a part.
SegmentFile read_segment_file(const std::string& name);

/// Copies the parts' video into one file. They are of one render and of the output's format, and
/// hold each frame once, in order. Throws InputError for one that lacks what it says it holds.
Written join_segments(const std::vector<SegmentFile>& parts, const Output& output);

}  // namespace retrofx::media
