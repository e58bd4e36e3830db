#include "render/tiles/change_map.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/error.h"
#include "base/vectorised.h"

namespace retrofx::render {
namespace {

using Word = std::uint64_t;
constexpr int kMaxCells = 255;

RETROFX_VECTORISED
void add_differences(const std::uint8_t* __restrict before, const std::uint8_t* __restrict after,
                     std::size_t count, std::uint8_t* __restrict differences) {
    for (std::size_t i = 0; i < count; ++i) differences[i] |= before[i] ^ after[i];
}

bool has_bit_set(const std::uint8_t* bytes, std::size_t count) {
    if (count < sizeof(Word)) return std::any_of(bytes, bytes + count, std::identity());
    Word all = 0;
    for (std::size_t i = 0; i < count; i += sizeof(Word)) {
        Word word = 0;
        std::memcpy(&word, bytes + i, sizeof(Word));
        all |= word;
    }
    return all != 0;
}

}  // namespace

int cell_px_of(Size image) {
    const unsigned min = (std::max(image.width, image.height) + kMaxCells - 1) / kMaxCells;
    return static_cast<int>(std::bit_ceil(std::max(min, 2U)));
}

ChangeMap::ChangeMap(const Image& before, const Image& after) {
    expect(before.size() == after.size() && before.format() == after.format(), "like images");
    const auto [width, height] = after.size();
    const int cell_px = cell_px_of(after.size());
    const std::size_t cell_bytes = cell_px * bytes_per_pixel(after.format());
    cells_ = {(width + cell_px - 1) / cell_px, (height + cell_px - 1) / cell_px};
    counts_.resize(Size{cells_.width + 1, cells_.height + 1}.area());

    std::vector<std::uint8_t> differences(cells_.width * cell_bytes);
    for (int row = 0; row < cells_.height; ++row) {
        std::ranges::fill(differences, 0);
        for (int y = row * cell_px; y < std::min((row + 1) * cell_px, height); ++y) {
            add_differences(before.row(y), after.row(y), after.row_bytes(), differences.data());
        }
        int* const counts = &counts_[(row + 1) * (cells_.width + 1) + 1];
        for (int column = 0, in_row = 0; column < cells_.width; ++column) {
            in_row += has_bit_set(&differences[column * cell_bytes], cell_bytes) ? 1 : 0;
            counts[column] = changed_before(column + 1, row) + in_row;
        }
    }
}

}  // namespace retrofx::render
