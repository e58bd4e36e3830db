#include "jobs/size_cap/search.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "jobs/size_cap/bracket.h"
#include "jobs/size_cap/candidates.h"
#include "jobs/size_cap/quality_cost.h"
#include "jobs/size_cap/recording.h"
#include "jobs/size_cap/sampling.h"
#include "jobs/size_cap/size_model.h"

namespace retrofx::jobs::size_cap {
namespace {

// Fractions of the cap.
constexpr double kMinFill = 0.8;
constexpr double kAim = 0.9;
constexpr double kAudioShare = 0.25;

/// If a typical clip would be this many times the cap, the first sample is taken at a smaller size.
constexpr double kFarOver = 3;

// A candidate is sampled while its predicted log bytes have a larger standard deviation than these.
constexpr double kMaxStddev = 0.1;
/// A recorded render that misses is only encoded again, which costs little more than a sample.
constexpr double kMaxStddevIfRecorded = 0.35;

/// The share by which a candidate must look better to be drawn in place of using recorded frames.
constexpr double kRedrawCost = 0.1;

constexpr int kMinKbps = 32;
constexpr int kMaxSamples = 4;
constexpr int kRendersAtFullAim = 6;  // After this many renders, each aims lower.
constexpr int kMaxRenders = 12;
/// After this many renders, a file that fits but is too small is enlarged by bracketing instead of
/// by the model.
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
          best_allowed_(best_allowed()) {}

    SearchResult run() {
        for (std::optional<Candidate> candidate = first(); candidate; candidate = next()) {
            if (is_worth_sampling(*candidate)) {
                const double estimate = probes_.sample(*candidate);
                found_.trials.push_back({*candidate, Extent::Sample, std::llround(estimate)});
                model_.learn(*candidate, Extent::Sample, estimate);
                continue;
            }
            const std::int64_t bytes = probes_.whole(*candidate, may_miss(*candidate));
            recorded_ = is_recordable(constraints_, *candidate) ? candidate : std::nullopt;
            note(*candidate, bytes);
            // The audio's separate measurement is inexact, and its error must not swamp the few
            // bytes of a static video.
            const auto total = static_cast<double>(bytes);
            model_.learn(*candidate, Extent::Whole,
                         std::max(total - audio_bytes(candidate->audio_kbps), 0.02 * total));
        }
        return found_;
    }

private:
    struct Rated {
        Candidate candidate;
        double cost = 0;
    };

    void note(const Candidate& candidate, std::int64_t bytes) {
        found_.trials.push_back({candidate, Extent::Whole, bytes});
        const bool fits = static_cast<double>(bytes) <= cap_;
        const bool is_better =
            fits ? !found_.fits || bytes > found_.bytes || candidate == best_allowed_
                 : !found_.fits && bytes < found_.bytes;
        if (renders() == 1 || is_better) {
            found_.candidate = candidate;
            found_.bytes = bytes;
            found_.fits = fits;
        }
    }

    Candidate first() {
        if (!has_runs(best_allowed_) || model_.bytes(best_allowed_) <= kFarOver * cap_) {
            return best_allowed_;
        }
        // A guess that nothing supports is good only for a sample, and a frame rate that was
        // lowered would leave too few frames for one.
        const std::optional<Candidate> guess = best_guess();
        if (!guess) return best_allowed_;
        const Candidate sampled{guess->size, best_allowed_.stride, guess->quality};
        return is_worth_sampling(sampled) ? sampled : best_allowed_;
    }

    bool may_miss(const Candidate& candidate) const {
        const double margin = std::exp(2 * model_.stddev(candidate, Extent::Whole));
        return candidate != best_allowed_ || margin * model_.bytes(candidate) > cap_;
    }

    std::optional<Candidate> next() {
        if (found_.fits && found_.candidate == best_allowed_) return std::nullopt;
        // This applies even if the cap is well filled, because samples can overestimate a clip.
        if (!was_rendered(best_allowed_)) {
            const double optimism = std::exp(-0.5 * model_.stddev(best_allowed_, Extent::Whole));
            const double bytes =
                optimism * model_.bytes(best_allowed_) + audio_bytes(best_allowed_.audio_kbps);
            if (bytes <= cap_) return best_allowed_;
        }
        if (found_.fits && static_cast<double>(found_.bytes) >= kMinFill * cap_) {
            return std::nullopt;
        }
        if (renders() < (found_.fits ? kRendersBeforeBracketing : kMaxRenders)) {
            if (const std::optional<Candidate> candidate = best_guess()) return candidate;
        }
        if (found_.fits) {
            if (renders() >= kMaxBracketingRenders) return std::nullopt;
            return next_in_bracket(constraints_, sizes_, found_, best_allowed_, kAim * cap_);
        }
        Candidate min{sizes_.back(), useful_strides(sizes_.back()).back(),
                      constraints_.asked.quality};
        if (constraints_.format->has_quality) min.quality = 1;
        if (can_lower_audio()) min.audio_kbps = kMinKbps;
        if (was_rendered(min)) return std::nullopt;
        return min;
    }

