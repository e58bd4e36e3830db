#pragma once

#include <array>

#include "base/image.h"

namespace retrofx::media {

/// The qualities at which CodecModel::log_bytes is measured. WebP becomes lossless between the last
/// two.
inline constexpr std::array kQualityMarks{1.0, 20.0, 40.0, 60.0, 80.0, 90.0, 99.9, 100.0};

/// How a format's file size typically responds to frame size, frame rate and quality. The size
/// cap's search starts from this model and corrects it as it measures. The figures are means over
/// four clips, scrolling and nearly still, through vhs, tv, demo and no look.
struct CodecModel {
    double bytes_per_pixel = 1;  ///< For a busy frame at the default quality.
    double area_power = 0.9;     ///< Bytes are proportional to the frame's area to this power.
    double rate_power = 1;       ///< Bytes are proportional to the frame rate to this power.

    // The next three apply only to a format that has a quality.

    /// At each of kQualityMarks, log2 of the bytes relative to the default quality.
    std::array<double, kQualityMarks.size()> log_bytes{};
    double smears_below = 0;      ///< The quality below which compression artefacts are visible.
    double points_per_grade = 0;  ///< The drop in quality that makes an image plainly worse.

    /// The time base of frame delays, if it is coarse enough to make some frame rates uneven.
    int ticks_per_second = 0;
    /// Whether an Rgba8 frame is stored exactly at every quality. Null if that is never known.
    bool (*stores_exactly)(const Image& frame) = nullptr;

    /// log2 of the bytes at quality `to` relative to those at quality `from`.
    double doublings(double from, double to) const;

    /// How many grades `quality` is below `smears_below`. Negative above it.
    double damage(double quality) const {
        return points_per_grade > 0 ? (smears_below - quality) / points_per_grade : 0;
    }
};

}  // namespace retrofx::media
