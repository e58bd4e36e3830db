#include "gif/search.h"

#include <limits>
#include <memory>
#include <utility>

#include "base/vectorised.h"
#include "gif/color_table.h"
#include "gif/parallel.h"
#include "gif/patch.h"
#include "gif/quantize.h"

namespace retrofx::gif {
namespace {

/// The error diffusion kernel: the share of the next pixel, and those of the row below from two to
/// the left to one to the right. They sum to 1.
constexpr float kRightShare = 0.35F;
constexpr std::array kDownShares{0.06F, 0.21F, 0.26F, 0.12F};

/// The part of each lane's error that is diffused. Full diffusion adds noise that compresses badly,
/// and at high lambda diffusing the large errors would make the file grow again.
Color diffusion_at(float lambda) {
    return Color{0.69F, 0.65F, 0.65F, 0} * std::pow(std::max(lambda / 256, 1.0F), -0.3F);
}

/// The per-pixel error that is blamed on the palette, not the match. It shrinks at low lambda.
float forgiven_error(const RateDistortion& rd) {
    return std::min(3 * rd.typical_error, rd.typical_error + 2 * rd.lambda);
}

/// The beam search's width, and how far a match may trail the best one, in units of a code's cost.
constexpr std::size_t kBeam = 6;
constexpr float kSlack = 0.3F;
/// Lambda for lossless coding: below any error, but enough to prefer the longer exact match.
constexpr float kExactCodePrice = 1e-4F;
/// The most error that a match may hold, and that one pixel may add, in units of a code's cost. A
/// long match would otherwise hide a flaw that a code or two could mend.
constexpr float kMaxExcess = 12.0F;
constexpr float kMaxStep = 0.6F;
constexpr int kNarrowings = 5;
/// The excess of no match at all.
constexpr float kRuledOut = std::numeric_limits<float>::max();

/// A dictionary string as a candidate for the next pixels.
struct Match {
    Color carry{};     ///< The error that its last pixel diffuses to the right.
    float excess = 0;  ///< Its error beyond the unavoidable minimum.
    Code code = 0;
};

/// Drops the worst matches until the beam holds them, and returns how many are left. Lowering a
/// threshold is much faster than sorting.
std::size_t narrow(std::span<Match> matches, float min_excess, float slack) {
    for (int round = 0; matches.size() > kBeam && round < kNarrowings; ++round) {
        slack *= 0.7F;
        const auto is_far = [&](const Match& match) { return match.excess > min_excess + slack; };
        matches = {matches.begin(), std::ranges::remove_if(matches, is_far).begin()};
    }
    return std::min(matches.size(), 2 * kBeam);
}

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

RETROFX_VECTORISED void find_colors(std::span<const Pixel> pixels, float* __restrict lanes) {
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const auto [luma, red_green, blue_yellow] =
            opponents_of(level_of(pixels[i], 0), level_of(pixels[i], 1), level_of(pixels[i], 2));
        lanes[4 * i] = luma;
        lanes[4 * i + 1] = red_green;
        lanes[4 * i + 2] = blue_yellow;
        lanes[4 * i + 3] = 0;
    }
}

class Search {
public:
    Search(const DirtyRect& area, std::size_t begin, std::size_t end, std::span<const Pixel> colors,
           const RateDistortion& rd)
        : width_(area.bounds.width()),
          shown_(std::make_unique_for_overwrite<Color[]>(end - begin)),
          goals_(area.goals.data() + begin, area.goals.data() + end),
          rd_(rd),
          diffusion_(diffusion_at(rd.lambda)),
          forgiven_(forgiven_error(rd)),
          table_(colors),
          writer_(index_bits(colors)),
          transparent_index_(static_cast<int>(colors.size())) {
        std::ranges::transform(colors, colors_.begin(), color_of);
        find_colors(std::span(area.shown).subspan(begin, end - begin),
                    reinterpret_cast<float*>(shown_.get()));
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
    RETROFX_VECTORISED Match best_match(float price) {
        const float slack = kSlack * price;
        const float max_error = rd_.lambda > 0 ? kGlaringError : 0;
        Match* live = matches_.data();
        Match* grown = live + LzwWriter::kCodeCount;
        auto [best, live_count] = start_matches(slack);
        float best_rate = price;
        float leading = 0;  // The least excess of the live matches.
        float length = 1;

        for (std::size_t at = at_ + 1; live_count > 0 && at < goals_.size(); ++at) {
            if (live_count > kBeam) live_count = narrow({live, live_count}, leading, slack);
            const Color goal = goals_[at].color();
            const float weight = goals_[at].weight();
            colors_[transparent_index_] = shown_[at];
            const float unavoidable = weight * std::min(squared(goal - shown_[at]), forgiven_);
            const float max_excess = std::exchange(leading, kRuledOut) + slack;
            const float rate = std::max(best_rate, 0.0F);
            ++length;

            std::size_t count = 0;
            Code leader = 0;
            for (const Match& match : std::span(live, live_count)) {
                if (match.excess > max_excess) continue;
                const Color wanted = goal + match.carry;
                const float earlier = match.excess - unavoidable;
                const float limit = std::min(kMaxExcess * price, match.excess + kMaxStep * price);
                for (Code code = writer_[match.code].first_child; code != LzwWriter::kNone;
                     code = writer_[code].next_sibling) {
                    const LzwWriter::String& string = writer_[code];
                    const Color error = wanted - colors_[string.last_index];
                    const float size = squared(error);
                    const float excess = earlier + weight * size;
                    if (excess > std::min(leading + slack, limit)) continue;
                    const float longest = length + static_cast<float>(string.reach);
                    if (price + excess >= rate * longest || size > max_error) continue;
                    grown[count] = {right_share_ * error, excess, code};
                    count += string.reach > 0 ? 1 : 0;
                    leader = excess < leading ? code : leader;
                    leading = std::min(leading, excess);
                }
            }
            if (price + leading < best_rate * length) {
                best = {.excess = leading, .code = leader};
                best_rate = (price + leading) / length;
            }
            std::swap(live, grown);
            live_count = count;
        }
        return best;
    }

    /// Starts a match at each palette index that is close enough. Returns the nearest, and how many
    /// there are.
    std::pair<Match, std::size_t> start_matches(float slack) {
        const Weighted goal = goals_[at_];
        colors_[transparent_index_] = shown_[at_];
        int nearest = table_.compare(goal.color(), errors_);
        int count = transparent_index_;
        if (count < std::ssize(errors_)) {
            errors_[count] = squared(goal.color() - colors_[count]);
            if (errors_[count] <= errors_[nearest]) nearest = count;
            ++count;
        }

        const float min = errors_[nearest];
        const float max = std::max(min, std::min(min + slack / goal.weight(), kGlaringError));
        std::size_t live_count = 0;
        for (int first = 0; first < count; first += 64) {
            for (auto near = ColorTable::within(errors_, first, max); near != 0; near &= near - 1) {
                const auto index = static_cast<Code>(first + std::countr_zero(near));
                matches_[live_count] = {right_share_ * (goal.color() - colors_[index]),
                                        goal.weight() * (errors_[index] - min), index};
                live_count += writer_[index].reach > 0 ? 1 : 0;
            }
        }
        return {{.code = static_cast<Code>(nearest)}, live_count};
    }

    void paint(Code code) {
        const std::size_t end = at_ + writer_[code].length;
        std::uint8_t* const indices = band_.indices.data();
        for (std::size_t at = end, begin = at_; at > begin; --at) {
            const LzwWriter::String string = writer_[code];
            indices[at - 1] = string.last_index;
            code = string.prefix;
        }
        if (rd_.lambda > 0) diffuse_errors(end);
        at_ = end;
    }

    RETROFX_VECTORISED void diffuse_errors(std::size_t end) {
        const std::span goals(goals_);
        const std::uint8_t* const indices = band_.indices.data();
        Mean* const drifts = band_.drifts.data();
        auto [third, second, last] = recent_errors_;
        Color carry{};
        Color squares{};
        for (std::size_t at = at_; at < end; ++at) {
            const int index = indices[at];
            const float weight = goals[at].weight();
            const Color* color = index == transparent_index_ ? &shown_[at] : &colors_[index];
            const Color error = goals[at].color() - *color + carry;
            drifts[index].add(error, weight);
            squares += weight * error * error;

            // The error of a short-lived pixel must not stain a long-lived neighbour.
            const auto damping = [&](std::size_t to) {
                return weight / std::max(weight, goals[to].weight());
            };
            carry = damping(std::min(at + 1, goals.size() - 1)) * right_share_ * error;
            // The pixel two to the left in the row below has now had all four of its shares.
            if (const std::size_t below = at + width_ - 2; below < goals.size()) {
                goals[below].shift(damping(below) * diffusion_ *
                                   (kDownShares[0] * error + kDownShares[1] * last +
                                    kDownShares[2] * second + kDownShares[3] * third));
            }
            third = std::exchange(second, std::exchange(last, error));
        }
        if (end < goals.size()) goals[end].shift(carry);
        recent_errors_ = {third, second, last};
        band_.error += squares[0] + squares[1] + squares[2];
    }

    int width_;
    std::unique_ptr<Color[]> shown_;
    std::vector<Weighted> goals_;  ///< Target colours, including diffused error.
    RateDistortion rd_;
    Color diffusion_;
    Color right_share_ = kRightShare * diffusion_;
    float forgiven_;
    ColorTable table_;
    ColorTable::Errors errors_;  ///< Per index, at the first pixel of the current match.
    LzwWriter writer_;
    int transparent_index_;
    std::array<Color, 257> colors_{};  ///< The transparent entry holds the current screen pixel.

    /// Room for the live matches, and then for their extensions.
    std::vector<Match> matches_ = std::vector<Match>(std::size_t{2} * LzwWriter::kCodeCount);
    std::array<Color, 3> recent_errors_{};  ///< Of the last pixels painted, oldest first.
    std::size_t at_ = 0;
    Band band_;
};

}  // namespace

Coded search(const DirtyRect& area, std::span<const Pixel> colors, const RateDistortion& rd) {
    std::vector<Band> bands(rd.bands);
    in_parallel(bands.size(), [&](std::size_t i) {
        const std::size_t begin = area.goals.size() * i / bands.size();
        const std::size_t end = area.goals.size() * (i + 1) / bands.size();
        bands[i] = Search(area, begin, end, colors, rd).run();
    });

    Coded coded;
    LzwWriter writer(index_bits(colors));
    std::vector<Mean> drifts(colors.size());
    bool is_fresh = true;
    for (const Band& band : bands) {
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
