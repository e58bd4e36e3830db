#pragma once

#include <optional>

#include "analysis/analysis.h"
#include "scene/clock.h"
#include "scene/picture.h"
#include "scene/scene.h"

namespace retrofx::scene {

class ChainLibrary;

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
};

}  // namespace retrofx::scene
