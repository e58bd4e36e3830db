#pragma once

// Scan conversion: which pixels, and which samples of them, a set of triangles covers.

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "geom/triangles.h"

namespace retrofx::geom {

constexpr int kSamples = 4;
constexpr unsigned kAllSamples = (1U << kSamples) - 1;

/// Neighbouring pixels of one row, in which the same samples are covered.
struct Span {
    Offset start;
    int length = 0;
    unsigned samples = kAllSamples;  ///< One bit for each.
};

using SpanVisitor = std::function<void(const Span&)>;

/// Visits the pixels whose centres the triangles cover. A centre on a shared edge is visited once.
void scan_centres(const Triangles& triangles, Size image, const SpanVisitor& visit);

/// A multisampled mask. Each sample is either in or out, so adjacent triangles leave no seam.
class Coverage {
public:
    explicit Coverage(Size image);

    void add(const Triangles& triangles) { paint(triangles, true); }
    void remove(const Triangles& triangles) { paint(triangles, false); }

    /// Visits what is covered, and empties the mask.
    void drain(const SpanVisitor& visit);

private:
    /// 64 pixels of a row, with one word for each sample.
    using Block = std::array<std::uint64_t, kSamples>;

    void paint(const Triangles& triangles, bool is_set);

    Size image_;
    std::size_t blocks_in_row_;
    std::vector<Block> blocks_;
    Offset low_;   ///< The first block that may hold a bit.
    Offset high_;  ///< Just past the last one.
};

}  // namespace retrofx::geom