    /// The strides that the limits allow at a size. An animated image stores a static clip as one
    /// frame at any rate, so a lower rate saves nothing.
    std::vector<int> useful_strides(Size size) const {
        std::vector<int> strides = strides_;
        std::erase_if(strides, [&](int stride) { return !allows(constraints_, size, stride); });
        const bool is_still = !found_.trials.empty() && probes_.is_still();
        if (is_still && !constraints_.format->is_video() && !strides.empty())
            return {strides.front()};
        return strides;
    }

    /// The best candidate that the limits other than bytes allow.
    Candidate best_allowed() {
        if (sizes_.front() == constraints_.asked.size &&
            strides_.front() == constraints_.asked.stride &&
            allows(constraints_, constraints_.asked.size, constraints_.asked.stride)) {
            return constraints_.asked;
        }
        std::vector<Rated> all;
        for (const Size size : sizes_) {
            for (const int stride : useful_strides(size)) {
                const Candidate candidate{size, stride, constraints_.asked.quality};
                all.push_back({candidate, quality_cost(constraints_, candidate)});
            }
        }
        return *best_of(std::move(all));
    }

    std::optional<Candidate> best_guess() {
        const double aim = kAim * std::pow(0.9, std::max(renders() - kRendersAtFullAim, 0));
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
                // Each render increases the preference for candidates near those already measured.
                const double risk = model_.stddev(candidate, Extent::Whole) *
                                    (0.3 * std::min(samples(), 2) + 1.5 * renders());
                const double redraw = recorded_ && !is_recorded(candidate) ? kRedrawCost : 0;
                all.push_back({candidate, quality_cost(constraints_, candidate) *
                                              (1 + 4 * waste + risk / 2 + redraw)});
            }
        }
        return best_of(std::move(all));
    }

    /// The lowest-cost candidate. The look's detail is probed only at sizes that could still win.
    std::optional<Candidate> best_of(std::vector<Rated> all) {
        std::ranges::stable_sort(all, {}, &Rated::cost);
        for (const auto& [candidate, cost] : all) {
            if (cost > all.front().cost + kLostDetailCost) break;
            if (shows_detail(candidate.size)) return candidate;
        }
        return all.empty() ? std::nullopt : std::optional(all.front().candidate);
    }

    bool shows_detail(Size size) {
        const auto [known, is_new] = detail_.try_emplace({size.width, size.height});
        if (is_new) known->second = probes_.shows_detail(size);
        return known->second;
    }

    /// Sets the highest quality that is predicted to fit `bytes`, in tenths so that a user can type
    /// it.
    Candidate with_quality_for(Candidate candidate, double bytes) const {
        candidate.quality = constraints_.asked.quality;
        if (!constraints_.format->has_quality) return candidate;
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

    /// The audio bit rate. Audio keeps its share of the cap, or more if the video does not need the
    /// rest.
    std::optional<int> audio_for(double aim) {
        const double budget =
            std::max(kAudioShare * cap_, aim * cap_ - model_.bytes(best_allowed_));
        if (!can_lower_audio() || audio_bytes(std::nullopt) <= budget) return std::nullopt;
        const double kbps = budget * 8 / 1000 / constraints_.seconds_at(1);
        return std::max(static_cast<int>(kbps / 4) * 4, kMinKbps);
    }

    bool can_lower_audio() const { return probes_.audio && constraints_.format->has_quality; }

    double audio_bytes(std::optional<int> kbps) {
        if (!probes_.audio) return 0;
        const auto [known, is_new] = audio_.try_emplace(kbps);
        if (is_new) known->second = static_cast<double>(probes_.audio(kbps));
        return known->second;
    }

    bool is_recorded(const Candidate& candidate) const {
        return recorded_ && candidate.has_frames_of(*recorded_);
    }

    bool has_runs(const Candidate& candidate) const {
        return !runs_in(constraints_.frames_at(candidate.stride), *constraints_.format).empty();
    }

    bool is_worth_sampling(const Candidate& candidate) const {
        if (samples() == kMaxSamples || !has_runs(candidate) || is_recorded(candidate))
            return false;
        const double stddev = model_.stddev(candidate, Extent::Sample);
        if (candidate == best_allowed_)
            return stddev > kMaxStddev && model_.bytes(candidate) * std::exp(stddev) > cap_;

        // Decoding the source and rendering at the grid's size cost the same at any output size.
        const double area_share = static_cast<double>(candidate.size.area()) /
                                  static_cast<double>(constraints_.asked.size.area());
        const double render_cost =
            (0.3 + 0.7 * area_share) * constraints_.asked.stride / candidate.stride;
        return render_cost > 0.2 &&
               std::min(stddev, model_.stddev(candidate, Extent::Whole)) >
                   (is_recordable(constraints_, candidate) ? kMaxStddevIfRecorded : kMaxStddev);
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
    std::optional<Candidate> recorded_;  ///< The latest render, if its frames could be kept.
    SearchResult found_;
    Candidate best_allowed_;  // Declared last, because it is computed from the other members.
};

}  // namespace

SearchResult search(const Constraints& constraints, const Probes& probes) {
    return Search(constraints, probes).run();
}

}  // namespace retrofx::jobs::size_cap
