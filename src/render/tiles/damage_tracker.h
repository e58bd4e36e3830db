#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gl/context.h"
#include "gl/program.h"
#include "graph/plan.h"
#include "render/tiles/footprint.h"
#include "render/tiles/texture_diff.h"
#include "render/tiles/tile_set.h"

namespace retrofx::render {

/// Finds the tiles of one pass that read something which has changed since it last ran. The rest
/// would come out exactly as they are.
class DamageTracker {
public:
    struct Input {
        const gl::Texture* texture = nullptr;
        TextureDiff* watch = nullptr;
    };

    /// Tracing takes a compilation and a pass. It waits until it would have spared that pass and
    /// `patience_px` more pixels.
    DamageTracker(const gl::Context& context, const graph::Pass& step, Size target,
                  double patience_px)
        : context_(context),
          step_(step),
          target_(target),
          patience_px_(patience_px),
          sources_(step.textures.size()) {}

    /// Must be called before every run. Nothing means the whole pass.
    std::optional<TileSet> pick(std::span<const Input> inputs, const std::vector<float>& values);

private:
    struct Source {
        std::int64_t writes_seen = 0;
        std::int64_t new_writes = 0;
        const ChangeMap* change = nullptr;
        std::shared_ptr<const gl::Program> tracer;
        Footprint footprint;  ///< Empty unless it holds for the pass as it is now.
    };

    bool is_invalidated(const gl::Program& tracer, bool has_new_values) const;
    bool find_changes(std::span<const Input> inputs);
    bool find_footprints(std::span<const Input> inputs);
    TileSet touched_tiles() const;

    const gl::Context& context_;
    const graph::Pass& step_;
    Size target_;
    double patience_px_;
    std::vector<Source> sources_;
    std::vector<float> values_;
    bool has_run_ = false;
    double missed_px_ = 0;
    bool has_given_up_ = false;
};

}  // namespace retrofx::render
