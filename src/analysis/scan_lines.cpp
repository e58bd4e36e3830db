#include "analysis/scan_lines.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace retrofx::analysis {
namespace {

constexpr int kMaxLinesInFrame = 24 * ScanLines::kBand;
constexpr int kBusiestLines = 12 * ScanLines::kBand;

Image lines_of(const Image& sample, Rect area, Axis axis) {
    const bool is_x = axis == Axis::X;
    const int length = is_x ? area.size.width : area.size.height;
    const int across = is_x ? area.size.height : area.size.width;
    const int bands = (std::min(across, kMaxLinesInFrame) - 1) / ScanLines::kBand + 1;
    Image lines({bands * ScanLines::kBand, length}, PixelFormat::Gray8);

    const std::ptrdiff_t stride = sample.size().width;
    std::vector<std::ptrdiff_t> starts(lines.size().width);
    for (std::ptrdiff_t i = 0; i < std::ssize(starts); ++i) {
        starts[i] = i * across / std::ssize(starts) * (is_x ? stride : 1);
    }
    for (int position = 0; position < length; ++position) {
        const std::uint8_t* from =
            sample.row(area.corner.y) + area.corner.x + position * (is_x ? 1 : stride);
        std::ranges::transform(starts, lines.row(position),
                               [from](std::ptrdiff_t start) { return from[start]; });
    }
    return lines;
}

/// Appends each line's summed differences.
void add_detail(const Image& lines, std::vector<int>& detail) {
    const auto [count, length] = lines.size();
    detail.resize(detail.size() + count);
    int* sums = &detail[detail.size() - count];
    for (int position = 1; position < length; ++position) {
        const std::uint8_t* before = lines.row(position - 1);
        const std::uint8_t* row = lines.row(position);
        for (int i = 0; i < count; ++i) sums[i] += std::abs(row[i] - before[i]);
    }
}

}  // namespace

ScanLines::ScanLines(const Samples& samples, Rect area, Axis axis)
    : busiest({kBusiestLines, axis == Axis::X ? area.size.width : area.size.height},
              PixelFormat::Gray8) {
    std::vector<int> detail;
    for (const Image& sample : samples) {
        add_detail(frames.emplace_back(lines_of(sample, area, axis)), detail);
    }
    const int count = frames.front().size().width;
    gap = 1.0 * (axis == Axis::X ? area.size.height : area.size.width) / count;
    for (int i = 0; i < kBusiestLines; ++i) {
        const auto first = detail.begin() + std::ssize(detail) * i / kBusiestLines;
        const auto last = detail.begin() + std::ssize(detail) * (i + 1) / kBusiestLines;
        const auto line = std::max_element(first, last) - detail.begin();
        const std::uint8_t* from = frames[line / count].row(0) + line % count;
        std::uint8_t* to = busiest.row(0) + i;
        for (std::ptrdiff_t position = 0; position < length(); ++position) {
            to[position * kBusiestLines] = from[position * count];
        }
    }
}

}  // namespace retrofx::analysis
