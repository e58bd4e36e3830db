#pragma once

#include <vector>

#include "effects/effect.h"
#include "media/audio/audio.h"
#include "param/setting.h"
#include "scene/scene.h"

namespace retrofx::effects {

/// One period of a loop that fades or bounces, on its own clock that starts at frame 0.
struct ClosedLoop {
    Clock clock;
    graph::ImageId picture{};
    media::Audio audio;
    std::vector<ShownFootage> footage;
};

/// Repeats `loop` for as long as the `viewer` clock shows it.
class Repeat {
public:
    /// Errors are reported at `setting`.
    Repeat(ClosedLoop loop, const Clock& viewer, const param::Setting& setting);

    /// Adds the picture and its footage to the scene that the loop was drawn in.
    graph::ImageId draw(Scene& scene) const;

    media::Audio audio() const;

private:
    double seconds(FrameIndex frame) const { return seconds_at(frame, viewer_.fps); }
    void place(ShownFootage footage, FrameIndex repeat_start, Scene& scene) const;

    ClosedLoop loop_;
    Clock viewer_;
    FrameIndex first_;    ///< The viewer's frame at which the loop first starts, even if hidden.
    FrameRange playing_;  ///< The viewer's frames, up to where a trim holds or a bounce turns.
    std::vector<FrameIndex> repeat_starts_;  ///< The repetitions that overlap `playing_`.
};

}  // namespace retrofx::effects
