#pragma once

#include <memory>

#include "analysis/analysis.h"
#include "base/frame_view.h"
#include "effects/effect.h"
#include "media/read/probe.h"

namespace retrofx::effects {

/// The keys "crop" and "grid", which pick the pixels of a file that a source shows.
class Framing {
public:
    static param::Table params();

    /// `clip` needs no area. It is analysed only if a key asks for that.
    Framing(const param::Setting& settings, const media::MediaInfo& info, analysis::Clip clip,
            const Canvas& canvas, Scene& scene);

    Size cells() const { return grid_.cells; }

    /// A source with this size, grid and analysis. The caller supplies the rest.
    Source source() const;

    /// The pixel at the centre of each cell.
    FrameView view() const;

private:
    Rect auto_crop(Scene& scene) const;
    void find_grid(Scene& scene);
    void use_grid(const param::Setting& grid, Scene& scene);

    Vec2 stretch_;  ///< The displayed size of a stored pixel.
    std::shared_ptr<analysis::Analysis> analysis_;
    Rect area_;
    analysis::PixelGrid grid_;
    bool has_true_grid_ = false;
};

}  // namespace retrofx::effects
