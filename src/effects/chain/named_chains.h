#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "effects/chain/chain.h"
#include "scene/chain_library.h"

namespace retrofx::effects {

/// A preset's "chains". Each is added to the graph once, however many sources name it, and once
/// more for each trim that changes its timing.
class NamedChains : public ChainLibrary {
public:
    static param::Spec spec();

    NamedChains(const param::Setting& settings, const Canvas& canvas);
    NamedChains(const NamedChains&) = delete;
    NamedChains& operator=(const NamedChains&) = delete;

    /// Must be called before draw(). `render_scale` is the drawn size divided by the preset's own
    /// size.
    void start(const Clock& clock, Seed seed, double render_scale);

    Source open(const param::Setting& name, Scene& scene) override;
    Picture draw(const std::string& name, const Clock& viewer, bool is_data, Scene& scene) override;

    void warn_of_unused(Scene& scene) const;

private:
    struct Named {
        std::optional<Chain> chain;
        /// A cache, keyed by the clock's start, the clock's hold and whether it is drawn as data.
        std::map<std::tuple<double, std::optional<FrameIndex>, bool>, Picture> pictures;
    };
    class Visit;

    const param::Setting& settings_;
    Canvas canvas_;
    Clock clock_;
    Seed seed_ = 0;
    double render_scale_ = 1;
    std::map<std::string, Named> named_;
    std::vector<std::string> visiting_;
};

}  // namespace retrofx::effects
