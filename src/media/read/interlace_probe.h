#pragma once

#include <filesystem>

namespace retrofx::media {

/// Whether a video is interlaced at its start or at any of a few sample points. It checks frames,
/// since containers are often tagged wrongly and a broadcast can switch midway.
bool has_interlaced_frames(const std::filesystem::path& path);

}  // namespace retrofx::media
