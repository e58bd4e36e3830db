#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace retrofx::media {

/// A file's audio tracks, and which of them are played.
struct AudioTracks {
    std::filesystem::path path;
    std::vector<std::string> titles;  ///< One for each track; empty where it has no title.
    /// Track numbers from 1, as in recorders and players. If empty, the default track is played.
    std::vector<int> used;

    bool operator==(const AudioTracks&) const = default;
};

/// Lists a file's tracks and selects the default one. Throws InputError if the file has no audio.
AudioTracks probe_audio(const std::filesystem::path& path);

/// The duration of the longest used track.
double audio_seconds(const AudioTracks& tracks);

/// Lists the tracks for a message: `1 "Game", 2 "Mic", 3`.
std::string list_tracks(const AudioTracks& tracks, const std::vector<int>& numbers);

}  // namespace retrofx::media
