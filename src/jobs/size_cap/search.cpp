#include "jobs/size_cap/search.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "jobs/size_cap/bracket.h"
#include "jobs/size_cap/candidates.h"
#include "jobs/size_cap/quality_cost.h"
#include "jobs/size_cap/sampling.h"
#include "jobs/size_cap/size_model.h"

namespace retrofx::jobs::fit {
namespace {

// Shares of the cap.
constexpr double kLeastFill = 0.8;
constexpr double kAim = 0.92;
constexpr double kSoundShare = 0.25;

constexpr int kLeastKbps = 32;
constexpr int kMostSamples = 4;
constexpr int kPatientRenders = 6;  // After these, it aims ever lower.
constexpr int kMostRenders = 12;
/// After these, a file that fits but is too small is enlarged by bracketing, without the model.
constexpr int kRendersBeforeBracketing = 4;
constexpr int kMaxBracketingRenders = 30;

class Search {
public:
    Search(const Brief& brief, const Probes& probes)
        : brief_(brief),
          probes_(probes),
          sizes_(sizes_for(brief)),
          strides_(strides_for(brief)),
          cap_(brief.limits.bytes ? static_cast<double>(*brief.limits.bytes)
                                  : std::numeric_limits<double>::infinity()),
          model_(brief),
          fullest_(fullest()) {}

    Found run() {
        for (std::optional<Choice> choice = fullest_; choice; choice = next()) {
            if (is_worth_sampling(*choice)) {
                const double estimate = probes_.sample(*choice);
                found_.trials.push_back({*choice, Extent::Sample, std::llround(estimate)});
                model_.learn(*choice, Extent::Sample, estimate);
                continue;
            }
            const std::int64_t bytes = probes_.whole(*choice);
            note(*choice, bytes);
            // Two ways of weighing the sound differ a little, which must not swamp a still picture.
            const auto total = static_cast<double>(bytes);
            model_.learn(*choice, Extent::Whole,
                         std::max(total - sound_bytes(choice->sound_kbps), 0.02 * total));
        }
        return found_;
    }

private:
    struct Rated {
        Choice choice;
        double loss = 0;
    };

    void note(const Choice& choice, std::int64_t bytes) {
        found_.trials.push_back({choice, Extent::Whole, bytes});
        const bool fits = static_cast<double>(bytes) <= cap_;
        const bool is_better = fits ? !found_.fits || bytes > found_.bytes || choice == fullest_
                                    : !found_.fits && bytes < found_.bytes;
        if (renders() == 1 || is_better) {
            found_.choice = choice;
            found_.bytes = bytes;
            found_.fits = fits;
        }
    }

    std::optional<Choice> next() {
        if (found_.fits && found_.choice == fullest_) return std::nullopt;
        // Even with the cap well filled: samples can make a clip seem larger than it is.
        if (!was_rendered(fullest_)) {
            const double hope = std::exp(-0.5 * model_.doubt(fullest_, Extent::Whole));
            const double bytes = hope * model_.bytes(fullest_) + sound_bytes(fullest_.sound_kbps);
            if (bytes <= cap_) return fullest_;
        }
        if (found_.fits && static_cast<double>(found_.bytes) >= kLeastFill * cap_) {
            return std::nullopt;
        }
        if (renders() < (found_.fits ? kRendersBeforeBracketing : kMostRenders)) {
            if (const std::optional<Choice> choice = best_guess()) return choice;
        }
        if (found_.fits) {
            if (renders() >= kMaxBracketingRenders) return std::nullopt;
            return next_in_bracket(brief_, sizes_, found_, fullest_, kAim * cap_);
        }
        Choice least{sizes_.back(), useful_strides(sizes_.back()).back(), brief_.asked.quality};
        if (brief_.coder.has_quality()) least.quality = 1;
        if (can_thin_sound()) least.sound_kbps = kLeastKbps;
        if (was_rendered(least)) return std::nullopt;
        return least;
    }

    /// The strides that the limits allow at a size. An animated image stores a still picture once
    /// at any rate, so it has no use for a lower one.
    std::vector<int> useful_strides(Size size) const {
        std::vector<int> strides = strides_;
        std::erase_if(strides, [&](int stride) { return !allows(brief_, size, stride); });
        const bool is_still = !found_.trials.empty() && probes_.is_still();
        if (is_still && !brief_.coder.is_video && !strides.empty()) strides.resize(1);
        return strides;
    }

    /// The best that the limits allow, bytes aside.
    Choice fullest() {
        if (sizes_.front() == brief_.asked.size && strides_.front() == 1 &&
            allows(brief_, brief_.asked.size, 1)) {
            return brief_.asked;
        }
        std::vector<Rated> all;
        for (const Size size : sizes_) {
            for (const int stride : useful_strides(size)) {
                const Choice choice{size, stride, brief_.asked.quality};
                all.push_back({choice, loss_of(brief_, choice)});
            }
        }
        return *best_of(std::move(all));
    }

