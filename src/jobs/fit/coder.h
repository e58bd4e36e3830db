#pragma once

#include <string>
#include <vector>

#include "media/sink.h"

namespace retrofx::jobs::fit {

/// What is usual for a format. The search starts from these, and corrects them as it measures.
struct Coder {
    media::Format format;
    double bytes_per_pixel;     ///< Of a busy frame, at the default quality.
    double area_power;          ///< Bytes go with the area to this power,
    double rate_power;          ///< and with the frame rate to this one.
    double points_per_halving;  ///< Of quality, that halve the bytes. 0 if it has no quality.
    double smears_below;        ///< The quality under which a picture looks damaged.
    bool is_video;              ///< Has even sides and sound, and plays at any rate.

    bool has_quality() const { return points_per_halving > 0; }

    /// The logarithm to base 2 of the bytes at one quality over those at another.
    double doublings(double from, double to) const {
        return has_quality() ? (to - from) / points_per_halving : 0;
    }
};

/// Null for a format that is several files or a raw stream, and so cannot be fitted.
const Coder* coder_of(media::Format format);

/// "gif", "mp4" and the rest.
std::vector<std::string> fitted_formats();

}  // namespace retrofx::jobs::fit
