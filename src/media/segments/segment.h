#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "media/write/sink.h"

namespace retrofx::media {

/// One thing in which all the parts of a render agree.
struct Trait {
    std::string name;   ///< As a message says it: "seed".
    std::string value;  ///< Short, and the same on every machine.
};

/// Where a part lies in a render whose frame rate is not constant.
struct TimeSpan {
    std::int64_t begin_ms = 0;
    std::int64_t end_ms = 0;
};

/// What a video made with --frames says of itself, so that it can be joined to the others.
struct Part {
    FrameRange frames;
    FrameIndex whole_count = 0;
    Rational fps;
    std::vector<Trait> traits;     ///< The most telling first.
    std::optional<TimeSpan> span;  ///< Absent if the rate is constant.
};

/// The name of the trait that holds a format's name.
constexpr const char* kFormatTrait = "format";

/// Whether parts in this format can be joined.
bool can_join(Format format);

/// As open_sink(), for a file that can be joined. It adds the traits of the format to `traits`.
std::unique_ptr<FrameSink> open_part_sink(const Output& output, const SinkSettings& settings,
                                          std::vector<Trait> traits);

/// The metadata key under which a file holds its Part.
constexpr const char* kPartKey = "retrofx_part";

std::string to_tag(const Part& part);

/// Throws InputError if `tag` is not one that to_tag() could have made.
Part from_tag(const std::string& tag);

}  // namespace retrofx::media
