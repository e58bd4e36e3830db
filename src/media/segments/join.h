#pragma once

#include <string>
#include <vector>

#include "media/segments/segment.h"

namespace retrofx::media {

struct SegmentFile {
    std::string name;
    Segment segment;
};

/// Throws InputError if the file is truncated or is not a segment.
SegmentFile read_segment_file(const std::string& name);

/// Concatenates segments without re-encoding the video. They must come from one render, be in the
/// output's format, and cover each frame once, in order. Throws InputError if a segment's contents
/// do not match its metadata.
Written join_segments(const std::vector<SegmentFile>& segments, const Output& output);

}  // namespace retrofx::media
