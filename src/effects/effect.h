#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "param/spec.h"
#include "scene/builder.h"

namespace retrofx::effects {

// What nearly every source and effect is written with.
using namespace scene;
using graph::Access;
using graph::AlphaMode;
using graph::ImageId;
using graph::Signal;
using graph::Type;

/// What `describe` and the reference say of a source or an effect.
struct Entry {
    std::string name;
    std::string summary;  ///< One sentence.
    std::string details;  ///< What the parameters' help leaves unsaid.
    std::string example;  ///< JSON. A test renders it.
    param::Table params;
};

/// What must be known of a chain's result before anything is drawn.
struct Shape {
    Size size;
    Size grid;
    bool has_true_grid = false;  ///< The source's "grid" gave it.
};

struct EffectSpec {
    Entry entry;
    /// Returns its input if the settings make it do nothing. A result with no audio keeps the
    /// input's.
    std::function<Picture(const Builder&, const Picture& input)> build;
    /// Only for an effect that changes the picture's shape or its grid.
    std::function<Shape(const param::Setting&, Shape)> reshape;
    bool reads_data = false;  ///< Its input's values are not colours.
};

/// What a source adds to the scene.
struct Drawn {
    Drawn(ImageId frames, media::Audio heard = {}) : image(frames), audio(std::move(heard)) {}

    ImageId image;
    media::Audio audio;
};

/// A source that has been looked at, and can now be drawn. Its size, rate and length come first
/// because the render's own default to them.
struct Source {
    Size size;  ///< As shown when nothing sets another.
    Size grid;
    std::optional<Rational> fps;
    std::optional<double> seconds;
    /// The image may have any size. `output` is the one at which it will be shown.
    std::function<Drawn(const Builder&, Size output)> draw;
    bool takes_canvas = false;  ///< It has no size of its own.
    /// Set by footage, which applies its own "trim": the file's seconds that play in one second.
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
