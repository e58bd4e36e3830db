#include "gif/frame_coder.h"

#include <utility>

#include "gif/parallel.h"
#include "gif/quantize.h"

namespace retrofx::gif {
namespace {

/// A pixel is likely to be repainted once its error exceeds lambda times this many bits.
constexpr float kPaintedBits = 6.0F;
/// The global colour table is tried when a local one would exceed this fraction of a patch.
constexpr double kExpensiveTableShare = 0.03;

/// Below this quality, only frames with at most kFewColors colours are lossless.
constexpr double kExactQuality = 80;
/// From this quality up to kExactQuality, a frame that fits one palette approaches lossless
/// gradually. Otherwise a noisy clip would double in size at one quality, with no sizes between.
constexpr double kNearExactQuality = 76;
/// The number of times that lambda halves over that range. By the end, any error outweighs a bit.
constexpr double kNearExactHalvings = 8.5;

/// Lambda, the error that one bit is worth, doubles for every ten points of quality lost. It
/// falls faster near the top, where only the palette should limit the picture.
float lambda_at(double quality) {
    const double top = std::max(quality - kExactQuality, 0.0) / (100 - kExactQuality);
    return static_cast<float>(10.0F * std::exp2((100 - quality) / 10 - 1.0F * top * top));
}

/// Lambda for a frame whose colours all fit in one palette.
float near_exact_lambda_at(double quality) {
    const double share = (quality - kNearExactQuality) / (kExactQuality - kNearExactQuality);
    return lambda_at(quality) *
           static_cast<float>(std::exp2(-kNearExactHalvings * std::clamp(share, 0.0, 1.0)));
}

/// The number of bands to search in parallel. A patch that fills the dictionary several times loses
/// little by resetting it in each band. The count must not depend on the number of cores, or the
/// output would too.
std::size_t bands_for(std::size_t expected_bytes) {
    return std::clamp<std::size_t>(expected_bytes / 4000, 1, 8);
}

/// The number of pixels that are worth a thread.
constexpr int kStripPixels = 40'000;

}  // namespace

FrameCoder::FrameCoder(Size size, bool opaque, double quality)
    : whole_(Bounds::all_of(size)),
      quality_(quality),
      color_tracker_(size, quality <= kNearExactQuality ? kFewColors : 255 + (opaque ? 1 : 0)),
      screen_(whole_.area(), kTransparent) {}

std::optional<Patch> FrameCoder::paint(const Lookahead& window, const Bounds& to_clear) {
    const Lookahead::Frame& frame = window.frames().front();
    auto exact = color_tracker_.colors_of(*frame.image, frame.moved);
    lambda_ = lambda_at(quality_);
    if (exact && exact->size() > kFewColors && quality_ < kExactQuality) {
        lambda_ = near_exact_lambda_at(quality_);
        exact.reset();
    }
    const bool is_first = header_colors_.empty();

    Bounds fresh = exact && !was_exact_ ? whole_ : std::exchange(wiped_, {});
    was_exact_ = exact.has_value();
    fresh.include(frame.moved);
    fresh.include(to_clear);

    Bounds wider = std::exchange(unsettled_, {});
    wider.include(fresh);
    const bool has_rival = wider.area() > 2 * fresh.area();

    const auto painting_in = [&](const Bounds& bounds) {
        DirtyRect area = dirty_rect_of(window, bounds, was_exact_);
        Bounds part = exact ? changed_part(area) : worthwhile_part(area, lambda_);
        part.include(is_first ? whole_ : to_clear);
        if (part.empty()) return Painting{};
        area.crop(part);
        Painting painting = exact ? exact_painting(area, *exact) : fitted_painting(area);
        painting.bounds = part;
        if (has_rival) painting.profit = profit_of(painting, area);
        return painting;
    };
    Painting painting = painting_in(wider);
    // Repainting the previous patch always looks worthwhile in advance, since dither counts as
    // error. So compare it with painting only the new changes.
    if (has_rival && painting.bounds.area() > 2 * fresh.area()) {
        Painting narrow = painting_in(fresh);
        if (narrow.profit >= painting.profit) painting = std::move(narrow);
    }
    if (painting.bounds.empty()) return std::nullopt;

    Patch patch{painting.bounds, std::move(painting.colors), std::move(painting.coded.data),
                !to_clear.empty()};
    show(patch, painting.coded.indices);
    last_bytes_ = patch.data.size();
    if (is_first) header_colors_ = patch.colors;
    if (!exact) unsettled_ = patch.bounds;
    return patch;
}

Patch FrameCoder::blank(const Bounds& bounds, bool clear_after) {
    const DirtyRect area{bounds, std::vector(bounds.area(), Weighted(color_of(kTransparent), 1)),
                         std::vector(bounds.area(), kTransparent),
                         std::vector(bounds.area(), 0.0F)};
    const std::vector colors{kBlack};
    Coded coded = search(area, colors, {});
    Patch patch{bounds, colors, std::move(coded.data), clear_after};
    show(patch, coded.indices);
    return patch;
}

double FrameCoder::profit_of(const Painting& painting, const DirtyRect& area) const {
    std::vector<Color> colors(painting.colors.size());
    std::ranges::transform(painting.colors, colors.begin(), color_of);
    double saved = 0;
    for (std::size_t at = 0; at < area.goals.size(); ++at) {
        const std::size_t index = painting.coded.indices[at];
        if (index == painting.colors.size()) continue;
        saved += area.staleness[at] - area.goals[at].error_of(colors[index]);
    }
    return saved - price_of(painting);
}

/// The rate cost, lambda * bits, of the LZW data and any local colour table.
double FrameCoder::price_of(const Painting& painting) const {
    const std::size_t table = painting.colors == header_colors_ ? 0 : table_bytes(painting.colors);
    return 8 * lambda_ * static_cast<double>(painting.coded.data.size() + table);
}

/// The painting with the lower rate-distortion cost. The first wins a tie.
FrameCoder::Painting FrameCoder::cheaper(Painting first, Painting second) const {
    const auto cost = [&](const Painting& each) { return each.coded.error + price_of(each); };
    return std::move(cost(second) < cost(first) ? second : first);
}

DirtyRect FrameCoder::dirty_rect_of(const Lookahead& window, const Bounds& bounds,
                                    bool is_exact) const {
    DirtyRect area{bounds, std::vector<Weighted>(bounds.area()), std::vector<Pixel>(bounds.area()),
                   std::vector<float>(bounds.area())};
    if (bounds.empty()) return area;
    const Image& image = *window.frames().front().image;
    const int rows = kStripPixels / bounds.width() + 1;
    in_parallel((bounds.height() + rows - 1) / rows, [&](std::size_t index) {
        Bounds strip = bounds;
        strip.top += static_cast<int>(index) * rows;
        strip.bottom = std::min(strip.top + rows, bounds.bottom);
        const std::size_t first = bounds.place_of(strip.left, strip.top);
        for (int y = strip.top; y < strip.bottom; ++y) {
            const std::size_t from = whole_.place_of(strip.left, y);
            const std::size_t to = bounds.place_of(strip.left, y);
            std::copy_n(&screen_[from], strip.width(), &area.shown[to]);
            if (!is_exact) continue;
            std::ranges::transform(pixels_of(image).subspan(from, strip.width()), &area.goals[to],
                                   [](Pixel pixel) { return Weighted(color_of(pixel), 1); });
        }
        if (!is_exact) {
            window.find_goals_in(strip, std::min(lambda_, kGlaringError / 4),
                                 std::span(area.goals).subspan(first, strip.area()));
        }
        area.measure(first, strip.area());
    });
    return area;
}

FrameCoder::Painting FrameCoder::exact_painting(const DirtyRect& area,
                                                const std::vector<Pixel>& colors) const {
    std::vector<Pixel> needed;
    for (std::size_t at = 0; at < area.goals.size(); ++at) {
        if (area.staleness[at] > 0) needed.push_back(pixel_of(area.goals[at].color()));
    }
    needed = exact_colors(needed, colors.size()).value_or(colors);
    if (needed.empty()) needed = {kBlack};
    // Including unneeded colours lets matches run through unchanged pixels, so they are included
    // unless they widen the codes.
    const bool takes_all = needed.size() == 256 || header_colors_.empty() ||
                           (colors.size() < 256 && index_bits(needed) == index_bits(colors));
    const std::vector<Pixel>& own = takes_all && !colors.empty() ? colors : needed;
    Painting painting{own, search(area, own, {})};

    const auto is_in_header = [&](Pixel color) {
        return std::ranges::count(header_colors_, color) > 0;
    };
    if (!may_reuse_header(painting) || !std::ranges::all_of(needed, is_in_header)) return painting;
    return cheaper(std::move(painting), {header_colors_, search(area, header_colors_, {})});
}

FrameCoder::Painting FrameCoder::fitted_painting(const DirtyRect& area) const {
    std::vector<Sample> samples = samples_to_paint(area, kPaintedBits * lambda_);
    if (samples.empty()) samples = {{{Color{}, 1}, 1}};
    const std::size_t bands = bands_for(std::min(last_bytes_, area.goals.size()));
    const auto coded_in = [&](const std::vector<Pixel>& colors) {
        return search(area, colors, {lambda_, misfit(samples, colors).mean, bands});
    };

    Coded coded = coded_in(fit_colors(samples, 255, lambda_));
    Painting painting{coded.better_colors, std::move(coded)};
    // The worst error is checked, since a small object adds little to the total but is easy to see.
    const float max_misfit = std::min(kGlaringError, 16 * lambda_);
    if (!may_reuse_header(painting) || misfit(samples, header_colors_).worst > max_misfit) {
        return painting;
    }
    return cheaper(std::move(painting), {header_colors_, coded_in(header_colors_)});
}

/// Whether it is worth trying the global colour table, which saves writing a local one.
bool FrameCoder::may_reuse_header(const Painting& painting) const {
    const bool has_transparent_index = !header_colors_.empty() && header_colors_.size() < 256;
    return has_transparent_index && painting.colors != header_colors_ &&
           static_cast<double>(table_bytes(painting.colors)) >
               kExpensiveTableShare * static_cast<double>(painting.coded.data.size());
}

void FrameCoder::show(const Patch& patch, const Bytes& indices) {
    if (patch.clear_after) wiped_ = patch.bounds;
    auto index = indices.begin();
    for (int y = patch.bounds.top; y < patch.bounds.bottom; ++y) {
        for (int x = patch.bounds.left; x < patch.bounds.right; ++x, ++index) {
            Pixel& shown = screen_[whole_.place_of(x, y)];
            if (*index < patch.colors.size()) shown = patch.colors[*index];
            if (patch.clear_after) shown = kTransparent;
        }
    }
}

}  // namespace retrofx::gif
