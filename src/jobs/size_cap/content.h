#pragma once

namespace retrofx::jobs::size_cap {

/// In rising order.
enum class Motion {
    None,
    Cuts,  ///< The picture changes, but never in two frames running, as in a slide show.
    Continuous,
};

/// What the frames of a render hold, which decides whether a lower rate or quality can be seen.
struct Content {
    Motion motion = Motion::Continuous;
    bool is_lossless = false;  ///< Stored exactly at any quality.
};

}  // namespace retrofx::jobs::size_cap
