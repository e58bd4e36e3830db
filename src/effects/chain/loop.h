#pragma once

#include "effects/effect.h"
#include "graph/graph.h"
#include "media/audio/audio.h"
#include "param/setting.h"
#include "param/spec.h"

namespace retrofx::effects {

/// The length of a preset that has no "duration", and whose source has no end.
constexpr double kDefaultSeconds = 4;

/// The key "loop". Periodic signals become seamless through Clock. Everything else is faded or
/// bounced here, after the scene is built.
class Loop {
public:
    static param::Spec spec();

    explicit Loop(const param::Setting& setting);

    bool is_on() const { return mode_ != Mode::Off; }
    bool fades() const { return mode_ == Mode::Fade; }
    bool bounces() const { return mode_ == Mode::Bounce; }

    /// Chooses the fade's length for a clip of `count` frames, and returns it in seconds.
    /// `is_cut_from_it` means that the fade's frames are taken out of those frames.
    double fit_fade(FrameIndex count, Rational fps, bool is_cut_from_it);

    /// Converts a clock that plays the clip once into the loop's clock.
    Clock looped(Clock clock) const;

private:
    enum class Mode { Off, Cycles, Fade, Bounce };

    const param::Setting& setting_;
    Mode mode_ = Mode::Fade;
    FrameIndex fade_frames_ = 0;
};

// These functions take the clock that Loop::looped() returns.

/// Applies a loop's fade or bounce. Copies the picture into `to`, which may be the same as `from`.
graph::ImageId close_picture(const graph::Graph& from, graph::ImageId picture, graph::Graph& to,
                             const Clock& clock);

/// `sources` is looped like the picture. `music`, the preset's "audio", is not reversed in a
/// bounce.
media::Audio close_audio(const media::Audio& sources, const media::Audio& music,
                         const Clock& clock);

}  // namespace retrofx::effects
