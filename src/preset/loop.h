#pragma once

#include "effects/clock.h"
#include "graph/graph.h"
#include "media/audio/audio.h"
#include "param/setting.h"
#include "param/spec.h"

namespace retrofx::preset {

/// The key "loop". What is periodic closes itself through effects::Clock, and what runs one way is
/// closed here, once the scene is built.
class Loop {
public:
    static param::Spec spec();

    explicit Loop(const param::Setting& setting);

    bool is_on() const { return mode_ != Mode::Off; }
    bool fades() const { return mode_ == Mode::Fade; }

    /// Settles the fade's length for a clip of `count` frames. `is_cut_from_it` says that the fade
    /// comes out of those. Returns its seconds.
    double fit_fade(FrameIndex count, Rational fps, bool is_cut_from_it);

    /// Makes a clock that runs once through the clip into the loop's.
    effects::Clock looped(effects::Clock clock) const;

private:
    enum class Mode { Off, Cycles, Fade, Bounce };

    const param::Setting& setting_;
    Mode mode_ = Mode::Fade;
    FrameIndex fade_frames_ = 0;
};

// These take that clock, and close the loop if it fades or bounces.

/// Returns the picture's place in the graph, which is a new one.
graph::ImageId close_picture(graph::Graph& graph, graph::ImageId picture,
                             const effects::Clock& clock);

/// `sources` follows the picture. `music`, the preset's "audio", plays on forwards in a bounce.
media::Audio close_audio(const media::Audio& sources, const media::Audio& music,
                         const effects::Clock& clock);

}  // namespace retrofx::preset
