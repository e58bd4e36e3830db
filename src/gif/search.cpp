#include "gif/search.h"

#include <future>
#include <limits>
#include <utility>

#include "gif/color_table.h"
#include "gif/patch.h"
#include "gif/quantize.h"

namespace retrofx::gif {
namespace {

/// Where a pixel's error goes. A third is dropped: all of it would be noise that LZW pays for.
struct Share {
    int right;
    int down;
    float part;
};
constexpr float kRightShare = 0.24F;
constexpr std::array<Share, 5> kShares{
    {{1, 0, kRightShare}, {-2, 1, 0.04F}, {-1, 1, 0.145F}, {0, 1, 0.18F}, {1, 1, 0.085F}}};

/// Where bits are dear, errors are so large that passing them on would make the file grow again.
float diffusion_at(float lambda) {
    return std::pow(std::max(lambda / 256, 1.0F), -0.3F);
}

/// The error in a pixel that is no fault of the match. Where bits are cheap, little is forgiven.
float forgiven_error(const RateDistortion& rd) {
    return std::min(3 * rd.usual_error, rd.usual_error + 2 * rd.lambda);
}

/// The matches that are followed at once, and how far behind the best one may be, in codes.
constexpr int kBeam = 12;
constexpr float kSlack = 0.5F;
/// Less than any error, and enough to prefer the longer of two exact matches.
constexpr float kExactCodePrice = 1e-4F;
constexpr float kRuledOut = std::numeric_limits<float>::max();

/// A string of the dictionary, laid over the next pixels.
struct Match {
    Color carry{};     ///< The error that its last pixel hands to the right.
    float excess = 0;  ///< Its error, beyond what no choice would avoid.
    unsigned code = 0;
};

/// Tells when a full dictionary has gone stale: its latest codes cost more for each pixel than all
/// since it was last cleared, the dear first ones included.
class Ledger {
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

/// Consecutive pixels, coded from an empty dictionary.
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
          clear_index_(static_cast<int>(colors.size())) {
        std::ranges::transform(colors, colors_.begin(), color_of);
        errors_.fill(kRuledOut);
        band_.indices.resize(goals_.size());
        band_.drifts.resize(colors.size() + 1);
    }

    Band run() {
        Ledger ledger;
        while (at_ < goals_.size()) {
            const float lambda = std::max(rd_.lambda, kExactCodePrice);
            const float price = lambda * static_cast<float>(writer_.code_bits());
            const Match match = best_match(price);
            const auto code = static_cast<Code>(match.code);
            const std::size_t length = writer_[code].length;
            paint(code);
            writer_.write(code);
            band_.codes.back().push_back(code);
            if (ledger.is_stale_after(price + match.excess, length) && writer_.is_full()) {
                writer_.clear();
                band_.codes.emplace_back();
                ledger = {};
            }
        }
        return std::move(band_);
    }

private:
    /// Walks down the dictionary a pixel at a time, for the least cost for each pixel covered.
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

    /// Starts a match at each index that is near enough. Returns the nearest.
    Match start_matches(float slack) {
        const Weighted goal = goals_[at_];
        colors_[clear_index_] = color_of(shown_[at_]);
        float min = errors_[table_.compare(goal.color(), errors_)];
        int count = clear_index_;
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

    /// Lengthens the best live matches by a pixel, in every way. Also returns the best of those.
    std::pair<std::span<const Match>, const Match*> grow_matches(std::size_t at, float slack) {
        if (live_count_ > kBeam) {
            std::ranges::nth_element(live_.begin(), live_.begin() + kBeam,
                                     live_.begin() + live_count_, {}, &Match::excess);
            live_count_ = kBeam;
        }
        const Weighted goal = goals_[at];
        colors_[clear_index_] = color_of(shown_[at]);
        const float unavoidable =
            std::min(goal.error_of(colors_[clear_index_]), goal.weight() * forgiven_);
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
                // With no branch, which would be guessed wrong half of the time.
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
            goal.color() - (index == clear_index_ ? color_of(shown_[at_]) : colors_[index]);
        band_.drifts[index].add({error, goal.weight()});
        band_.error += goal.weight() * squared(error);

        for (const auto& [right, down, part] : kShares) {
            const std::size_t to = at_ + (down * width_ + right);
            if (to >= goals_.size()) continue;
            // A passing pixel's error must not mark a neighbour that stays.
            const float damping = std::min(1.0F, goal.weight() / goals_[to].weight());
            goals_[to].shift(diffusion_ * part * damping * error);
        }
    }

    int width_;
    std::span<const Pixel> shown_;
    std::vector<Weighted> goals_;  ///< With the error that they were handed.
    RateDistortion rd_;
    float diffusion_;
    float forgiven_;
    ColorTable table_;
    ColorTable::Errors errors_;  ///< Of each index, at the pixel that a match starts on.
    LzwWriter writer_;
    int clear_index_;
    std::array<Color, 257> colors_{};  ///< The clear index's is what shows at the pixel in hand.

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
