#include "media/audio/tracks.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "media/av/demuxer.h"
#include "media/read/track_info.h"

namespace retrofx::media {
namespace {

std::string title_of(const AVStream& stream) {
    // Matroska calls it "title", and MP4 "name".
    for (const char* key : {"title", "name"}) {
        if (const auto* tag = av_dict_get(stream.metadata, key, nullptr, 0)) return tag->value;
    }
    return "";
}

}  // namespace

AudioTracks probe_audio(const std::filesystem::path& path) {
    const Demuxer demuxer(path);
    AudioTracks tracks{.path = path};
    for (int number = 1; const AVStream* stream = demuxer.audio_track(number); ++number) {
        tracks.titles.push_back(title_of(*stream));
        if (stream == demuxer.audio()) tracks.used = {number};
    }
    if (tracks.used.empty()) refuse(demuxer.file(), "it has no audio");
    return tracks;
}

double audio_seconds(const AudioTracks& tracks) {
    // Each scan needs a new demuxer, since reading one track discards the others' packets.
    Demuxer for_start(tracks.path);
    const double start = start_seconds(for_start);
    double seconds = 0;
    for (const int number : tracks.used) {
        Demuxer demuxer(tracks.path);
        const AVStream* stream = demuxer.audio_track(number);
        if (stream == nullptr) refuse(demuxer.file(), "it changed while it was being read");
        seconds = std::max(seconds, end_seconds(demuxer, stream->index) - start);
    }
    check_length(for_start.file(), seconds);
    return seconds;
}

std::string list_tracks(const AudioTracks& tracks, const std::vector<int>& numbers) {
    std::vector<std::string> names;
    for (const int number : numbers) {
        const std::string& title = tracks.titles.at(number - 1);
        names.push_back(std::to_string(number) + (title.empty() ? "" : ' ' + quote(title)));
    }
    return join(names, ", ");
}

}  // namespace retrofx::media
