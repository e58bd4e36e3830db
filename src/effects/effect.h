#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "param/spec.h"
#include "scene/builder.h"

namespace retrofx::effects {

// The interface that sources and effects implement, and the names that nearly all of them use.
using namespace scene;
using graph::Access;
using graph::AlphaMode;
using graph::ImageId;
using graph::Signal;
using graph::Type;

/// The documentation and parameters of a source or an effect, for `describe` and the reference.
struct Entry {
    std::string name;
    std::string summary;  ///< One sentence.
    std::string details;  ///< Anything that the parameters' help does not cover.
    std::string example;  ///< JSON. A test renders it.
    param::Table params;
};

/// The geometry of a chain's result, which must be known before anything is drawn.
struct Shape {
    Size size;
    Size grid;
    bool has_true_grid = false;  ///< The grid was set by the source's "grid" key.
};

struct EffectSpec {
    Entry entry;
    /// Adds the effect to the scene. Returns the input if the settings make it a no-op. A result
    /// with no audio keeps the input's audio.
    std::function<Picture(const Builder&, const Picture& input)> build;
    /// Set only by an effect that changes the picture's size or its grid.
    std::function<Shape(const param::Setting&, Shape)> reshape;
    bool reads_data = false;  ///< Its input's values are not colours.
};

/// The image and audio that a source adds to the scene.
struct Drawn {
    Drawn(ImageId frames, media::Audio its_audio = {})
        : image(frames), audio(std::move(its_audio)) {}

    ImageId image;
    media::Audio audio;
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
    std::optional<double> footage_speed;

    static Source on_canvas(const Canvas& canvas, decltype(draw) draw = {}) {
        return {canvas.size, canvas.size, {}, {}, std::move(draw), true};
    }
};

/// A source's "filter".
inline Filter filter_of(const param::Setting& source) {
    const std::string& name = source["filter"].text();
    return name == "nearest" ? Filter::Nearest : name == "linear" ? Filter::Linear : Filter::Sharp;
}

struct SourceSpec {
    Entry entry;
    std::function<Source(const param::Setting& settings, const Canvas&, Scene&)> open;
};

}  // namespace retrofx::effects
