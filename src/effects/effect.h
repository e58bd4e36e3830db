#pragma once

#include <functional>
#include <optional>
#include <string>

#include "effects/builder.h"
#include "param/spec.h"

namespace retrofx::effects {

// What nearly every source and effect is written with.
using graph::Access;
using graph::Content;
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

struct EffectSpec {
    Entry entry;
    /// Returns its input if the settings make it do nothing.
    std::function<Picture(const Builder&, const Picture& input)> build;
};

/// A source that has been looked at, and can now be drawn. Its size, rate and length come first
/// because the render's own default to them.
struct Source {
    Size size;  ///< As shown when nothing sets another.
    Size grid;
    std::optional<Rational> fps;
    std::optional<double> seconds;
    /// The image may have any size. `output` is the one at which it will be shown.
    std::function<ImageId(const Builder&, Size output)> draw;
};

/// What a chain offers to a source that has no size or rate of its own.
struct Canvas {
    Size size{1280, 720};
    Rational fps{30, 1};
};

struct SourceSpec {
    Entry entry;
    std::function<Source(const param::Setting& settings, const Canvas&, Scene&)> open;
};

}  // namespace retrofx::effects
