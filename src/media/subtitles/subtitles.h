#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace retrofx::media {

/// One cue, shown from `start` up to `end`, in seconds.
struct Subtitle {
    double start = 0;
    double end = 0;
    std::string text;  ///< UTF-8, without markup.
};

/// Reads an SRT or WebVTT file. The cues are in order of their starts, and there is at least one.
/// Throws an InputError that names the file and the line.
std::vector<Subtitle> read_subtitles(const std::filesystem::path& path);

}  // namespace retrofx::media
