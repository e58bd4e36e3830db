#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "media/time_map.h"
#include "scene/builder.h"

namespace retrofx::scene {

/// The image and audio that a source adds to the scene.
struct Drawn {
    Drawn(graph::ImageId frames, media::Audio its_audio = {}, FootageFacts its_footage = {})
        : image(frames), audio(std::move(its_audio)), footage(std::move(its_footage)) {}

    graph::ImageId image;
    media::Audio audio;
    FootageFacts footage;  ///< Set by a source that shows other sources.
};

/// A source that has been probed and can now be drawn. Its size, frame rate and length are needed
/// before drawing, because they are the render's defaults.
struct Source {
    Size size;  ///< The natural display size.
    Size grid;
    std::optional<Rational> fps;
    std::optional<double> seconds;
    /// Adds the source to the scene. The image may have any size, and will be shown at `output`.
    std::function<Drawn(const Builder&, Size output)> draw;
    bool takes_canvas = false;  ///< The source has no size of its own.
    /// The playback speed. Set only by footage, which applies "trim" itself.
    std::optional<media::TimeMap> footage_speed;
    bool has_true_grid = false;  ///< `grid` is the game's own resolution, given or found.
    std::shared_ptr<analysis::Analysis> analysis;  ///< Set only by footage.
    /// Whether `size` is "auto" or a video's own, rather than one that was asked for.
    bool has_default_size = false;
    bool has_video_rate = false;  ///< `fps` is that of a video or a captured sequence.
    Vec2 world_scale{1, 1};       ///< World pixels per grid pixel, at a zoom of 1.
    Vec2 world_corner;  ///< The world point at the top left, unless the camera has a position.

    static Source on_canvas(const Canvas& canvas, decltype(draw) draw = {}) {
        return {.size = canvas.size,
                .grid = canvas.size,
                .draw = std::move(draw),
                .takes_canvas = true,
                .world_scale = canvas.world_scale};
    }
};

}  // namespace retrofx::scene
