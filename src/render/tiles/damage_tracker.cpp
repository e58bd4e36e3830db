#include "render/tiles/damage_tracker.h"

#include <algorithm>
#include <utility>

#include "graph/assemble.h"

namespace retrofx::render {
namespace {

/// Above this fraction of the tiles, redrawing the whole pass is as fast.
constexpr double kMaxDamagedShare = 0.85;

}  // namespace

std::string fragment_of(const graph::Pass& pass, gl::Packing packing) {
    return packing == gl::Packing::Blocks ? graph::packed_fragment(pass) : pass.fragment;
}

std::optional<TileSet> DamageTracker::pick(std::span<const Input> inputs,
                                           const std::vector<float>& values) {
    const bool has_new_values = !std::exchange(has_run_, true) || values_ != values;
    values_ = values;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        sources_[i].new_writes = inputs[i].diff->writes() - sources_[i].writes_seen;
        sources_[i].writes_seen = inputs[i].diff->writes();
    }
    for (Source& source : sources_) {
        if (source.tracer && is_invalidated(*source.tracer, has_new_values))
            source.footprint.clear();
    }
    if (has_new_values || has_given_up_ || !find_changes(inputs) || !find_footprints(inputs)) {
        return std::nullopt;
    }

    TileSet tiles = touched_tiles();
    if (tiles.share() > kMaxDamagedShare) return std::nullopt;
    return tiles;
}

/// Whether a traced footprint may be out of date. The compiler removes every input that the read
/// positions do not depend on, so the tracer's active uniforms show which changes matter. This
/// works for users' effects too.
bool DamageTracker::is_invalidated(const gl::Program& tracer, bool has_new_values) const {
    for (std::size_t i = 0; i < sources_.size(); ++i) {
        if (sources_[i].new_writes > 0 && tracer.reads_texture(i)) return true;
    }
    return has_new_values && tracer.reads_values();
}

/// Returns whether every input's change is known. All are queried regardless, so that they can be
/// compared next time.
bool DamageTracker::find_changes(std::span<const Input> inputs) {
    bool knows_all = true;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        Source& source = sources_[i];
        source.change = nullptr;
        if (source.new_writes == 0) continue;
        source.change = inputs[i].diff->last_change(*inputs[i].texture);
        knows_all &= source.change != nullptr && source.new_writes == 1;
    }
    return knows_all;
}

/// Traces missing footprints if worthwhile. Returns whether every changed input has one.
bool DamageTracker::find_footprints(std::span<const Input> inputs) {
    const auto is_untraced = [](const Source& each) {
        return each.change && each.footprint.empty();
    };
    if (std::ranges::none_of(sources_, is_untraced)) return true;

    double changed_share = 0;
    for (const Source& source : sources_) {
        if (source.change != nullptr)
            changed_share = std::max(changed_share, source.change->share());
    }
    const auto area = static_cast<double>(target_.area());
    missed_px_ += (1 - changed_share) * area;
    if (missed_px_ < area + patience_px_) return false;
    missed_px_ = 0;

    std::vector<const gl::Texture*> textures(inputs.size());
    std::ranges::transform(inputs, textures.begin(), &Input::texture);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        Source& source = sources_[i];
        if (!is_untraced(source)) continue;
        source.tracer = context_.program(pass_.vertex,
                                         graph::tracing_fragment(fragment_of(pass_, packing_), i,
                                                                 cell_px_of(textures[i]->size())));
        has_given_up_ = is_invalidated(*source.tracer, false);
        if (has_given_up_) return false;
        source.tracer->use(textures, values_);
        source.footprint = trace_footprint(target_, packing_);
    }
    return true;
}

TileSet DamageTracker::touched_tiles() const {
    TileSet tiles = TileSet::none_of(target_);
    for (const Source& source : sources_) {
        if (source.change == nullptr) continue;
        for (std::size_t tile = 0; tile < source.footprint.size(); ++tile) {
            if (source.change->touches(source.footprint[tile])) tiles.add(tile);
        }
    }
    return tiles;
}

}  // namespace retrofx::render
