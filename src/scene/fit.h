#pragma once

#include <string_view>

#include "base/geometry.h"

namespace retrofx::scene {

/// The result of fitting a source into a target size.
struct Fit {
    Size whole;  ///< The size at which all of the source would be shown.
    Size cells;  ///< The middle part of the grid that is kept.
    Size shown;  ///< The size of that part, which is centred.
};

/// `how` is one of the source's "fit" choices.
Fit fit_source(std::string_view how, Size natural, Size grid, Size target);

/// The offset that centres `inner` in `outer`.
inline Offset centred(Size inner, Size outer) {
    return {(outer.width - inner.width) / 2, (outer.height - inner.height) / 2};
}

}  // namespace retrofx::scene
