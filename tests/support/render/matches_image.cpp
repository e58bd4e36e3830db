#include "support/render/matches_image.h"

#include <cmath>

#include <fmt/core.h>

namespace retrofx::test {

bool MatchesImage::match(const Pixels& actual) const {
    finding_.clear();
    if (actual.size() != expected_.size()) return false;

    double worst = 0;
    double squares = 0;
    Offset worst_at;
    for (int y = 0; y < actual.size().height; ++y) {
        for (int x = 0; x < actual.size().width; ++x) {
            const Rgba gap =
                actual.at(x, y).premultiplied() + expected_.at(x, y).premultiplied() * -1;
            for (const double error : {gap.r, gap.g, gap.b, gap.a}) {
                squares += error * error;
                if (std::abs(error) <= worst || std::isnan(worst)) continue;
                worst = std::abs(error);
                worst_at = {x, y};
            }
        }
    }
    const double rms = std::sqrt(squares / (4 * static_cast<double>(actual.size().area())));
    finding_ = fmt::format(
        "\nthe worst pixel is ({}, {}): {} against {}\n"
        "in steps of 8 bits, it is off by {:.2f} of {:.2f} allowed; rms {:.2f} of {:.2f}",
        worst_at.x, worst_at.y, to_string(actual.at(worst_at.x, worst_at.y)),
        to_string(expected_.at(worst_at.x, worst_at.y)), worst / kStep, tolerance_.worst / kStep,
        rms / kStep, tolerance_.rms / kStep);
    return worst <= tolerance_.worst && rms <= tolerance_.rms;
}

std::string MatchesImage::describe() const {
    return "matches a picture of " + to_string(expected_.size()) + finding_;
}

std::string to_string(Rgba color) {
    const Rgba steps = color * 255;
    return fmt::format("({:.4g}, {:.4g}, {:.4g}, {:.4g})", steps.r, steps.g, steps.b, steps.a);
}

}  // namespace retrofx::test
