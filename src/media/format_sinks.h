#pragma once

// What open_sink() chooses between.

#include "media/sink.h"

namespace retrofx::media {

std::unique_ptr<FrameSink> open_mp4_sink(const std::string& name, const SinkSettings& settings);
std::unique_ptr<FrameSink> open_gif_sink(const std::string& name, const SinkSettings& settings);
std::unique_ptr<FrameSink> open_png_sink(const std::string& name, const SinkSettings& settings);
std::unique_ptr<FrameSink> open_png_sequence_sink(const std::string& name,
                                                  const SinkSettings& settings);
std::unique_ptr<FrameSink> open_y4m_sink(const std::string& name, const SinkSettings& settings);

/// Throws the WorkError for an output that cannot be written.
[[noreturn]] void fail_to_write(const std::filesystem::path& path, std::string_view why);

}  // namespace retrofx::media
