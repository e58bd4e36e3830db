#pragma once

#include <filesystem>
#include <limits>

namespace retrofx::media {

/// A stretch of a file's sound, placed on the whole render's time line. All times are seconds.
struct SoundClip {
    std::filesystem::path path;
    double skip = 0;   ///< Into the file, from its first picture if it has one.
    double speed = 1;  ///< The pitch is kept.
    double start = 0;  ///< In the render.
    /// In the render. The clip also ends with its file.
    double end = std::numeric_limits<double>::infinity();
    double volume = 1;
    double fade_in = 0;        ///< From `start`.
    double fade_out = 0;       ///< Up to `end`.
    bool is_reversed = false;  ///< It reaches `skip` at `end`, which is finite.
};

/// How long the sound of a file lasts. Throws InputError if it has none.
double sound_seconds(const std::filesystem::path& path);

}  // namespace retrofx::media
