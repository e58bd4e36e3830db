#pragma once

namespace retrofx::jobs::size_cap {

/// How much a clip moves, in increasing order.
enum class Motion {
    None,
    Cuts,  ///< Changes, but never in two consecutive frames, as in a slide show.
    Continuous,
};

/// Properties of the rendered frames that decide whether a lower rate or quality is visible.
struct Content {
    Motion motion = Motion::Continuous;
    bool is_lossless = false;  ///< Stored exactly at any quality.
};

}  // namespace retrofx::jobs::size_cap
