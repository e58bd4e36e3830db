#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gl/context.h"
#include "gl/program.h"
#include "graph/plan.h"
#include "render/tiles/footprint.h"
#include "render/tiles/texture_diff.h"
#include "render/tiles/tile_set.h"

namespace retrofx::render {

/// The variant of a pass's fragment shader that draws into a texture with this packing.
std::string fragment_of(const graph::Pass& pass, gl::Packing packing);

/// Finds the tiles of a pass whose inputs have changed since it last ran. The other tiles need no
/// redraw.
class DamageTracker {
public:
    struct Input {
        const gl::Texture* texture = nullptr;
        TextureDiff* diff = nullptr;
    };

    /// Tracing costs a shader compilation and a pass, so it is deferred until it would have saved
    /// that pass's pixels plus `patience_px`.
    DamageTracker(const gl::Context& context, const graph::Pass& pass, Size target,
                  gl::Packing packing, double patience_px)
        : context_(context),
          pass_(pass),
          target_(target),
          packing_(packing),
          patience_px_(patience_px),
          sources_(pass.textures.size()) {}

    /// Call before every run. Returns the tiles to redraw, or nullopt to redraw everything.
    std::optional<TileSet> pick(std::span<const Input> inputs, const std::vector<float>& values);

private:
    struct Source {
        std::int64_t writes_seen = 0;
        std::int64_t new_writes = 0;
        const ChangeMap* change = nullptr;
        std::shared_ptr<const gl::Program> tracer;
        Footprint footprint;  ///< Empty if not traced, or out of date.
    };

    bool is_invalidated(const gl::Program& tracer, bool has_new_values) const;
    bool find_changes(std::span<const Input> inputs);
    bool find_footprints(std::span<const Input> inputs);
    TileSet touched_tiles() const;

    const gl::Context& context_;
    const graph::Pass& pass_;
    Size target_;
    gl::Packing packing_;
    double patience_px_;
    std::vector<Source> sources_;
    std::vector<float> values_;
    bool has_run_ = false;
    double missed_px_ = 0;
    bool has_given_up_ = false;
};

}  // namespace retrofx::render
