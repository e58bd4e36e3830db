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

namespace retrofx::jobs::size_cap {
namespace {

// Shares of the cap.
constexpr double kMinFill = 0.8;
constexpr double kAim = 0.92;
constexpr double kAudioShare = 0.25;

constexpr int kMinKbps = 32;
constexpr int kMaxSamples = 4;
constexpr int kPatientRenders = 6;  // After these, it aims ever lower.
constexpr int kMaxRenders = 12;
/// After these, a file that fits but is too small is enlarged by bracketing, without the model.
constexpr int kRendersBeforeBracketing = 4;
constexpr int kMaxBracketingRenders = 30;

class Search {
public:
    Search(const Constraints& constraints, const Probes& probes)
        : constraints_(constraints),
          probes_(probes),
          sizes_(sizes_for(constraints)),
          strides_(strides_for(constraints)),
          cap_(constraints.limits.bytes ? static_cast<double>(*constraints.limits.bytes)
                                        : std::numeric_limits<double>::infinity()),
          model_(constraints),
          fullest_(fullest()) {}

    SearchResult run() {
        for (std::optional<Candidate> candidate = fullest_; candidate; candidate = next()) {
            if (is_worth_sampling(*candidate)) {
                const double estimate = probes_.sample(*candidate);
                found_.trials.push_back({*candidate, Extent::Sample, std::llround(estimate)});
                model_.learn(*candidate, Extent::Sample, estimate);
                continue;
            }
            const std::int64_t bytes = probes_.whole(*candidate);
            note(*candidate, bytes);
            // Two ways of weighing the sound differ a little, which must not swamp a still picture.
            const auto total = static_cast<double>(bytes);
            model_.learn(*candidate, Extent::Whole,
                         std::max(total - audio_bytes(candidate->audio_kbps), 0.02 * total));
        }
        return found_;
    }

private:
    struct Rated {
        Candidate candidate;
        double loss = 0;
    };

    void note(const Candidate& candidate, std::int64_t bytes) {
        found_.trials.push_back({candidate, Extent::Whole, bytes});
        const bool fits = static_cast<double>(bytes) <= cap_;
        const bool is_better = fits ? !found_.fits || bytes > found_.bytes || candidate == fullest_
                                    : !found_.fits && bytes < found_.bytes;
        if (renders() == 1 || is_better) {
            found_.candidate = candidate;
            found_.bytes = bytes;
            found_.fits = fits;
        }
    }

    std::optional<Candidate> next() {
        if (found_.fits && found_.candidate == fullest_) return std::nullopt;
        // Even with the cap well filled: samples can make a clip seem larger than it is.
        if (!was_rendered(fullest_)) {
            const double hope = std::exp(-0.5 * model_.stddev(fullest_, Extent::Whole));
            const double bytes = hope * model_.bytes(fullest_) + audio_bytes(fullest_.audio_kbps);
            if (bytes <= cap_) return fullest_;
        }
        if (found_.fits && static_cast<double>(found_.bytes) >= kMinFill * cap_) {
            return std::nullopt;
        }
        if (renders() < (found_.fits ? kRendersBeforeBracketing : kMaxRenders)) {
            if (const std::optional<Candidate> candidate = best_guess()) return candidate;
        }
        if (found_.fits) {
            if (renders() >= kMaxBracketingRenders) return std::nullopt;
            return next_in_bracket(constraints_, sizes_, found_, fullest_, kAim * cap_);
        }
        Candidate min{sizes_.back(), useful_strides(sizes_.back()).back(),
                      constraints_.asked.quality};
        if (constraints_.codec_model.has_quality()) min.quality = 1;
        if (can_thin_audio()) min.audio_kbps = kMinKbps;
        if (was_rendered(min)) return std::nullopt;
        return min;
    }

    /// The strides that the limits allow at a size. An animated image stores a still picture once
    /// at any rate, so it has no use for a lower one.
    std::vector<int> useful_strides(Size size) const {
        std::vector<int> strides = strides_;
        std::erase_if(strides, [&](int stride) { return !allows(constraints_, size, stride); });
        const bool is_still = !found_.trials.empty() && probes_.is_still();
        if (is_still && !constraints_.codec_model.is_video && !strides.empty()) strides.resize(1);
        return strides;
    }

    /// The best that the limits allow, bytes aside.
    Candidate fullest() {
        if (sizes_.front() == constraints_.asked.size && strides_.front() == 1 &&
            allows(constraints_, constraints_.asked.size, 1)) {
            return constraints_.asked;
        }
        std::vector<Rated> all;
        for (const Size size : sizes_) {
            for (const int stride : useful_strides(size)) {
                const Candidate candidate{size, stride, constraints_.asked.quality};
                all.push_back({candidate, loss_of(constraints_, candidate)});
            }
        }
        return *best_of(std::move(all));
    }

