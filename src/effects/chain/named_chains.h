#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "effects/chain/chain.h"

namespace retrofx::effects {

/// A preset's "chains". Each joins the graph once, however many sources name it, and once more for
/// each trim that gives it another time.
class NamedChains {
public:
    static param::Spec spec();

    NamedChains(const param::Setting& settings, const Canvas& canvas);
    NamedChains(const NamedChains&) = delete;
    NamedChains& operator=(const NamedChains&) = delete;

    /// Before any is drawn. `sharpness` is how much larger than written the preset is drawn.
    void start(const Clock& clock, Seed seed, double sharpness);

    const Chain& open(const param::Setting& name, Scene& scene);
    /// `viewer` is the clock of the source that shows it, and `is_data` is its canvas's.
    Picture draw(const std::string& name, const Clock& viewer, bool is_data, Scene& scene);

    void warn_of_unused(Scene& scene) const;

private:
    struct Named {
        std::optional<Chain> chain;
        /// By the start and the hold of the clock, and by whether it is drawn as data.
        std::map<std::tuple<double, std::optional<FrameIndex>, bool>, Picture> pictures;
    };
    class Visit;

    const param::Setting& settings_;
    Canvas canvas_;
    Clock clock_;
    Seed seed_ = 0;
    double sharpness_ = 1;
    std::map<std::string, Named> named_;
    std::vector<std::string> visiting_;
};

}  // namespace retrofx::effects
