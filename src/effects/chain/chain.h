#pragma once

#include "effects/effect.h"

namespace retrofx::effects {

/// The "type" of a source or an effect that holds another preset.
constexpr std::string_view kIncludeType = "preset";

/// A source and its effects. The settings that it is made from must outlive it.
class Chain {
public:
    /// The keys of a chain, for the table of whatever holds one.
    static param::Table params();

    /// Opens the source.
    Chain(const param::Setting& settings, const Canvas& inherited, Scene& scene);

    /// A chain with no effects.
    static Chain of_source(const param::Setting& source, const Canvas& canvas, Scene& scene);

    const Source& source() const { return source_; }

    /// Its "size", or else its source's after any crop.
    Size size() const { return size_; }

    /// The result's grid, with any bars round it.
    Size grid() const;

    /// Whether neither it nor its source has a size of its own.
    bool takes_canvas() const { return source_.takes_canvas && !has_size_; }

    /// The same chain, except that a file which is its source is read as data.
    Chain as_data() const;

    /// Its facts, for a source that shows it and supplies `draw`.
    Source as_source() const {
        return {size_, grid(), source_.fps, source_.seconds, {}, takes_canvas()};
    }

    /// The source is fitted to `shape`, and the result is stretched to `output`.
    Picture draw(Scene& scene, const Clock& clock, Seed seed, Size shape, Size output) const;

    Picture draw(Scene& scene, const Clock& clock, Seed seed, Size output) const {
        return draw(scene, clock, seed, output, output);
    }

private:
    Chain(const param::Setting* settings, const param::Setting& source, const Canvas& inherited,
          Scene& scene);

    /// What the source is offered. Unlike the layers, it is data if an effect reads it so.
    Canvas for_source(Canvas canvas) const;

    /// Looks at all of the source, before any region is cut from it.
    Camera camera(const Clock& clock) const;
    /// The same world, as the effects see it in the `view` that is left of the source.
    Camera after_cutting(Camera camera, const Clock& clock, Size view) const;

    const param::Setting* settings_;  ///< Null for a bare source.
    const param::Setting* source_settings_;
    Canvas canvas_;
    Source source_;
    const param::Setting* region_ = nullptr;  ///< Null unless it cuts into the camera's view.
    Size camera_view_;
    Shape shape_;  ///< After the effects.
    Size size_;
    bool has_size_ = false;
};

}  // namespace retrofx::effects
