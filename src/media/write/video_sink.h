#pragma once

#include <memory>
#include <optional>
#include <string>

#include "media/write/video_encoding.h"

namespace retrofx::media {

/// Opens the sink that all video formats share. With a `segment_tag`, the file stores that tag, and
/// its audio is encoded so that it can be joined to the neighbouring segments.
std::unique_ptr<FrameSink> open_video_sink(const Output& output, const SinkSettings& settings,
                                           const std::optional<std::string>& segment_tag = {});

}  // namespace retrofx::media
