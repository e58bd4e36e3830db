#include "effects/chain/named_chains.h"

#include <algorithm>
#include <cstdint>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/limits.h"

namespace retrofx::effects {
namespace {

std::uint64_t count_settings(const param::Setting& setting) {
    std::uint64_t count = 1;
    if (const auto* children = std::get_if<param::Setting::Children>(&setting.data)) {
        for (const param::Setting& child : *children) count += count_settings(child);
    }
    return count;
}

}  // namespace

/// A scope guard that detects cycles and excessive depth among named chains.
class NamedChains::Visit {
public:
    Visit(NamedChains& chains, const param::Setting& chain) : visiting_(chains.visiting_) {
        if (std::ranges::count(visiting_, chain.name) > 0) {
            chain.fail(fmt::format("the chain {} reads itself", quote(chain.name)));
        }
        if (std::ssize(visiting_) >= limits::kIncludeDepth) {
            chain.fail(
                fmt::format("chains read each other more than {} deep", limits::kIncludeDepth));
        }
        visiting_.push_back(chain.name);
    }
    ~Visit() { visiting_.pop_back(); }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

private:
    std::vector<std::string>& visiting_;
};

param::Spec NamedChains::spec() {
    return param::map("chains", param::object("", Chain::params(), ""),
                      "Named chains for the source `chain`. Each is drawn once a frame, on the "
                      "preset's time.");
}

NamedChains::NamedChains(const param::Setting& settings, const Canvas& canvas)
    : settings_(settings), canvas_(canvas) {
    canvas_.chains = this;
}

void NamedChains::start(const Clock& clock, Seed seed, double render_scale) {
    clock_ = clock;
    seed_ = seed;
    render_scale_ = render_scale;
}

Source NamedChains::open(const param::Setting& name, Scene& scene) {
    const param::Setting* settings = settings_.find(name.text());
    if (settings == nullptr) {
        std::vector<std::string> names;
        for (const param::Setting& each : settings_.items()) names.push_back(each.name);
        name.fail(fmt::format(R"(the preset's "chains" has no {}{})", quote(name.text()),
                              suggest(name.text(), names)));
    }

    const Visit visit(*this, *settings);
    Named& named = named_[name.text()];
    if (!named.chain) named.chain = Chain(*settings, canvas_, scene);
    return named.chain->as_source();
}

Picture NamedChains::draw(const std::string& name, const Clock& viewer, bool is_data,
                          Scene& scene) {
    const Visit visit(*this, settings_[name]);
    Named& named = named_.at(name);
    // Other source types rarely have a colour profile, so they are not drawn again as data.
    const std::string& type = settings_[name]["source"].type;
    is_data = is_data && (type == "image" || type == "sequence");
    const std::tuple timing(viewer.preset_start, viewer.hold, is_data);
    if (const auto found = named.pictures.find(timing); found != named.pictures.end()) {
        return found->second;
    }
    if (!named.pictures.empty()) Budget::spend(Cost::Settings, count_settings(settings_[name]));

    Clock clock = clock_;
    clock.start = clock.preset_start = viewer.preset_start;
    clock.hold = viewer.hold;
    clock.frames.begin = std::max(clock.frames.begin, first_frame_from(clock.start, clock.fps));
    const Size size = named.chain->size();
    if (clock.start != clock_.start) {
        clock.duration = std::max(clock.duration, viewer.start + viewer.duration - clock.start);
    }
    const Size sharp = scaled(size, {render_scale_, render_scale_});
    const Chain chain = is_data ? named.chain->as_data() : *named.chain;
    return named.pictures[timing] = chain.draw(scene, clock, hash_text(seed_, name), size,
                                               limits::allows(sharp) ? sharp : size);
}

void NamedChains::warn_of_unused(Scene& scene) const {
    for (const param::Setting& chain : settings_.items()) {
        // `is_given` is false for a chain that was used by a source which a flag has replaced.
        if (named_.contains(chain.name) || !chain.is_given) continue;
        scene.warnings.push_back(
            chain.location.prefix("nothing shows the chain " + quote(chain.name)));
    }
}

}  // namespace retrofx::effects