    std::optional<Candidate> best_guess() {
        const double aim = kAim * std::pow(0.9, std::max(renders() - kPatientRenders, 0));
        const std::optional<int> kbps = audio_for(aim);
        const double audio = audio_bytes(kbps);
        std::vector<Rated> all;
        for (const Size size : sizes_) {
            for (const int stride : useful_strides(size)) {
                const Candidate candidate =
                    with_quality_for({size, stride, 0, kbps}, aim * cap_ - audio);
                const double fill = (model_.bytes(candidate) + audio) / cap_;
                if (fill > aim + 0.03 || was_rendered(candidate)) continue;
                const double waste = std::max(std::log((aim - 0.07) / fill), 0.0);
                // Each render makes it keener to stay with what it has measured.
                const double risk = model_.stddev(candidate, Extent::Whole) *
                                    (0.3 * std::min(samples(), 2) + 1.5 * renders());
                all.push_back(
                    {candidate, loss_of(constraints_, candidate) * (1 + 4 * waste + risk / 2)});
            }
        }
        return best_of(std::move(all));
    }

    /// Asks about the look's detail only at sizes that could still win.
    std::optional<Candidate> best_of(std::vector<Rated> all) {
        std::ranges::stable_sort(all, {}, &Rated::loss);
        for (const auto& [candidate, loss] : all) {
            if (loss > all.front().loss + kLossOfDetail) break;
            if (shows_detail(candidate.size)) return candidate;
        }
        return all.empty() ? std::nullopt : std::optional(all.front().candidate);
    }

    bool shows_detail(Size size) {
        const auto [known, is_new] = detail_.try_emplace({size.width, size.height});
        if (is_new) known->second = probes_.shows_detail(size);
        return known->second;
    }

    /// To a tenth of a point, so that it can be typed.
    Candidate with_quality_for(Candidate candidate, double bytes) const {
        candidate.quality = constraints_.asked.quality;
        if (!constraints_.codec_model.has_quality()) return candidate;
        const double max = constraints_.quality_is_fixed ? constraints_.asked.quality : 100;
        int fitting = 10;
        for (int too_large = 1001; too_large - fitting > 1;) {
            const int tenths = (fitting + too_large) / 2;
            candidate.quality = tenths / 10.0;
            (model_.bytes(candidate) <= bytes ? fitting : too_large) = tenths;
        }
        candidate.quality = std::min(fitting / 10.0, max);
        return candidate;
    }

    /// Sound keeps its share of the file, or more if the picture has no use for the rest.
    std::optional<int> audio_for(double aim) {
        const double room = std::max(kAudioShare * cap_, aim * cap_ - model_.bytes(fullest_));
        if (!can_thin_audio() || audio_bytes(std::nullopt) <= room) return std::nullopt;
        const double kbps = room * 8 / 1000 / constraints_.seconds_at(1);
        return std::max(static_cast<int>(kbps / 4) * 4, kMinKbps);
    }

    bool can_thin_audio() const { return probes_.audio && constraints_.codec_model.has_quality(); }

    double audio_bytes(std::optional<int> kbps) {
        if (!probes_.audio) return 0;
        const auto [known, is_new] = audio_.try_emplace(kbps);
        if (is_new) known->second = static_cast<double>(probes_.audio(kbps));
        return known->second;
    }

    bool is_worth_sampling(const Candidate& candidate) const {
        if (samples() == kMaxSamples || runs_in(constraints_.frames_at(candidate.stride)).empty()) {
            return false;
        }
        const double stddev = model_.stddev(candidate, Extent::Sample);
        if (candidate == fullest_)
            return stddev > 0.1 && model_.bytes(candidate) * std::exp(stddev) > cap_;

        // Reading the source and working at the grid's size do not shrink with the picture.
        const double area_share = static_cast<double>(candidate.size.area()) /
                                  static_cast<double>(constraints_.asked.size.area());
        const double cost = (0.3 + 0.7 * area_share) / candidate.stride;
        return cost > 0.2 && std::min(stddev, model_.stddev(candidate, Extent::Whole)) > 0.1;
    }

    bool was_rendered(const Candidate& candidate) const {
        return std::ranges::any_of(found_.trials, [&](const Trial& trial) {
            return trial.extent == Extent::Whole && trial.candidate == candidate;
        });
    }

    int renders() const { return found_.count(Extent::Whole); }
    int samples() const { return found_.count(Extent::Sample); }

    const Constraints& constraints_;
    const Probes& probes_;
    std::vector<Size> sizes_;
    std::vector<int> strides_;
    double cap_;
    SizeModel model_;
    std::map<std::pair<int, int>, bool> detail_;
    std::map<std::optional<int>, double> audio_;
    SearchResult found_;
    Candidate fullest_;  // Last, since it is worked out from the rest.
};

}  // namespace

SearchResult search(const Constraints& constraints, const Probes& probes) {
    return Search(constraints, probes).run();
}

}  // namespace retrofx::jobs::size_cap
