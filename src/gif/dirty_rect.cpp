#include "gif/dirty_rect.h"

namespace retrofx::gif {
namespace {

/// Estimated costs in bits: of painting a pixel, of skipping one, and of a patch's overhead.
constexpr float kPaintBits = 5;
constexpr double kSkipBits = 0.02;
constexpr double kPatchBits = 200;

struct Stretch {
    int begin = 0;
    int end = 0;
    double profit = 0;
};

/// The maximum subarray (Kadane's algorithm), after subtracting `cost` from each gain.
Stretch best_stretch(std::span<const double> gains, double cost) {
    Stretch best;
    Stretch open;
    for (const double gain : gains) {
        if (open.profit <= 0) open = {open.end, open.end};
        ++open.end;
        open.profit += gain - cost;
        if (open.profit > best.profit) best = open;
    }
    return best;
}

}  // namespace

void DirtyRect::crop(const Bounds& part) {
    if (part == bounds) return;
    std::size_t to = 0;
    for (int y = part.top; y < part.bottom; ++y) {
        for (int x = part.left; x < part.right; ++x, ++to) {
            goals[to] = goals[bounds.place_of(x, y)];
            shown[to] = shown[bounds.place_of(x, y)];
        }
    }
    goals.resize(to);
    shown.resize(to);
    bounds = part;
}

Bounds changed_part(const DirtyRect& area) {
    Bounds changed;
    std::size_t at = 0;
    for (int y = area.bounds.top; y < area.bounds.bottom; ++y) {
        for (int x = area.bounds.left; x < area.bounds.right; ++x, ++at) {
            if (area.staleness(at) > 0) changed.include(x, y);
        }
    }
    return changed;
}

Bounds worthwhile_part(const DirtyRect& area, float lambda) {
    const Bounds& all = area.bounds;
    Bounds glaring;
    std::vector<double> row_gains(all.height());
    std::vector<double> column_gains(all.width());
    std::size_t at = 0;
    for (int y = 0; y < all.height(); ++y) {
        for (int x = 0; x < all.width(); ++x, ++at) {
            const float staleness = area.staleness(at);
            if (staleness > kGlaringError * area.goals[at].weight()) {
                glaring.include(all.left + x, all.top + y);
            }
            const float gain_bits = std::max(staleness / lambda - kPaintBits, 0.0F);
            row_gains[y] += gain_bits;
            column_gains[x] += gain_bits;
        }
    }

    const Stretch rows = best_stretch(row_gains, kSkipBits * all.width());
    const Stretch columns = best_stretch(column_gains, kSkipBits * (rows.end - rows.begin));
    Bounds part = glaring;
    if (rows.profit > 0 && columns.profit > kPatchBits) {
        part.include({all.left + columns.begin, all.top + rows.begin, all.left + columns.end,
                      all.top + rows.end});
    }
    return part;
}

}  // namespace retrofx::gif
