#pragma once

#include <vector>

#include "effects/effect.h"
#include "media/audio/audio.h"
#include "param/setting.h"
#include "scene/scene.h"

namespace retrofx::effects {

/// One lap of a loop that fades or bounces, on a clock of its own that starts at frame 0.
struct ClosedLoop {
    Clock clock;
    graph::ImageId picture{};
    media::Audio audio;
    std::vector<ShownFootage> footage;
};

/// Plays `loop` lap after lap for as long as `viewer` shows it.
class Repeat {
public:
    /// Errors name `setting`.
    Repeat(ClosedLoop loop, const Clock& viewer, const param::Setting& setting);

    /// Adds the picture and its footage to the scene that the loop was drawn in.
    graph::ImageId draw(Scene& scene) const;

    media::Audio audio() const;

private:
    double seconds(FrameIndex frame) const { return seconds_at(frame, viewer_.fps); }
    void place(ShownFootage footage, FrameIndex lap_start, Scene& scene) const;

    ClosedLoop loop_;
    Clock viewer_;
    FrameIndex first_;     ///< The viewer's frame at which the first lap starts, shown or not.
    FrameRange animated_;  ///< The viewer's frames, up to where a trim holds or a bounce turns.
    std::vector<FrameIndex> lap_starts_;  ///< Of the laps that `animated_` touches.
};

}  // namespace retrofx::effects
