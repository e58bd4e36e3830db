#include "gif/search.h"

#include <future>
#include <limits>
#include <utility>

#include "gif/color_table.h"
#include "gif/patch.h"
#include "gif/quantize.h"

namespace retrofx::gif {
namespace {

/// One tap of the error diffusion kernel. The taps sum to about two thirds, because full diffusion
/// adds noise that compresses badly.
struct Share {
    int right;
    int down;
    float part;
};
constexpr float kRightShare = 0.24F;
constexpr std::array<Share, 5> kShares{
    {{1, 0, kRightShare}, {-2, 1, 0.04F}, {-1, 1, 0.145F}, {0, 1, 0.18F}, {1, 1, 0.085F}}};

/// The diffusion strength. At high lambda, diffusing the large errors would make the file grow
/// again.
float diffusion_at(float lambda) {
    return std::pow(std::max(lambda / 256, 1.0F), -0.3F);
}

/// The per-pixel error that is blamed on the palette, not the match. It shrinks at low lambda.
float forgiven_error(const RateDistortion& rd) {
    return std::min(3 * rd.typical_error, rd.typical_error + 2 * rd.lambda);
}

/// The beam search's width, and how far a match may trail the best one, in units of a code's cost.
constexpr int kBeam = 12;
constexpr float kSlack = 0.5F;
/// Lambda for lossless coding: below any error, but enough to prefer the longer exact match.
constexpr float kExactCodePrice = 1e-4F;
constexpr float kRuledOut = std::numeric_limits<float>::max();

/// A dictionary string as a candidate for the next pixels.
struct Match {
    Color carry{};     ///< The error that its last pixel diffuses to the right.
    float excess = 0;  ///< Its error beyond the unavoidable minimum.
    unsigned code = 0;
};

/// Detects when a full dictionary should be reset: its recent codes cost more per pixel than the
/// average since the last reset, which includes the expensive first codes.
class ResetDetector {
public:
    bool is_stale_after(double cost, std::size_t pixels) {
        for (Sum* sum : {&recent_, &whole_}) {
            sum->cost += cost;
            sum->pixels += static_cast<double>(pixels);
        }
        if (++codes_ % kRecentCodes != 0) return false;
        const Sum recent = std::exchange(recent_, {});
        return recent.cost * whole_.pixels > whole_.cost * recent.pixels;
    }

private:
    static constexpr int kRecentCodes = 256;
    struct Sum {
        double cost = 0;
        double pixels = 0;
    };
    Sum recent_;
    Sum whole_;
    int codes_ = 0;
};

/// The result of coding consecutive pixels, starting from an empty dictionary.
struct Band {
    Bytes indices;
    std::vector<std::vector<Code>> codes{{}};  ///< The dictionary is cleared between the lists.
    std::vector<Mean> drifts;                  ///< The mean error of each index.
    double error = 0;
};

class Search {
public:
    Search(const DirtyRect& area, std::size_t begin, std::size_t end, std::span<const Pixel> colors,
           const RateDistortion& rd)
        : width_(area.bounds.width()),
          shown_(std::span(area.shown).subspan(begin, end - begin)),
          goals_(area.goals.data() + begin, area.goals.data() + end),
          rd_(rd),
          diffusion_(diffusion_at(rd.lambda)),
          forgiven_(forgiven_error(rd)),
          table_(colors),
          writer_(index_bits(colors)),
          transparent_index_(static_cast<int>(colors.size())) {
        std::ranges::transform(colors, colors_.begin(), color_of);
        errors_.fill(kRuledOut);
        band_.indices.resize(goals_.size());
        band_.drifts.resize(colors.size() + 1);
    }

    Band run() {
        ResetDetector reset_detector;
        while (at_ < goals_.size()) {
            const float lambda = std::max(rd_.lambda, kExactCodePrice);
            const float price = lambda * static_cast<float>(writer_.code_bits());
            const Match match = best_match(price);
            const auto code = static_cast<Code>(match.code);
            const std::size_t length = writer_[code].length;
            paint(code);
            writer_.write(code);
            band_.codes.back().push_back(code);
            if (reset_detector.is_stale_after(price + match.excess, length) && writer_.is_full()) {
                writer_.clear();
                band_.codes.emplace_back();
                reset_detector = {};
            }
        }
        return std::move(band_);
    }

private:
    /// A beam search down the trie, one pixel at a time, for the lowest cost per pixel covered.
    Match best_match(float price) {
        const float slack = kSlack * price;
        Match best = start_matches(slack);
        float best_rate = price;

        for (std::size_t at = at_ + 1; live_count_ > 0 && at < goals_.size(); ++at) {
            const auto length = static_cast<float>(at - at_ + 1);
            const auto [grown, leader] = grow_matches(at, slack);
            if (grown.empty()) break;
            if (price + leader->excess < best_rate * length) {
                best = *leader;
                best_rate = (price + best.excess) / length;
            }

            const float max_excess = leader->excess + slack;
            const float rate = std::max(best_rate, 0.0F);
            int count = 0;
            for (const Match& match : grown) {
                const int reach = writer_[match.code].reach;
                const bool may_win =
                    price + match.excess < rate * (length + static_cast<float>(reach));
                live_[count] = match;
                count += int{reach > 0} & int{may_win} & int{match.excess <= max_excess};
            }
            live_count_ = count;
        }
        return best;
    }

