#pragma once

#include <array>
#include <string>
#include <vector>

#include "media/write/sink.h"

namespace retrofx::jobs::size_cap {

/// Where a coder's bytes were measured. WebP turns lossless between the last two.
inline constexpr std::array kQualityMarks{1.0, 20.0, 40.0, 60.0, 80.0, 90.0, 99.9, 100.0};

/// What is usual for a format. The search starts from these, and corrects them as it measures.
struct CodecModel {
    media::Format format;
    bool is_video = false;   ///< Has even sides and sound, and plays at any rate.
    double bytes_per_pixel;  ///< Of a busy frame, at the default quality.
    double area_power;       ///< Bytes go with the area to this power,
    double rate_power;       ///< and with the frame rate to this one.

    /// At each of kQualityMarks, the logarithm to base 2 of the bytes over the default quality's.
    std::array<double, kQualityMarks.size()> log_bytes{};
    double smears_below = 0;      ///< The quality under which a picture looks damaged.
    double points_per_grade = 0;  ///< Of quality, that make it plainly worse. 0 if it has none.

    bool has_quality() const { return points_per_grade > 0; }

    /// The logarithm to base 2 of the bytes at one quality over those at another.
    double doublings(double from, double to) const;

    /// The grades by which a quality is under `smears_below`. Negative above it.
    double damage(double quality) const {
        return has_quality() ? (smears_below - quality) / points_per_grade : 0;
    }
};

/// Null for a format that is several files or a raw stream, and so cannot be fitted.
const CodecModel* codec_model_of(media::Format format);

/// "gif", "mp4" and the rest.
std::vector<std::string> fitted_formats();

}  // namespace retrofx::jobs::size_cap
