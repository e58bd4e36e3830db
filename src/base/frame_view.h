#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "base/image.h"

namespace retrofx {

/// The pixels of a frame that are wanted: some of its columns and rows, which are then averaged by
/// area down to `size`. That describes a crop, a grid's samples, a smaller copy, or all three.
struct FrameView {
    std::vector<int> columns;  ///< Ascending.
    std::vector<int> rows;
    Size size;

    /// Every `step`th pixel of an area, starting half a step in.
    static FrameView of(Rect area, int step = 1);

    Size picked() const {
        return {static_cast<int>(columns.size()), static_cast<int>(rows.size())};
    }
    bool averages() const { return size != picked(); }
    bool is_whole(Size frame) const { return size == frame; }
    FrameView shrunk_to(Size smaller) const { return {columns, rows, smaller}; }

    bool operator==(const FrameView&) const = default;
};

/// One channel of a frame. Samples of more than 8 bits are 16-bit words.
struct SamplePlane {
    const std::uint8_t* top_row = nullptr;
    std::ptrdiff_t stride = 0;  ///< In bytes.
    int depth = 8;
    Offset log2_subsampling;  ///< A sample covers this power of two of pixels along each axis.
};

/// Writes one sample for each pixel of the view, at the plane's depth.
void copy_view(const SamplePlane& plane, const FrameView& view, std::uint8_t* top_row,
               std::ptrdiff_t stride);

/// The view of an Rgba8 or Rgba16 image. Averages are weighted by alpha.
Image image_in_view(const Image& frame, const FrameView& view);

/// The views that have been made of one frame, so that a frame that repeats keeps its pointers.
class ViewCache {
public:
    ImagePtr get(const FrameView& view, const std::function<ImagePtr()>& make);
    void clear() { views_.clear(); }

    /// Makes the view from a whole frame, and forgets those of any other frame.
    ImagePtr get(const FrameView& view, const ImagePtr& frame);

private:
    ImagePtr frame_;
    std::vector<std::pair<FrameView, ImagePtr>> views_;
};

}  // namespace retrofx
