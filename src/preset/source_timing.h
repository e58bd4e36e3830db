#pragma once

namespace retrofx::preset {

/// How the clip's time relates to its source's, for advice about --trim.
struct SourceTiming {
    double start = 0;  ///< Where --trim has to start to keep the same first frame.
    double speed = 1;  ///< The seconds of a trim that play in one second.
    bool bounces = false;
};

}  // namespace retrofx::preset
