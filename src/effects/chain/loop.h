#pragma once

#include "effects/effect.h"
#include "graph/graph.h"
#include "media/audio/audio.h"
#include "param/setting.h"
#include "param/spec.h"

namespace retrofx::effects {

/// The length of a preset that has no "duration", and whose source has no end.
constexpr double kDefaultSeconds = 4;

/// The key "loop". What is periodic closes itself through Clock, and what runs one way is
/// closed here, once the scene is built.
class Loop {
public:
    static param::Spec spec();

    explicit Loop(const param::Setting& setting);

    bool is_on() const { return mode_ != Mode::Off; }
    bool fades() const { return mode_ == Mode::Fade; }
    bool bounces() const { return mode_ == Mode::Bounce; }

    /// Settles the fade's length for a clip of `count` frames. `is_cut_from_it` says that the fade
    /// comes out of those. Returns its seconds.
    double fit_fade(FrameIndex count, Rational fps, bool is_cut_from_it);

    /// Makes a clock that runs once through the clip into the loop's.
    Clock looped(Clock clock) const;

private:
    enum class Mode { Off, Cycles, Fade, Bounce };

    const param::Setting& setting_;
    Mode mode_ = Mode::Fade;
    FrameIndex fade_frames_ = 0;
};

// These take that clock.

/// For a loop that fades or bounces. It copies the picture into `to`, which may be `from`.
graph::ImageId close_picture(const graph::Graph& from, graph::ImageId picture, graph::Graph& to,
                             const Clock& clock);

/// `sources` follows the picture. `music`, the preset's "audio", plays on forwards in a bounce.
media::Audio close_audio(const media::Audio& sources, const media::Audio& music,
                         const Clock& clock);

}  // namespace retrofx::effects
