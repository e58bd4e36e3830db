#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "text/terminal/emulator.h"

namespace retrofx::text {

/// A timed terminal event. Scripts and casts are both converted to these, in time order.
struct Event {
    enum class Kind { Output, Checklist, Resize };

    double seconds = 0;
    Kind kind = Kind::Output;
    std::string bytes;
    Size size;  ///< For Resize.
    bool is_keystroke = false;
};

/// Returns the next event, or nullopt at the end.
using EventStream = std::function<std::optional<Event>()>;

/// The colours of the terminal that a cast was recorded in, where the cast states them.
struct RecordedTheme {
    std::optional<Vec4> foreground;
    std::optional<Vec4> background;
    std::vector<Vec4> palette;  ///< Empty, or 16 colours.
};

struct Recording {
    Size size;     ///< The initial size.
    Size largest;  ///< The maximum width and height over all resizes.
    double last_change = 0;
    double seconds = 0;
    std::function<EventStream()> open;
    RecordedTheme theme;
};

/// Plays a recording to any time. It keeps only the current screen, so seeking back replays it.
class Player {
public:
    explicit Player(Recording recording) : recording_(std::move(recording)) { rewind(); }

    const Screen& screen_at(double seconds);

    /// The time of the last event played.
    double last_change() const { return last_change_; }

private:
    void rewind();
    void play(const Event& event);

    Recording recording_;
    EventStream stream_;
    std::optional<Event> next_;
    std::optional<Emulator> output_;
    std::optional<Emulator> checklist_;
    std::optional<Screen> screen_;  ///< Empty when it is out of date.
    double last_change_ = 0;
};

/// The size available to a checklist, leaving a separator line and one row of output.
inline Size checklist_size(Size screen) {
    return {screen.width, std::max(1, screen.height - 2)};
}

}  // namespace retrofx::text
