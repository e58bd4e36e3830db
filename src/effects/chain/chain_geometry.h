#pragma once

#include <string_view>

#include "effects/effect.h"

namespace retrofx::effects {

/// The sizes that a chain has before it is drawn.
struct ChainShape {
    std::string_view fit;  ///< The source's "fit".
    Shape source;          ///< Before the effects.
    Shape result;          ///< After the effects, which may crop.
    Size size;             ///< The chain's "size", or else the result's.
    Size fitted_size;      ///< The size whose aspect ratio "fit" keeps.
};

/// The sizes with which a chain is drawn. The source is drawn for `source_output`, cropped to
/// `kept_cells`, shown at `shown` and centred in the output.
struct ChainGeometry {
    Size source_output;  ///< The output pixels that the whole source would cover.
    Size kept_cells;     ///< The middle part of the grid that "fit" keeps.
    Size shown;          ///< The output pixels that those cells cover. The rest are bars.
    /// The canvas for the effects' layers. It follows the chain's own size, which command-line
    /// flags never change.
    Size layer_canvas;
    /// Whether "fit" crops after the effects. It does if an effect crops too, because that effect's
    /// coordinates refer to the whole source.
    bool crops_last = false;
};

/// Fits the chain to `target`, and then stretches the result to `output`.
ChainGeometry chain_geometry(const ChainShape& chain, Size target, Size output);

}  // namespace retrofx::effects
