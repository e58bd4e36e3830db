#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "media/write/formats.h"

namespace retrofx::media {

/// A setting or input that all segments of one render must share.
struct FingerprintField {
    std::string name;   ///< As messages write it: "seed".
    std::string value;  ///< Short, and the same on every machine.
};

/// A segment's position in a render with a variable frame rate.
struct TimeSpan {
    std::int64_t begin_ms = 0;
    std::int64_t end_ms = 0;
};

/// The metadata of a video rendered with --frames, which lets it be joined to the other segments.
/// The manual and messages call a segment a "part".
struct Segment {
    FrameRange frames;
    FrameIndex whole_count = 0;
    Rational fps;
    std::vector<FingerprintField> fingerprint;  ///< The most informative field comes first.
    std::optional<TimeSpan> span;               ///< Absent if the rate is constant.
};

/// The fingerprint field that holds Format::name.
constexpr const char* kFormatField = "format";

/// Like open_sink(), for a segment. It adds the format and encoder settings to `fingerprint`.
std::unique_ptr<FrameSink> open_segment_sink(const Output& output, const SinkSettings& settings,
                                             std::vector<FingerprintField> fingerprint);

/// The metadata key under which a file holds its Segment.
constexpr const char* kSegmentKey = "retrofx_part";

std::string to_tag(const Segment& segment);

/// Throws InputError if `tag` is not one that to_tag() could have made.
Segment from_tag(const std::string& tag);

}  // namespace retrofx::media
