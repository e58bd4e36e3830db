#include "media/write/patches.h"

#include <algorithm>
#include <vector>

#include "gif/bounds.h"

namespace retrofx::media {
namespace {

/// Frames are compared in cells, which straddle WebP's macroblocks. A fully transparent macroblock
/// loses its colour, and a decoder would smear that loss into the neighbouring pixels.
constexpr int kCellPx = 8;
constexpr int kBlockPx = 16;

/// An overlay's alpha mask costs bytes, so it pays only if enough of the patch is unchanged.
constexpr double kMaxOverlaidShare = 0.75;

using gif::Bounds;

/// Whether `holds` is true of the alpha of every pixel in the area.
template <typename Holds>
bool all_alpha(const Image& image, Bounds area, Holds holds) {
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            if (!holds(image.row(y)[4 * x + 3], x, y)) return false;
        }
    }
    return true;
}

bool has_changed(const Image& before, const Image& after, Bounds cell, double tolerance) {
    const int bytes = 4 * cell.width();
    int squares = 0;
    for (int y = cell.top; y < cell.bottom; ++y) {
        const std::uint8_t* const was = before.row(y) + std::ptrdiff_t{4} * cell.left;
        const std::uint8_t* const now = after.row(y) + std::ptrdiff_t{4} * cell.left;
        for (int i = 0; i < bytes; ++i) squares += (now[i] - was[i]) * (now[i] - was[i]);
    }
    if (squares == 0) return false;
    const auto stays_transparent = [&](int alpha, int x, int y) {
        return alpha == 0 && before.row(y)[4 * x + 3] == 0;
    };
    if (all_alpha(after, cell, stays_transparent)) return false;
    return squares > tolerance * tolerance * 3 * static_cast<double>(cell.area()) ||
           !all_alpha(after, cell,
                      [&](int alpha, int x, int y) { return alpha == before.row(y)[4 * x + 3]; });
}

std::vector<Bounds> changed_cells(const Image& before, const Image& after, double tolerance) {
    const auto [width, height] = after.size();
    std::vector<Bounds> cells;
    for (int y = -kCellPx / 2; y < height; y += kCellPx) {
        for (int x = -kCellPx / 2; x < width; x += kCellPx) {
            const Bounds cell{std::max(x, 0), std::max(y, 0), std::min(x + kCellPx, width),
                              std::min(y + kCellPx, height)};
            if (has_changed(before, after, cell, tolerance)) cells.push_back(cell);
        }
    }
    return cells;
}

/// The cells' bounding box, aligned to macroblocks so that static areas are encoded identically in
/// every patch.
Bounds blocks_around(const std::vector<Bounds>& cells, Size image) {
    const auto round_down = [](int at) { return at / kBlockPx * kBlockPx; };
    const auto round_up = [&](int at) { return round_down(at + kBlockPx - 1); };
    return {round_down(std::ranges::min(cells, {}, &Bounds::left).left),
            round_down(cells.front().top),
            std::min(round_up(std::ranges::max(cells, {}, &Bounds::right).right), image.width),
            std::min(round_up(cells.back().bottom), image.height)};
}

void copy(const Image& from, Bounds area, Image& to, Offset at) {
    for (int y = area.top; y < area.bottom; ++y) {
        std::copy_n(from.row<std::uint32_t>(y) + area.left, area.width(),
                    to.row<std::uint32_t>(at.y + y - area.top) + at.x);
    }
}

Image cut(const Image& image, Bounds area) {
    Image part({area.width(), area.height()});
    copy(image, area, part, {});
    return part;
}

bool suits_overlay(const Image& image, const std::vector<Bounds>& cells, Bounds area) {
    const auto is_solid = [&](Bounds cell) {
        return all_alpha(image, cell, [](int alpha, int, int) { return alpha == 255; });
    };
    return static_cast<double>(cells.size()) * kCellPx * kCellPx <=
               kMaxOverlaidShare * static_cast<double>(area.area()) &&
           std::ranges::all_of(cells, is_solid);
}

}  // namespace

std::optional<Patch> Patcher::patch_for(const Image& image) {
    if (!shown_) {
        const Bounds whole = Bounds::all_of(image.size());
        shown_ = cut(image, whole);
        return Patch{{}, cut(image, whole)};
    }

    const std::vector<Bounds> cells = changed_cells(*shown_, image, tolerance_);
    if (cells.empty()) return std::nullopt;
    const Bounds area = blocks_around(cells, image.size());
    Patch patch{{area.left, area.top}, cut(image, area), suits_overlay(image, cells, area)};
    if (!patch.is_overlay) {
        copy(image, area, *shown_, patch.at);
        return patch;
    }

    const std::span<std::uint8_t> bytes = patch.pixels.bytes();
    for (std::size_t alpha = 3; alpha < bytes.size(); alpha += 4) bytes[alpha] = 0;
    for (const Bounds& cell : cells) {
        copy(image, cell, patch.pixels, {cell.left - area.left, cell.top - area.top});
        copy(image, cell, *shown_, {cell.left, cell.top});
    }
    return patch;
}

}  // namespace retrofx::media
