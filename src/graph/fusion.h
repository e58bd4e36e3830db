#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "graph/live_graph.h"
#include "graph/plan.h"

namespace retrofx::graph {

/// Decides which images get a texture, and which are computed inside the pass that reads them.
class Fusion {
public:
    /// A coordinate space within one pass. A pass starts in its target's space, and each warped or
    /// placed input adds another.
    using Domain = std::size_t;

    Fusion(const LiveGraph& live, Fusing fusing);

    /// Each stored image, with the domain of the pass that draws it.
    const std::map<ImageId, Domain>& stored() const { return stored_; }

    bool is_computed_in(ImageId image, Domain domain) const {
        return computed_.contains({image, domain});
    }
    bool is_warped(Domain domain) const { return domains_[domain].is_warped; }

    /// The domain in which `reader`, computed in `domain`, reads a Pixel or Warp input.
    Domain domain_of_input(ImageId reader, Domain domain, std::size_t input) const {
        return input_domains_.at({reader, domain, input});
    }

private:
    struct DomainInfo {
        ImageId pass{};
        bool is_warped = false;
    };
    struct Load {
        std::size_t stages = 0;
        std::size_t textures = 0;  ///< An upper bound, since inputs fused later need none.
    };

    void decide(ImageId image, Fusing fusing);
    bool fits_texture_budget(ImageId image, Domain domain) const;
    void compute_in(ImageId image, Domain domain);

    const LiveGraph& live_;
    std::vector<DomainInfo> domains_;
    std::map<ImageId, std::set<Domain>> read_in_;
    std::set<ImageId> needs_texture_;
    std::map<ImageId, Load> loads_;

    std::map<ImageId, Domain> stored_;
    std::set<std::pair<ImageId, Domain>> computed_;
    std::map<std::tuple<ImageId, Domain, std::size_t>, Domain> input_domains_;
};

}  // namespace retrofx::graph
