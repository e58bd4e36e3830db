#include "effects/sources/text/text_wording.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "text/characters.h"
#include "text/timecode.h"

namespace retrofx::effects {
namespace {

using graph::Signal;
using param::Setting;
using text::characters_of;

constexpr std::size_t kMaxCharacters = 20'000;
constexpr double kSlack = 1e-6;

std::function<std::u32string(FrameIndex)> read_text(const Builder& builder) {
    const Setting& timecode = builder["timecode"];
    for (const Setting* each : {&builder["text"], &timecode["format"]}) {
        if (characters_of(each->text()).size() <= kMaxCharacters) continue;
        each->fail(fmt::format("this text is past the limit of {} characters", kMaxCharacters));
    }
    const std::u32string fixed = characters_of(builder["text"].text());
    if (!timecode.is_given) return [fixed](FrameIndex) { return std::u32string(fixed); };

    const Setting& format = timecode["format"];
    const Setting& start = timecode["start"];
    const double offset =
        start.location.blame([&] { return text::parse_time_of_day(start.text()); });
    auto text_at = [fixed, offset, format = format.text(),
                    clock = builder.clock()](FrameIndex frame) {
        const double seconds = offset + clock.seconds_at(frame);
        return fixed + characters_of(text::format_timecode(format, seconds, clock.fps));
    };
    format.location.blame([&] { return text_at(0); });
    return text_at;
}

/// The number of characters shown after each keystroke, starting with zero keystrokes. A keystroke
/// types one grapheme, such as an accented letter or a flag. Invisible characters take no
/// keystroke.
std::vector<std::size_t> keystrokes_of(std::u32string_view text) {
    std::vector<std::size_t> ends{0};
    for (const std::u32string_view grapheme : text::graphemes_of(text)) {
        if (!std::ranges::all_of(grapheme, text::is_ignorable)) ends.push_back(ends.back());
        ends.back() += grapheme.size();
    }
    return ends;
}

}  // namespace

param::Table wording_params() {
    const param::Table timecode{
        param::text("format", "%H:%M:%S:%f",
                    "`%H` is hours, `%M` minutes, `%S` seconds and `%f` frames; `%I` and `%p` are "
                    "a 12-hour clock's hours and AM or PM. `%-I` has no leading zero."),
        param::text("start", "00:00:00",
                    "The clock's starting value, as a time of day or a number of seconds."),
    };
    const param::Table typewriter{
        param::number("rate", {15, 0, 10'000}, "The typing speed, in characters per second."),
        param::seconds("delay", 0, "The delay before the first character, in seconds."),
        param::number("share", {std::nullopt, 0, 1},
                      "The fraction of the text that is shown. It replaces `rate` and `delay`."),
        param::choice("cursor", {"none", "block", "underline"},
                      "The shape of the cursor, which marks the next character's position."),
        param::number("blink", {2, 0, 60},
                      "The cursor's blinks per second, while nothing is typed."),
    };
    return {
        param::text("text", "", "The text to draw. `\\n` starts a new line."),
        param::object("timecode", timecode, "A running clock after the text; `{}` turns it on."),
        param::object("typewriter", typewriter, "Types the text out; `{}` turns it on."),
    };
}

std::function<Wording(FrameIndex)> read_wording(const Builder& builder) {
    const Setting& typewriter = builder["typewriter"];
    const bool has_share = typewriter["share"].has_value();
    for (const char* key : {"rate", "delay"}) {
        if (!has_share || !typewriter[key].is_given) continue;
        typewriter[key].fail(quote(key) + R"( cannot be used with a "share")");
    }
    const Clock& clock = builder.clock();
    const bool has_rate = typewriter.is_given && !has_share;
    const Signal share = has_share ? builder.signal(typewriter["share"]) : 1.0;
    Clock typing = clock.from(builder.time(typewriter["delay"]));
    typing.loop_seconds.reset();  // Typing never repeats, so a loop must not adjust its rate.
    const Signal typed = typing.cycles(builder.signal(typewriter["rate"]));
    const Signal blinks = clock.cycles(builder.signal(typewriter["blink"]));
    const bool has_cursor = typewriter["cursor"].text() != "none";

    return [=, text_at = read_text(builder), first = clock.frames.begin,
            is_typed = typewriter.is_given](FrameIndex frame) {
        Wording wording{text_at(frame)};
        wording.revealed = wording.text.size();
        if (!is_typed) return wording;
        const std::vector<std::size_t> keystrokes = keystrokes_of(wording.text);
        const auto length = static_cast<double>(keystrokes.size() - 1);
        const auto progress = [&](FrameIndex at) {
            const double count = has_rate ? typed.number_at(at) : share.number_at(at) * length;
            return std::clamp(count + kSlack, 0.0, length);
        };
        const bool is_typing = progress(frame) != progress(std::max(frame - 1, first));
        const bool is_lit = std::fmod(blinks.number_at(frame) + kSlack, 1) < 0.5;
        wording.revealed = keystrokes[static_cast<std::size_t>(progress(frame))];
        wording.has_cursor = has_cursor && (is_typing || is_lit);
        return wording;
    };
}

}  // namespace retrofx::effects
