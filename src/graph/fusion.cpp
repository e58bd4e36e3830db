#include "graph/fusion.h"

#include <algorithm>

namespace retrofx::graph {
namespace {

constexpr std::size_t kMaxTextures = 16;     // OpenGL 3.3's guaranteed minimum.
constexpr std::size_t kMaxStages = 24;       // Compile time grows faster than shader length.
constexpr std::size_t kMaxWarpedCopies = 3;  // The picture, and the samples for two glows.

}  // namespace

Fusion::Fusion(const LiveGraph& live, Fusing fusing)
    : live_(live), needs_texture_(live.results.begin(), live.results.end()) {
    for (const auto& [image, node] : live.nodes) {
        if (node.history() != nullptr) needs_texture_.insert(node.history()->source);
    }
    // Visit in reverse order, so that all of an image's readers are decided before it.
    std::for_each(live.nodes.rbegin(), live.nodes.rend(),
                  [&](const auto& each) { decide(each.first, fusing); });
}

void Fusion::decide(ImageId image, Fusing fusing) {
    const LiveGraph::Live& node = live_[image];
    std::vector<Domain> straight;
    std::vector<Domain> warped;
    for (const Domain domain : read_in_[image]) {
        (is_warped(domain) ? warped : straight).push_back(domain);
    }

    const bool can_fuse = fusing == Fusing::On && node.stage() != nullptr;
    bool is_stored = !can_fuse || needs_texture_.contains(image) || straight.size() > 1;

    // Under a warp, a stage is recomputed even if it is also stored. Resampling would blur its
    // detail and turn fine lines into moire.
    const auto is_placed = [&](const Input& input) { return live_.is_placed(image, input); };
    const bool can_warp = can_fuse && !node.stage()->texelwise &&
                          std::none_of(node.inputs.begin(), node.inputs.end(), is_placed) &&
                          warped.size() <= kMaxWarpedCopies;
    for (const Domain domain : warped) {
        if (can_warp && fits_texture_budget(image, domain)) {
            compute_in(image, domain);
        } else {
            is_stored = true;
        }
    }

    if (!is_stored && !straight.empty()) {
        const bool would_be_redrawn =
            !node.is_animated && live_[domains_[straight[0]].pass].is_animated;
        is_stored = would_be_redrawn || !fits_texture_budget(image, straight[0]);
        if (!is_stored) compute_in(image, straight[0]);
    }

    if (is_stored) {
        stored_[image] = domains_.size();
        domains_.push_back({.pass = image});
        loads_[image].textures = 1;
        compute_in(image, stored_[image]);
    }
}

bool Fusion::fits_texture_budget(ImageId image, Domain domain) const {
    const Load& load = loads_.at(domains_[domain].pass);
    return load.stages < kMaxStages &&
           load.textures + live_[image].inputs.size() - 1 <= kMaxTextures;
}

void Fusion::compute_in(ImageId image, Domain domain) {
    const std::vector<Input>& inputs = live_[image].inputs;
    const DomainInfo info = domains_[domain];
    computed_.insert({image, domain});
    Load& load = loads_[info.pass];
    load = {load.stages + 1, load.textures + inputs.size() - 1};

    for (std::size_t i = 0; i < inputs.size(); ++i) {
        // If fused, a small image placed on a large one would be computed for every large pixel.
        const bool is_small =
            live_.is_placed(image, inputs[i]) &&
            2 * live_[inputs[i].image].node->size.area() < live_[image].node->size.area();
        if (is_small) needs_texture_.insert(inputs[i].image);
        if (inputs[i].access == Access::Texture) {
            needs_texture_.insert(inputs[i].image);
            continue;
        }
        Domain read = domain;
        if (inputs[i].access == Access::Warp || live_.is_placed(image, inputs[i])) {
            read = domains_.size();
            domains_.push_back({info.pass, inputs[i].access == Access::Warp});
        }
        input_domains_[{image, domain, i}] = read;
        read_in_[inputs[i].image].insert(read);
    }
}

}  // namespace retrofx::graph
