#pragma once

#include <cstdint>
#include <vector>

#include "base/image.h"

namespace retrofx::render {

/// The side of the squares in which an image's changes are told. They can be counted in a byte.
int cell_px_of(Size image);

/// Cells from one corner to the other, both included. It is empty if they are the wrong way round.
struct CellBox {
    std::uint8_t left = 0;
    std::uint8_t top = 0;
    std::uint8_t right = 0;
    std::uint8_t bottom = 0;
};

/// The cells in which two images of one size and format differ.
class ChangeMap {
public:
    ChangeMap(const Image& before, const Image& after);

    bool touches(CellBox box) const {
        return box.left <= box.right &&
               changed_before(box.right + 1, box.bottom + 1) + changed_before(box.left, box.top) !=
                   changed_before(box.left, box.bottom + 1) +
                       changed_before(box.right + 1, box.top);
    }

    /// Of the cells, from 0 to 1.
    double share() const { return counts_.back() / static_cast<double>(cells_.area()); }

private:
    /// The changed cells that lie above and to the left of a corner.
    int changed_before(int x, int y) const { return counts_[y * (cells_.width + 1) + x]; }

    Size cells_;
    std::vector<int> counts_;
};

}  // namespace retrofx::render
