#pragma once

#include <memory>
#include <optional>
#include <string>

#include "media/write/video_formats.h"

namespace retrofx::media {

/// With a `segment_tag`, the file carries that, and sound that can be joined to its neighbours'.
std::unique_ptr<FrameSink> open_video_sink(const Output& output, const SinkSettings& settings,
                                           const std::optional<std::string>& segment_tag = {});

}  // namespace retrofx::media
