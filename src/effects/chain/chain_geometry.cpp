#include "effects/chain/chain_geometry.h"

#include "base/limits.h"
#include "scene/fit.h"

namespace retrofx::effects {

ChainGeometry chain_geometry(const ChainShape& chain, Size target, Size output) {
    const Shape& source = chain.source;
    const Shape& result = chain.result;
    const bool is_cropped = result.size != source.size;
    const auto fit_to = [&](Size size) {
        return fit_source(chain.fit, chain.fitted_size, is_cropped ? result.grid : source.grid,
                          size);
    };
    // The size of the whole source, given that the part left after cropping effects has `size`.
    const auto uncropped = [&](Size size) {
        const Size whole = scaled(size, ratio(source.size, result.size));
        return is_cropped && !limits::allows(whole) ? source.size : whole;
    };

    const Fit fit = fit_to(target);
    const Vec2 stretch = ratio(output, target);
    const Size effects_grid = is_cropped ? source.grid : fit.cells;
    return {
        .source_output = uncropped(scaled(fit.whole, stretch)),
        .kept_cells = fit.cells,
        .shown = scaled(fit.shown, stretch),
        .layer_canvas =
            scaled(uncropped(fit_to(chain.size).whole), ratio(effects_grid, source.grid)),
        .crops_last = is_cropped,
    };
}

}  // namespace retrofx::effects
