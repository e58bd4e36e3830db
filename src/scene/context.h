#pragma once

#include <optional>

#include "analysis/analysis.h"
#include "scene/clock.h"
#include "scene/picture.h"
#include "scene/scene.h"

namespace retrofx::scene {

class ChainLibrary;

/// A request that a chain take another shape than it was made for.
struct Reshaping {
    double aspect = 1;  ///< The width over the height.
    Size designed;      ///< The canvas's size without it.

    /// `size` in the new shape. The shorter side keeps its length.
    Size applied_to(Size size) const;
};

/// The defaults that a chain gives to a source with no size or frame rate of its own.
struct Canvas {
    Size size{1280, 720};
    bool is_set = false;  ///< True if a chain gave the size, and false for the default.
    Rational fps{30, 1};
    ChainLibrary* chains = nullptr;
    analysis::AnalysisCache* analyses = nullptr;
    /// The seconds that footage reserves at its start, for a loop's end to fade to.
    double lead_seconds = 0;
    /// The source is a mask, a packed image or a shader's texture, whose values are not colours.
    bool is_data = false;
    /// World pixels per canvas pixel. A layer's canvas follows its parent's "size", but its world
    /// is the one that the parent's camera sees.
    Vec2 world_scale{1, 1};
    /// The grid under a layer. Only the layer's own chain gets it, for percentages in its "size".
    std::optional<Size> below;
    /// Set only for a chain that a preset's "aspect" reaches: its own, and those that its source
    /// shows.
    std::optional<Reshaping> reshaping;
    /// The picture has another shape than its text was written for, so the text must be fitted.
    bool is_reshaped = false;
    /// The share of the designed picture's width and height that reshaping has kept.
    Vec2 kept_share{1, 1};
    /// The corners of the part of a reshaped canvas that is still in the frame once it is placed.
    Vec2 visible_from{0, 0};
    Vec2 visible_until{1, 1};
    /// The chain's "duration", or 0, and the preset's seed. A source that evaluates an expression
    /// before it has a clock needs them.
    double duration = 0;
    Seed seed = 0;

    /// The canvas as it would be without `reshaping`.
    Canvas as_designed() const;

    /// The world pixels that the canvas spans at a zoom of 1.
    Size world() const { return scaled(size, world_scale); }
};

/// Which part of a 2D world a chain shows.
struct Camera {
    Size view;               ///< The world pixels in the picture at a zoom of 1.
    graph::Signal position;  ///< The world point at the picture's centre.
    graph::Signal zoom = 1.0;

    bool is_animated() const { return position.is_animated() || zoom.is_animated(); }

    /// Maps a world point to 0..1 across the picture. Doubles keep a large world exact.
    Vec2 to_uv(Vec2 world, FrameIndex frame) const {
        const Vec2 from_centre = (world - position.point_at(frame)) * zoom.number_at(frame);
        return {0.5 + from_centre.x / view.width, 0.5 + from_centre.y / view.height};
    }
};

/// The state shared by the source and the effects of one chain.
struct Context {
    Scene& scene;
    Clock clock;
    Canvas canvas;
    Camera camera;
    bool has_true_grid = false;  ///< The source's "grid" key gave the game's own resolution.
    /// The chain's output size, while its effects draw at the smaller size of a housing's screen.
    std::optional<Size> whole_output;
};

}  // namespace retrofx::scene
