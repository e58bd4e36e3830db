#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "param/setting.h"
#include "scene/context.h"
#include "scene/picture.h"

namespace retrofx::scene {

/// The interface through which one source or effect reads its settings and adds itself to the
/// scene.
class Builder {
public:
    Builder(Context context, const param::Table& table, const param::Setting& settings, Seed seed)
        : context_(std::move(context)), table_(table), settings_(settings), seed_(seed) {}

    /// The same source or effect in another context.
    Builder in(const Context& context) const { return {context, table_, settings_, seed_}; }

    const Context& context() const { return context_; }
    Scene& scene() const { return context_.scene; }
    graph::Graph& graph() const { return scene().graph; }
    const Clock& clock() const { return context_.clock; }
    const Canvas& canvas() const { return context_.canvas; }
    const Camera& camera() const { return context_.camera; }
    bool has_true_grid() const { return context_.has_true_grid; }
    const param::Setting& settings() const { return settings_; }
    const param::Setting& operator[](std::string_view key) const { return settings_[key]; }

    /// This effect's own seed, so that adding another effect does not change its random values.
    Seed seed() const { return seed_; }

    /// A seed for lib/random.glsl, which changes `per_second` times a second.
    graph::Signal shader_seed(const graph::Signal& per_second = 0.0) const;

    graph::Signal signal(const param::Setting& setting) const {
        return clock().signal(setting.animated());
    }
    graph::Signal signal(std::string_view key) const { return signal(settings_[key]); }

    /// For a parameter whose default depends on the picture.
    graph::Signal signal_or(std::string_view key, const graph::Signal& fallback) const {
        return settings_[key].has_value() ? signal(key) : fallback;
    }

    /// The value, in seconds, of a parameter that its table marks as timed.
    double time(const param::Setting& setting) const { return signal(setting).number_at(0); }

    Size size_of(const Picture& picture) const { return graph()[picture.image].size; }
    graph::AlphaMode alpha_mode_of(const Picture& picture) const {
        return graph()[picture.image].alpha_mode;
    }

    /// Shrinks the picture only if it is larger than the output. This is the cheapest size to work
    /// at.
    Picture at_most_output(const Picture& picture) const;
    /// Resamples to the output's size, for detail finer than a grid pixel.
    Picture at_output(const Picture& picture) const;
    /// Resamples to the grid's size, for work on whole grid pixels.
    Picture at_grid(const Picture& picture) const;

    /// Adds a stage whose Params also hold the table's numbers, points, colours, flags and choices,
    /// unless the stage has a uniform of that name. A member of an object is `p.object_member`,
    /// and a choice is compared as in `p.blend == kBlendAdd`.
    graph::ImageId add(Size size, graph::AlphaMode alpha_mode, graph::Stage stage,
                       PixelFormat format = PixelFormat::Rgba8) const;

    /// Adds a typical stage, which reads the picture as "input", keeps its size and alpha mode, and
    /// gets the grid's size as `p.grid`.
    Picture apply(const Picture& picture, graph::Access access, graph::Stage stage) const;

    void warn(const std::string& message) const;

    /// States an automatic choice, which `setting` asked for. In a built-in look, `var` holds that
    /// setting.
    void state(const param::Setting& setting, const std::string& var, json::Value value,
               const std::string& message) const;

    /// Warns if a grid pixel covers fewer than `min_scale` output rows, and suggests the smallest
    /// sufficient --size. `detail` names what is lost. `exact_scale` is a lower scale that also
    /// works, because the pattern then falls on whole rows; 0 if there is none.
    void warn_if_too_small(const Picture& picture, double min_scale, const std::string& detail,
                           double exact_scale = 0) const;

private:
    Context context_;
    const param::Table& table_;
    const param::Setting& settings_;
    Seed seed_;
};

/// Opaque if the colour's alpha is always 1.
graph::AlphaMode alpha_mode_of_color(const graph::Signal& color);

}  // namespace retrofx::scene
