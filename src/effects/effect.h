#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "param/spec.h"
#include "scene/builder.h"
#include "scene/source.h"

namespace retrofx::effects {

// The interface that sources and effects implement, and the names that nearly all of them use.
using namespace scene;
using graph::Access;
using graph::AlphaMode;
using graph::ImageId;
using graph::Signal;
using graph::Type;

class EntryReader;
struct WrittenEntry;

/// The documentation and parameters of a source or an effect, for `describe` and the reference.
struct Entry {
    std::string name;
    std::string summary;  ///< One sentence.
    std::string details;  ///< Anything that the parameters' help does not cover.
    std::string example;  ///< JSON. A test renders it.
    param::Table params;

    /// Validates the JSON in place of the loader. Set only if `params` is not enough, as when a
    /// file must be opened first. See entry_reader.h.
    std::function<param::Setting(EntryReader&, const WrittenEntry&)> read;
    /// A key whose value --set accepts as the effect's name, like "name" in `preset`. May be empty.
    std::string alias_key;
    /// The object in which --set puts unknown keys, like "params" in `shader`. May be empty.
    std::string extra_params_key;
};

/// The geometry of a chain's result, which must be known before anything is drawn.
struct Shape {
    Size size;
    Size grid;
    bool has_true_grid = false;  ///< The source's "grid" key gave or found the grid.
};

struct EffectSpec {
    Entry entry;
    /// Adds the effect to the scene. Returns the input if the settings make it a no-op. A result
    /// with no audio keeps the input's audio.
    std::function<Picture(const Builder&, const Picture& input)> build;
    /// Set only by an effect that changes the picture's size or its grid.
    std::function<Shape(const param::Setting&, Shape)> reshape;
    bool reads_data = false;  ///< Its input's values are not colours.
    /// Set only by an effect that applies a list of other effects to its input, and returns that
    /// list. The effect then changes the shape, and reads data, as those do.
    std::function<const param::Setting&(const param::Setting&)> nested_effects;
    bool is_audio = false;  ///< It changes only the audio.
    /// Set only by an effect that shows its input on a smaller screen, and returns that size. The
    /// effects before it then draw at that size, so that their fine patterns are not resampled.
    std::function<Size(const param::Setting&, const Picture&)> screen_size;
};

/// A source's "filter".
inline Filter filter_of(const param::Setting& source) {
    const std::string& name = source["filter"].text();
    return name == "nearest" ? Filter::Nearest : name == "linear" ? Filter::Linear : Filter::Sharp;
}

struct SourceSpec {
    Entry entry;
    std::function<Source(const param::Setting& settings, const Canvas&, Scene&)> open;
    /// Whether a source that is written with this path and no "type" is of this type. May be unset.
    std::function<bool(const std::filesystem::path&)> claims_path;
    std::string path_key = "path";  ///< The key that holds such a path.
    /// The keys that stay when -i replaces a source of this type with a file that it claims.
    std::vector<std::string> kept_keys;
};

}  // namespace retrofx::effects
