#pragma once

#include "effects/chain/chain_geometry.h"
#include "effects/effect.h"
#include "scene/size_rule.h"

namespace retrofx::effects {

/// A source and its effects. The settings that it is constructed from must outlive it.
class Chain {
public:
    /// A chain's keys, to be added to the parameter table of the object that contains one.
    static param::Table params();

    /// Opens the source.
    Chain(const param::Setting& settings, const Canvas& inherited, Scene& scene);

    /// A chain with no effects.
    static Chain of_source(const param::Setting& source, const Canvas& canvas, Scene& scene);

    const Source& source() const { return source_; }

    /// The chain's "size", or else the source's size after any crop.
    Size size() const { return widened(size_); }

    /// That size before any "aspect" or "compare".
    Size designed_size() const { return designed_size_; }

    /// The result's grid, including any letterbox bars.
    Size grid() const;

    /// Whether the size comes from the canvas, because neither the chain nor its source has one.
    bool takes_canvas() const { return source_.takes_canvas && !has_size_; }

    /// Whether the size is "auto" or a video's own, rather than one that was asked for.
    bool has_default_size() const {
        return has_size_ ? scene::SizeRule::of((*settings_)["size"]).is_auto()
                         : source_.has_default_size;
    }

    /// Returns a copy that reads its source file as data, with no colour profile applied.
    Chain as_data() const;

    /// Describes the chain as a Source. The caller supplies `draw`.
    Source as_source() const {
        Source result{size(), grid(), source_.fps, source_.seconds, {}, takes_canvas()};
        result.has_default_size = has_default_size();
        result.world_scale = source_.world_scale;
        result.has_video_rate = source_.has_video_rate && written("fps") == nullptr;
        return result;
    }

    /// The source is fitted to `target`, and the result is stretched to `output`.
    Picture draw(Scene& scene, const Clock& clock, Seed seed, Size target, Size output) const;

    Picture draw(Scene& scene, const Clock& clock, Seed seed, Size output) const {
        return draw(scene, clock, seed, output, output);
    }

private:
    Chain(const param::Setting* settings, const param::Setting& source, const Canvas& inherited,
          Scene& scene);

    /// A key that only some chains have, or null if it is absent or has no value.
    const param::Setting* written(std::string_view key) const;

    void open_source(const std::optional<Reshaping>& reshaping, Scene& scene);
    void choose_size(const SizeRule& rule, const std::optional<Reshaping>& reshaping);

    std::string compare_mode() const;
    /// Makes room for the input beside the result, if "compare" puts it there.
    Size widened(Size size) const;

    /// Pads the picture to `size`, as the source's "fit" says.
    Picture filled_out(const Builder& source, const Picture& picture, Size size) const;
    /// Applies the effects, and fits their result to `output`.
    Picture finish(const Builder& source, Picture picture, const ChainGeometry& geometry, Seed seed,
                   Size output) const;

    /// The canvas for the source. Unlike the layers' canvas, it has `is_data` if an effect reads
    /// data.
    Canvas for_source(Canvas canvas) const;

    /// The camera for the whole source, before any "region" is cut out.
    Camera camera(const Clock& clock) const;
    /// Adjusts the camera to `view`, the part of the source that is left after cropping.
    Camera after_cutting(Camera camera, const Clock& clock, Size view) const;

    const param::Setting* settings_;  ///< Null for a bare source.
    const param::Setting* source_settings_;
    Canvas canvas_;
    Source source_;
    const param::Setting* region_ = nullptr;  ///< Null unless it crops the camera's view.
    Size camera_view_;
    Shape shape_;      ///< The size and grid after the effects.
    std::string fit_;  ///< The source's "fit", or its default in this chain.
    Size size_;
    Size designed_size_;
    Size fitted_size_;  ///< The size whose aspect ratio "fit" keeps.
    bool has_size_ = false;
    bool has_aspect_ = false;  ///< A preset's "aspect" applies to it.
};

}  // namespace retrofx::effects
