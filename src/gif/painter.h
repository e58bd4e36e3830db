#pragma once

#include <optional>
#include <vector>

#include "gif/color_histogram.h"
#include "gif/dirty_rect.h"
#include "gif/lookahead.h"
#include "gif/patch.h"
#include "gif/search.h"

namespace retrofx::gif {

/// Keeps what a player shows, and brings it close to each frame in turn. Every choice is for the
/// least error plus priced bits, and is made against that screen, so that error never builds up.
class FrameCoder {
public:
    FrameCoder(Size size, bool opaque, double quality);

    /// The patch for the window's first frame; nothing if the screen is good enough as it is.
    /// Unless `to_clear` is empty, the patch holds it, and is cleared away afterwards.
    std::optional<Patch> paint(const Lookahead& window, const Bounds& to_clear);

    /// A patch that paints nothing.
    Patch blank(const Bounds& bounds, bool clear_after);

    /// What the last patch took away, which the next must paint again.
    const Bounds& wiped() const { return wiped_; }

    /// Those of the first patch.
    const std::vector<Pixel>& header_colors() const { return header_colors_; }

private:
    struct Painting {
        std::vector<Pixel> colors;
        Coded coded;
        Bounds bounds;
        double profit = 0;  ///< The error that it removes, less its priced bits.
    };

    DirtyRect dirty_rect_of(const Lookahead& window, const Bounds& bounds, bool is_exact) const;
    Painting exact_painting(const DirtyRect& area, const std::vector<Pixel>& colors) const;
    Painting fitted_painting(const DirtyRect& area) const;
    bool may_reuse_header(const Painting& painting) const;
    double profit_of(const Painting& painting, const DirtyRect& area) const;
    double price_of(const Painting& painting) const;
    Painting cheaper(Painting first, Painting second) const;
    void show(const Patch& patch, const Bytes& indices);

    Bounds whole_;
    double quality_;
    float lambda_ = 0;  ///< For the frame being painted.
    ColorHistogram color_histogram_;
    std::vector<Pixel> header_colors_;
    std::vector<Pixel> screen_;
    Bounds unsettled_;  ///< Worth another look, even where the picture holds still.
    Bounds wiped_;
    std::size_t last_bytes_ = 0;
    bool was_exact_ = true;
};

}  // namespace retrofx::gif