    /// Starts a match at each palette index that is close enough. Returns the nearest.
    Match start_matches(float slack) {
        const Weighted goal = goals_[at_];
        colors_[transparent_index_] = color_of(shown_[at_]);
        float min = errors_[table_.compare(goal.color(), errors_)];
        int count = transparent_index_;
        if (count < std::ssize(errors_)) {
            errors_[count] = squared(goal.color() - colors_[count]);
            min = std::min(min, errors_[count++]);
        }

        const float max = std::max(min, std::min(min + slack / goal.weight(), kGlaringError));
        Match nearest;
        live_count_ = 0;
        for (int first = 0; first < count; first += 32) {
            for (auto near = ColorTable::within(errors_, first, max); near != 0; near &= near - 1) {
                const int index = first + std::countr_zero(near);
                const Match match{diffusion_ * kRightShare * (goal.color() - colors_[index]),
                                  goal.weight() * (errors_[index] - min),
                                  static_cast<unsigned>(index)};
                if (errors_[index] == min) nearest = match;
                live_[live_count_] = match;
                live_count_ += writer_[match.code].reach > 0 ? 1 : 0;
            }
        }
        return nearest;
    }

    /// Extends the best live matches by one pixel. Returns all the extensions, and the best one.
    std::pair<std::span<const Match>, const Match*> grow_matches(std::size_t at, float slack) {
        if (live_count_ > kBeam) {
            std::ranges::nth_element(live_.begin(), live_.begin() + kBeam,
                                     live_.begin() + live_count_, {}, &Match::excess);
            live_count_ = kBeam;
        }
        const Weighted goal = goals_[at];
        colors_[transparent_index_] = color_of(shown_[at]);
        const float unavoidable =
            std::min(goal.error_of(colors_[transparent_index_]), goal.weight() * forgiven_);
        const float right_share = diffusion_ * kRightShare;
        const float max_error = rd_.lambda > 0 ? kGlaringError : 0;
        std::size_t count = 0;
        std::size_t leader = 0;
        float min = kRuledOut / 2;
        for (const Match& match : std::span(live_).first(live_count_)) {
            const Color wanted = goal.color() + match.carry;
            for (Code code = writer_[match.code].first_child; code != LzwWriter::kNone;
                 code = writer_[code].next_sibling) {
                const Color error = wanted - colors_[writer_[code].last_index];
                const float size = squared(error);
                const float excess = size > max_error
                                         ? kRuledOut
                                         : match.excess - unavoidable + goal.weight() * size;
                // This is branchless, since a branch would be mispredicted half of the time.
                grown_[count] = {right_share * error, excess, code};
                leader = excess < min ? count : leader;
                min = std::min(min, excess);
                count += excess <= min + slack ? 1 : 0;
            }
        }
        return {std::span(grown_).first(count), &grown_[leader]};
    }

    void paint(Code code) {
        const std::size_t end = at_ + writer_[code].length;
        for (std::size_t at = end; at > at_; code = writer_[code].prefix) {
            band_.indices[--at] = writer_[code].last_index;
        }
        for (; at_ < end && rd_.lambda > 0; ++at_) diffuse_error();
        at_ = end;
    }

    void diffuse_error() {
        const int index = band_.indices[at_];
        const Weighted goal = goals_[at_];
        const Color error =
            goal.color() - (index == transparent_index_ ? color_of(shown_[at_]) : colors_[index]);
        band_.drifts[index].add({error, goal.weight()});
        band_.error += goal.weight() * squared(error);

        for (const auto& [right, down, part] : kShares) {
            const std::size_t to = at_ + (down * width_ + right);
            if (to >= goals_.size()) continue;
            // The error of a short-lived pixel must not stain a long-lived neighbour.
            const float damping = std::min(1.0F, goal.weight() / goals_[to].weight());
            goals_[to].shift(diffusion_ * part * damping * error);
        }
    }

    int width_;
    std::span<const Pixel> shown_;
    std::vector<Weighted> goals_;  ///< Target colours, including diffused error.
    RateDistortion rd_;
    float diffusion_;
    float forgiven_;
    ColorTable table_;
    ColorTable::Errors errors_;  ///< Per index, at the first pixel of the current match.
    LzwWriter writer_;
    int transparent_index_;
    std::array<Color, 257> colors_{};  ///< The transparent entry holds the current screen pixel.

    std::vector<Match> live_ = std::vector<Match>(LzwWriter::kCodeCount + 1);
    std::vector<Match> grown_ = live_;
    int live_count_ = 0;
    std::size_t at_ = 0;
    Band band_;
};

}  // namespace

Coded search(const DirtyRect& area, std::span<const Pixel> colors, const RateDistortion& rd) {
    std::vector<std::future<Band>> bands(rd.bands);
    for (std::size_t i = 0; i < bands.size(); ++i) {
        const std::size_t begin = area.goals.size() * i / bands.size();
        const std::size_t end = area.goals.size() * (i + 1) / bands.size();
        bands[i] = std::async(i == 0 ? std::launch::deferred : std::launch::async, [&, begin, end] {
            return Search(area, begin, end, colors, rd).run();
        });
    }

    Coded coded;
    LzwWriter writer(index_bits(colors));
    std::vector<Mean> drifts(colors.size());
    bool is_fresh = true;
    for (std::future<Band>& future : bands) {
        const Band band = future.get();
        coded.indices.insert(coded.indices.end(), band.indices.begin(), band.indices.end());
        coded.error += band.error;
        for (std::size_t i = 0; i < drifts.size(); ++i) drifts[i].add(band.drifts[i].value());
        for (const std::vector<Code>& codes : band.codes) {
            if (!std::exchange(is_fresh, false)) writer.clear();
            for (const Code code : codes) writer.write(code);
        }
    }
    coded.data = writer.finish();
    for (std::size_t i = 0; i < drifts.size(); ++i) {
        coded.better_colors.push_back(pixel_of(color_of(colors[i]) + drifts[i].value().color()));
    }
    return coded;
}

}  // namespace retrofx::gif
