#pragma once

#include <cstdint>
#include <vector>

#include "base/image.h"

namespace retrofx::render {

/// The cell size for tracking an image's changes, chosen so that cell coordinates fit in a byte.
int cell_px_of(Size image);

/// An inclusive rectangle of cells. It is empty if `left` exceeds `right`.
struct CellBox {
    std::uint8_t left = 0;
    std::uint8_t top = 0;
    std::uint8_t right = 0;
    std::uint8_t bottom = 0;
};

/// The cells in which two images of the same size and format differ, as a summed-area table.
class ChangeMap {
public:
    ChangeMap(const Image& before, const Image& after);

    bool touches(CellBox box) const {
        return box.left <= box.right &&
               changed_before(box.right + 1, box.bottom + 1) + changed_before(box.left, box.top) !=
                   changed_before(box.left, box.bottom + 1) +
                       changed_before(box.right + 1, box.top);
    }

    /// The fraction of cells that changed.
    double share() const { return counts_.back() / static_cast<double>(cells_.area()); }

private:
    /// The number of changed cells above and to the left of a grid corner.
    int changed_before(int x, int y) const { return counts_[y * (cells_.width + 1) + x]; }

    Size cells_;
    std::vector<int> counts_;
};

}  // namespace retrofx::render
