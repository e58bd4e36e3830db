#include "effects/sources/text/terminal_audio.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "effects/ops/audio_control.h"
#include "text/terminal/unicode.h"

namespace retrofx::effects {
namespace {

struct TerminalSound {
    media::Sound sound;
    double length;
    double min_gap;  ///< Any faster, and the sounds would merge into a buzz.
};

std::optional<TerminalSound> sound_of(const text::Event& event) {
    if (event.is_keystroke) return TerminalSound{media::Sound::KeyClick, 0.05, 0.02};
    std::optional<TerminalSound> sound;
    for (const text::Token& token : text::tokens_of(event.bytes)) {
        if (token.bytes == "\a") return TerminalSound{media::Sound::Bell, 0.15, 0.2};
        if (token.width > 0 && token.bytes != " ") sound = {media::Sound::Blip, 0.03, 0.045};
    }
    return sound;
}

}  // namespace

media::Audio terminal_audio(const text::Recording& recording, double speed,
                            const Builder& builder) {
    const Clock& clock = builder.clock();
    const double end = seconds_at(clock.hold.value_or(clock.frames.end), clock.fps);
    std::vector<media::Cue> cues;
    std::map<media::Sound, double> last_played;
    const text::EventStream stream = recording.open();
    while (const std::optional<text::Event> event = stream()) {
        const double start = clock.start + event->seconds / speed;
        if (start > end) break;
        const std::optional<TerminalSound> heard = sound_of(*event);
        if (!heard) continue;
        const auto [last, is_first] = last_played.try_emplace(heard->sound, start);
        if (!is_first && start - last->second < heard->min_gap) continue;
        last->second = start;
        cues.push_back({heard->sound, start, heard->length, hash(builder.seed(), cues.size())});
    }
    return media::synthesised(std::move(cues), envelope_of(builder.signal("volume"), clock));
}

}  // namespace retrofx::effects
