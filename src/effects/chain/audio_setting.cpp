#include "effects/chain/audio_setting.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>
#include <string_view>

#include <fmt/core.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"

namespace retrofx::effects {
namespace {

using param::Setting;

constexpr const char* kTrackForms = R"(a number from 1, a list of them, or "all")";

media::AudioTracks probe_audio_at(const Setting& path) {
    return path.location.blame([&] { return media::probe_audio(path.path()); });
}

/// Also accepts text such as "2" or "1,3", which is how the command line gives numbers.
std::set<double> track_numbers(const json::Value& written) {
    json::Array items{written};
    if (written.is_array()) items = written.items();
    if (written.is_text()) {
        items.clear();
        for (const std::string_view item : split(written.text(), ',')) {
            items.emplace_back(std::string(item));
        }
    }
    std::set<double> numbers;
    for (const json::Value& item : items) {
        const double number = item.is_number() ? item.number()
                              : item.is_text() ? parse_number(item.text()).value_or(0)
                                               : 0;
        numbers.insert(number == std::floor(number) ? number : 0);
    }
    if (numbers.empty() || *numbers.begin() < 1) written.fail_expecting("audio_track", kTrackForms);
    return numbers;
}

}  // namespace

param::Spec audio_track_spec() {
    return param::custom(
        "audio_track", kTrackForms, R"({"type": ["integer", "array", "string"]})",
        "The audio tracks to play; several are mixed. The default is the file's default track.");
}

media::AudioTracks read_audio_tracks(const Setting& holder) {
    media::AudioTracks tracks = probe_audio_at(holder["path"]);
    if (!holder["audio_track"].has_value()) return tracks;
    const json::Value& written = holder["audio_track"].custom();
    tracks.used.resize(tracks.titles.size());
    std::iota(tracks.used.begin(), tracks.used.end(), 1);
    if (written.is_text() && lower_case(trim(written.text())) == "all") return tracks;

    const std::set<double> numbers = track_numbers(written);
    if (*numbers.rbegin() > tracks.used.back()) {
        holder["audio_track"].fail(fmt::format("{} has no audio track {}, only {}",
                                               quote(tracks.path.string()), *numbers.rbegin(),
                                               media::list_tracks(tracks, tracks.used)));
    }
    std::erase_if(tracks.used, [&](int number) { return !numbers.contains(number); });
    return tracks;
}

param::Spec audio_spec() {
    const param::Table keys{
        param::path("path", "An audio file, or a video with audio.").required(),
        audio_track_spec(),
        param::number("offset", {0, -limits::kSeconds, limits::kSeconds},
                      "When it starts, in seconds. Below 0, that much of its start is skipped.")
            .timed(),
        param::number("volume", {1, 0, 16}, "A factor: 0.5 is 6 dB quieter.").constant(),
        param::seconds("fade_in", 0, "Seconds of fade-in at its start."),
        param::seconds("fade_out", 0, "Seconds of fade-out at its end, or at the clip's."),
    };
    return param::one_of("audio", {param::object("", keys, ""), param::path("", "")},
                         "Music or other audio, mixed with the sources' own.");
}

media::Audio read_audio(const Setting& audio, const Clock& clock, AudioPlacement placement,
                        std::vector<std::string>& warnings) {
    if (!audio.has_value()) return nullptr;
    const bool is_only_path = audio.kind == param::Kind::Path;
    const auto number = [&](std::string_view key, double fallback) {
        return is_only_path ? fallback : clock.signal(audio[key].animated()).number_at(0);
    };
    const media::AudioTracks tracks =
        is_only_path ? probe_audio_at(audio) : read_audio_tracks(audio);
    const double length = audio.location.blame([&] { return media::audio_seconds(tracks); });

    const double offset = number("offset", 0);
    const double start = clock.start + (offset > 0 ? offset : -placement.lead);
    const double skip = std::max(-offset, 0.0);
    const double file_end = start + length - skip;
    const double end = std::min(file_end, placement.end);
    if (end <= start) {
        warnings.push_back(audio.location.prefix("the offset leaves none of the audio to play"));
        return nullptr;
    }
    const media::Audio track = media::play({.tracks = tracks,
                                            .skip = skip,
                                            .start = start,
                                            .end = file_end,
                                            .volume = number("volume", 1)});
    media::Audio faded_in =
        media::with_gain(track, media::Envelope::fade_in(start, start + number("fade_in", 0)));
    const double fade_out = number("fade_out", 0);
    if (fade_out == 0) return faded_in;
    return media::with_gain(faded_in, media::Envelope::fade_out(end - fade_out, end));
}

}  // namespace retrofx::effects
