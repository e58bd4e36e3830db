#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "text/terminal/emulator.h"

namespace retrofx::text {

/// Scripts and casts both come down to these, in order of time.
struct Event {
    enum class Kind { Output, Checklist, Resize };

    double seconds = 0;
    Kind kind = Kind::Output;
    std::string bytes;
    Size size;  ///< For Resize.
};

/// Gives each event once, and then nothing.
using EventStream = std::function<std::optional<Event>()>;

/// The colours of the terminal that a cast was recorded in, as far as it names them.
struct RecordedTheme {
    std::optional<Vec4> foreground;
    std::optional<Vec4> background;
    std::vector<Vec4> palette;  ///< None, or 16.
};

struct Recording {
    Size size;     ///< At the start.
    Size largest;  ///< Holds every size that it takes.
    double last_change = 0;
    double seconds = 0;
    std::function<EventStream()> open;
    RecordedTheme theme;
};

/// Shows a recording at any time. It keeps only the screen, so going back starts it again.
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

/// The room for a checklist, which leaves a rule and one row of output.
inline Size checklist_size(Size screen) {
    return {screen.width, std::max(1, screen.height - 2)};
}

}  // namespace retrofx::text
