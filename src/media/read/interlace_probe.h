#pragma once

#include <filesystem>

namespace retrofx::media {

/// Whether a video is interlaced at its start, or at any of a few points through it. Only frames
/// tell, since containers are often tagged wrongly and a broadcast changes as it goes.
bool has_interlaced_frames(const std::filesystem::path& path);

}  // namespace retrofx::media
