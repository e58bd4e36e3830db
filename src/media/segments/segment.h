#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "media/write/sink.h"

namespace retrofx::media {

/// One thing in which all the parts of a render agree.
struct FingerprintField {
    std::string name;   ///< As a message says it: "seed".
    std::string value;  ///< Short, and the same on every machine.
};

/// Where a part lies in a render whose frame rate is not constant.
struct TimeSpan {
    std::int64_t begin_ms = 0;
    std::int64_t end_ms = 0;
};

/// What a video made with --frames says of itself, so that it can be joined to the others.
struct Segment {
    FrameRange frames;
    FrameIndex whole_count = 0;
    Rational fps;
    std::vector<FingerprintField> fingerprint;  ///< The most telling first.
    std::optional<TimeSpan> span;               ///< Absent if the rate is constant.
};

/// The name of the trait that holds a format's name.
constexpr const char* kFormatField = "format";

/// Whether parts in this format can be joined.
bool can_join(Format format);

/// As open_sink(), for a file that can be joined. It adds the traits of the format to `traits`.
std::unique_ptr<FrameSink> open_segment_sink(const Output& output, const SinkSettings& settings,
                                             std::vector<FingerprintField> fingerprint);

/// The metadata key under which a file holds its Segment.
constexpr const char* kSegmentKey = "retrofx_part";

std::string to_tag(const Segment& part);

/// Throws InputError if `tag` is not one that to_tag() could have made.
Segment from_tag(const std::string& tag);

}  // namespace retrofx::media
