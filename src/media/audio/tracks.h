#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace retrofx::media {

/// A file's audio tracks, and those of them that are heard.
struct AudioTracks {
    std::filesystem::path path;
    std::vector<std::string> titles;  ///< One for each track; empty where it has no title.
    /// Numbered from 1, as recorders and players do. If empty, the default track is heard.
    std::vector<int> used;

    bool operator==(const AudioTracks&) const = default;
};

/// `used` is the track that a player would pick. Throws InputError if the file has no audio.
AudioTracks probe_audio(const std::filesystem::path& path);

/// How long the longest of the used tracks lasts.
double audio_seconds(const AudioTracks& tracks);

/// Lists the tracks for a message: `1 "Game", 2 "Mic", 3`.
std::string list_tracks(const AudioTracks& tracks, const std::vector<int>& numbers);

}  // namespace retrofx::media
