#pragma once

#include <optional>
#include <vector>

#include "gif/dirty_rect.h"
#include "gif/exact_colors.h"
#include "gif/lookahead.h"
#include "gif/patch.h"
#include "gif/search.h"

namespace retrofx::gif {

/// Codes each frame as a patch over a model of the decoder's screen, so errors never accumulate.
/// Every choice is by rate-distortion optimisation: it minimises error + lambda * bits.
class FrameCoder {
public:
    FrameCoder(Size size, bool opaque, double quality);

    /// Codes the window's first frame. Returns nullopt if the screen is already close enough. If
    /// `to_clear` is not empty, the patch covers it and is disposed to background.
    std::optional<Patch> paint(const Lookahead& window, const Bounds& to_clear);

    /// A fully transparent patch.
    Patch blank(const Bounds& bounds, bool clear_after);

    /// The area that the last patch's disposal erased, which the next must repaint.
    const Bounds& wiped() const { return wiped_; }

    /// The global colour table, which is the first patch's palette.
    const std::vector<Pixel>& header_colors() const { return header_colors_; }

private:
    struct Painting {
        std::vector<Pixel> colors;
        Coded coded;
        Bounds bounds;
        double profit = 0;  ///< The error removed, minus lambda * bits.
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
    float lambda_ = 0;  ///< For the current frame.
    ExactColorTracker color_tracker_;
    std::vector<Pixel> header_colors_;
    std::vector<Pixel> screen_;
    Bounds unsettled_;  ///< The last lossy patch, which may be refined even if nothing changes.
    Bounds wiped_;
    std::size_t last_bytes_ = 0;
    bool was_exact_ = true;
};

}  // namespace retrofx::gif