    std::optional<Choice> best_guess() {
        const double aim = kAim * std::pow(0.9, std::max(renders() - kPatientRenders, 0));
        const std::optional<int> kbps = sound_for(aim);
        const double sound = sound_bytes(kbps);
        std::vector<Rated> all;
        for (const Size size : sizes_) {
            for (const int stride : useful_strides(size)) {
                const Choice choice = with_quality_for({size, stride, 0, kbps}, aim * cap_ - sound);
                const double fill = (model_.bytes(choice) + sound) / cap_;
                if (fill > aim + 0.03 || was_rendered(choice)) continue;
                const double waste = std::max(std::log((aim - 0.07) / fill), 0.0);
                // Each render makes it keener to stay with what it has measured.
                const double risk = model_.doubt(choice, Extent::Whole) *
                                    (0.3 * std::min(samples(), 2) + 1.5 * renders());
                all.push_back({choice, loss_of(brief_, choice) * (1 + 4 * waste + risk / 2)});
            }
        }
        return best_of(std::move(all));
    }

    /// Asks about the look's detail only at sizes that could still win.
    std::optional<Choice> best_of(std::vector<Rated> all) {
        std::ranges::stable_sort(all, {}, &Rated::loss);
        for (const auto& [choice, loss] : all) {
            if (loss > all.front().loss + kLossOfDetail) break;
            if (shows_detail(choice.size)) return choice;
        }
        return all.empty() ? std::nullopt : std::optional(all.front().choice);
    }

    bool shows_detail(Size size) {
        const auto [known, is_new] = detail_.try_emplace({size.width, size.height});
        if (is_new) known->second = probes_.shows_detail(size);
        return known->second;
    }

    /// To a tenth of a point, so that it can be typed.
    Choice with_quality_for(Choice choice, double bytes) const {
        choice.quality = brief_.asked.quality;
        if (!brief_.coder.has_quality()) return choice;
        const double most = brief_.quality_is_fixed ? brief_.asked.quality : 100;
        int fitting = 10;
        for (int too_large = 1001; too_large - fitting > 1;) {
            const int tenths = (fitting + too_large) / 2;
            choice.quality = tenths / 10.0;
            (model_.bytes(choice) <= bytes ? fitting : too_large) = tenths;
        }
        choice.quality = std::min(fitting / 10.0, most);
        return choice;
    }

    /// Sound keeps its share of the file, or more if the picture has no use for the rest.
    std::optional<int> sound_for(double aim) {
        const double room = std::max(kSoundShare * cap_, aim * cap_ - model_.bytes(fullest_));
        if (!can_thin_sound() || sound_bytes(std::nullopt) <= room) return std::nullopt;
        const double kbps = room * 8 / 1000 / brief_.seconds_at(1);
        return std::max(static_cast<int>(kbps / 4) * 4, kLeastKbps);
    }

    bool can_thin_sound() const { return probes_.sound && brief_.coder.has_quality(); }

    double sound_bytes(std::optional<int> kbps) {
        if (!probes_.sound) return 0;
        const auto [known, is_new] = sound_.try_emplace(kbps);
        if (is_new) known->second = static_cast<double>(probes_.sound(kbps));
        return known->second;
    }

    bool is_worth_sampling(const Choice& choice) const {
        if (samples() == kMostSamples || runs_in(brief_.frames_at(choice.stride)).empty()) {
            return false;
        }
        const double doubt = model_.doubt(choice, Extent::Sample);
        if (choice == fullest_) return doubt > 0.1 && model_.bytes(choice) * std::exp(doubt) > cap_;

        // Reading the source and working at the grid's size do not shrink with the picture.
        const double area_share =
            static_cast<double>(choice.size.area()) / static_cast<double>(brief_.asked.size.area());
        const double cost = (0.3 + 0.7 * area_share) / choice.stride;
        return cost > 0.2 && std::min(doubt, model_.doubt(choice, Extent::Whole)) > 0.1;
    }

    bool was_rendered(const Choice& choice) const {
        return std::ranges::any_of(found_.trials, [&](const Trial& trial) {
            return trial.extent == Extent::Whole && trial.choice == choice;
        });
    }

    int renders() const { return found_.count(Extent::Whole); }
    int samples() const { return found_.count(Extent::Sample); }

    const Brief& brief_;
    const Probes& probes_;
    std::vector<Size> sizes_;
    std::vector<int> strides_;
    double cap_;
    SizeModel model_;
    std::map<std::pair<int, int>, bool> detail_;
    std::map<std::optional<int>, double> sound_;
    Found found_;
    Choice fullest_;  // Last, since it is worked out from the rest.
};

}  // namespace

Found search(const Brief& brief, const Probes& probes) {
    return Search(brief, probes).run();
}

}  // namespace retrofx::jobs::fit
