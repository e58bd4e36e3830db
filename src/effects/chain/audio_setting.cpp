#include "effects/chain/audio_setting.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"
#include "effects/chain/loop.h"
#include "effects/ops/audio_control.h"
#include "media/audio/filters/ducker.h"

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

media::Audio read_track(const Setting& audio, const Clock& clock, AudioPlacement placement,
                        std::vector<std::string>& warnings) {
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
    const media::Audio track = media::play(
        {.tracks = tracks,
         .skip = skip,
         .start = start,
         .end = file_end,
         .volume =
             is_only_path ? 1.0 : envelope_of(clock.signal(audio["volume"].animated()), clock)});
    media::Audio faded_in =
        media::with_gain(track, media::Envelope::fade_in(start, start + number("fade_in", 0)));
    const double fade_out = number("fade_out", 0);
    if (fade_out == 0) return faded_in;
    return media::with_gain(faded_in, media::Envelope::fade_out(end - fade_out, end));
}

media::Audio ducked_under(const media::Audio& beside, const media::Audio& track,
                          const Setting& keys, const Clock& clock) {
    const media::Audio key = clock.turn
                                 ? close_audio(beside, nullptr, clock)
                                 : continued_in_loop(beside, clock, media::kDuckMemorySeconds);
    return media::ducked(track, key, {keys["duck"].number(), keys["duck_threshold"].number()});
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
        param::number("volume", {1, 0, 16}, "A factor: 0.5 is 6 dB quieter."),
        param::seconds("fade_in", 0, "Seconds of fade-in at its start."),
        param::seconds("fade_out", 0, "Seconds of fade-out at its end, or at the clip's."),
        param::number("duck", {0, 0, 60},
                      "How many decibels it drops while the sources' own audio is heard.")
            .constant(),
        param::number("duck_threshold", {-36, -80, 0},
                      "The level, in dBFS, above which that audio counts as heard.")
            .constant(),
        param::flag("through_effects", false,
                    "Mixes it in before the `effects`, so that a look's `tape` or `speaker` "
                    "applies to it too."),
    };
    const param::Table forms{param::object("", keys, ""), param::path("", "")};
    param::Spec spec = param::one_of(
        "audio", forms + param::Table{param::list("", param::one_of("", forms, ""), "")},
        "Music or other audio, mixed with the sources' own. A list mixes several tracks.");
    spec.forms = "a path, an object, or a list of them";
    return spec;
}

media::Audio read_audio(const Setting& audio, TrackInsert insert, const media::Audio& beside,
                        const Clock& clock, AudioPlacement placement,
                        std::vector<std::string>& warnings) {
    if (!audio.has_value()) return nullptr;
    std::vector<media::Audio> tracks;
    for (const Setting& each :
         audio.kind == param::Kind::List ? std::span(audio.items()) : std::span(&audio, 1)) {
        const bool has_keys = each.kind == param::Kind::Object;
        const bool is_early = has_keys && each["through_effects"].flag();
        if (is_early != (insert == TrackInsert::BeforeEffects)) continue;
        const media::Audio track = read_track(each, clock, placement, warnings);
        tracks.push_back(has_keys ? ducked_under(beside, track, each, clock) : track);
    }
    return media::mixed(std::move(tracks));
}

}  // namespace retrofx::effects
