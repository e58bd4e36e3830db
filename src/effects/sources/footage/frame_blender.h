#pragma once

#include <map>

#include "effects/sources/footage/footage.h"

namespace retrofx::effects {

/// A graph::Footage::Reader that averages the footage over the time that each output frame lasts,
/// or over one frame of the footage if that is longer. Slow motion is then a linear interpolation.
class FrameBlender {
public:
    FrameBlender(ViewReader read, FrameView view, Playback playback, const Clock& clock,
                 bool is_opaque);

    ImagePtr operator()(FrameIndex frame, Size size);

private:
    /// The weight of each frame of the footage, by its number.
    using Weights = std::map<FrameIndex, double>;

    Weights weights_at(FrameIndex frame) const;
    void blend(const Weights& weights);

    ViewReader read_;
    FrameView view_;
    Playback playback_;
    Clock clock_;
    bool is_opaque_;
    Weights weights_;
    std::map<FrameIndex, ImagePtr> frames_;  ///< Kept, so that the reader never has to step back.
    ImagePtr blended_;
    ViewCache smaller_;
};

}  // namespace retrofx::effects
