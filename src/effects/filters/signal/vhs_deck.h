#pragma once

#include <string>
#include <vector>

#include "effects/effect.h"

namespace retrofx::effects {

/// The buttons of a VHS deck: pause, rewind and fast-forward.
class VhsDeck {
public:
    /// The key "controls".
    static param::Spec spec();

    explicit VhsDeck(const Builder& builder);

    /// The tape's speed in each frame: 1 in play, 0 in pause, and below 0 in rewind.
    Signal speed() const;

    /// The picture and its audio at the tape's position, with the deck's label.
    Picture played(const Builder& builder, const Picture& input) const;

private:
    /// A stretch of frames at one speed. It lasts until the next one begins.
    struct Run {
        FrameIndex begin = 0;
        FrameIndex position = 0;  ///< The input's frame that is shown at `begin`.
        int speed = 1;
    };

    FrameIndex forwards(FrameIndex frame) const;
    /// Null before the first button is pressed.
    const Run* run_at(FrameIndex frame) const;
    FrameIndex position_at(FrameIndex frame) const;
    std::vector<FrameRange> frames_showing(FrameRange positions) const;
    std::u32string label_at(FrameIndex frame) const;
    ImageId labelled(const Builder& builder, ImageId image) const;
    media::Audio played_audio(const media::Audio& audio) const;

    Clock clock_;
    std::vector<Run> runs_;
};

}  // namespace retrofx::effects
