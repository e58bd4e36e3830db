#include "analysis/grid_search.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "analysis/grid_fit.h"

namespace retrofx::analysis {
namespace {

/// Coarser cells are tiles or blocks, and not pixels.
constexpr int kMinCells = 32;

/// A cell's longer side over its shorter. Beyond this, one axis has probably found pairs of cells.
constexpr double kMaxCellAspect = 1.62;

constexpr double kMaxMisfit = 0.42;
constexpr double kMaxInexactMisfit = 0.18;

constexpr int kMinSingleCells = 10;
constexpr double kMaxAstrayShare = 0.08;

/// A mouse pointer has fewer pixels than this, and a few words of small text have more.
constexpr double kMaxLostPixels = 80;

bool is_same_pitch(double a, double b) {
    return std::abs(a / b - 1) < 0.01;
}

/// Every grid that divides the true one fits too, so a finer grid must fit far better to win.
bool beats(const GridFit& finer, const GridFit& coarser) {
    if (finer.spacing.pitch > 0.9 * coarser.spacing.pitch) return finer.misfit < coarser.misfit;
    const bool explains_more = coarser.misfit > 0.005 && finer.error < 0.3 * coarser.error &&
                               finer.misfit < 2 * coarser.misfit + 0.05;
    return explains_more || 3 * finer.misfit + 0.01 < coarser.misfit;
}

/// A spacing that all the samples bear out.
struct SureSpacing {
    Spacing spacing;
    bool is_exact = false;  ///< It has whole cells in the length, or whole pixels in a cell.
};

/// The search along one axis.
class AxisSearch {
public:
    AxisSearch(const Samples& samples, Rect content, Axis axis)
        : lines_(samples, content, axis), spectrum_(lines_) {
        add(spectrum_.strongest(1.0 * lines_.length() / kMinCells));
    }

    /// Tries another axis's pitch too, as tiles may hide its peak in this one's spectrum.
    void suggest(const std::optional<GridFit>& other) {
        if (other) add(spectrum_.near(other->spacing.pitch));
    }

    /// The best fit of all, or of those with a given pitch.
    std::optional<GridFit> best(std::optional<double> pitch = {}) const {
        std::optional<GridFit> best;
        for (const GridFit& fit : fits_) {
            if (pitch && !is_same_pitch(fit.spacing.pitch, *pitch)) continue;
            if (!best || beats(fit, *best)) best = fit;
        }
        return best;
    }

    std::optional<SureSpacing> confirmed(const std::optional<GridFit>& measured) const {
        if (!measured) return std::nullopt;
        const std::optional<GridFit> exact = snapped(*measured);
        const GridFit fit = exact.value_or(*measured);
        // An enlargement by 1.5 repeats every 3 pixels, with edges in the middle of pixels.
        if (!exact && fit.spacing.has_whole_pitch(lines_.length())) return std::nullopt;
        const GridSupport support = support_for(lines_, fit);
        // A pitch that was measured over a short span may miscount the cells beyond it.
        const bool is_sure =
            fit.misfit <= (exact ? kMaxMisfit : kMaxInexactMisfit) &&
            (exact || support.span > 0.5) && support.single_cells >= kMinSingleCells &&
            support.astray <= kMaxAstrayShare * support.detailed && support.lost <= kMaxLostPixels;
        if (!is_sure) return std::nullopt;
        return SureSpacing{fit.spacing, exact.has_value()};
    }

private:
    void add(const std::vector<Spacing>& spacings) {
        for (const Spacing spacing : spacings) {
            if (spacing.pitch * (kMinCells - 0.5) > lines_.length()) continue;
            const GridFit fit = fit_grid(lines_, spacing);
            if (fit.misfit <= kMaxMisfit) fits_.push_back(fit);
        }
        std::ranges::stable_sort(fits_, {}, [](const GridFit& fit) { return -fit.spacing.pitch; });
    }

    /// The exact spacing that a measured one stands for, if one fits about as well.
    std::optional<GridFit> snapped(const GridFit& fit) const {
        const auto [edge, pitch] = fit.spacing;
        const double length = lines_.length();
        const double middle = edge + pitch * std::round((length / 2 - edge) / pitch);
        const Spacing filling{0, length / std::round(length / pitch)};
        const Spacing whole{std::round(middle), std::round(pitch)};
        std::optional<GridFit> best;
        for (const Spacing exact : {filling, whole}) {
            const double drift = std::abs(exact.pitch - pitch) * length / pitch / 2;
            const double offset = std::abs(std::remainder(middle - exact.edge, exact.pitch));
            if (drift + offset > 0.4 * pitch || exact.pitch < 2) continue;
            const GridFit other = fit_grid(lines_, exact);
            const double limit = best ? best->misfit - 0.01 : 1.25 * fit.misfit + 0.01;
            if (other.misfit < limit) best = other;
        }
        return best;
    }

    ScanLines lines_;
    EdgeSpectrum spectrum_;
    std::vector<GridFit> fits_;  ///< Coarsest first.
};

/// Unequal pitches are more often a mistake than a stretched picture, so they need more support.
bool can_be_cell(const SureSpacing& x, const SureSpacing& y) {
    const auto [shorter, longer] = std::minmax(x.spacing.pitch, y.spacing.pitch);
    return is_same_pitch(shorter, longer) ||
           (x.is_exact && y.is_exact && longer <= kMaxCellAspect * shorter);
}

}  // namespace

std::optional<PixelGrid> find_grid(const Samples& samples, Rect content) {
    if (std::min(content.size.width, content.size.height) < 2 * kMinCells) return std::nullopt;
    AxisSearch across(samples, content, Axis::X);
    AxisSearch down(samples, content, Axis::Y);
    const std::optional<GridFit> first_across = across.best();
    across.suggest(down.best());
    down.suggest(first_across);

    std::optional<SureSpacing> x = across.confirmed(across.best());
    std::optional<SureSpacing> y = down.confirmed(down.best());
    // Where tiles have misled one axis, the cells may be square.
    if (x && !y) y = down.confirmed(down.best(x->spacing.pitch));
    if (y && !x) x = across.confirmed(across.best(y->spacing.pitch));
    if (!x || !y || !can_be_cell(*x, *y)) return std::nullopt;
    const PixelGrid endless{
        {content.corner.x + x->spacing.edge, content.corner.y + y->spacing.edge},
        {x->spacing.pitch, y->spacing.pitch},
        {}};
    return endless.within(content);
}

}  // namespace retrofx::analysis
