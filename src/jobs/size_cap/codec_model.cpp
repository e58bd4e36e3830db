#include "jobs/size_cap/codec_model.h"

#include <algorithm>
#include <cmath>

namespace retrofx::jobs::size_cap {
namespace {

using media::Format;

// Means over four clips: scrolling and nearly still, through vhs, tv, demo and no look.
constexpr std::array kCoders{
    CodecModel{
        Format::Gif, false, 0.2, 0.88, 0.85, {-1.9, -1.7, -1.3, -0.65, 0, 0.3, 0.6, 0.6}, 44, 22},
    CodecModel{
        Format::Webp, false, 0.2, 0.8, 0.9, {-2.3, -1.3, -0.8, -0.5, 0, 0.5, 1.4, 2.6}, 40, 35},
    CodecModel{Format::Apng, false, 1, 0.9, 1},
    CodecModel{Format::Png, false, 1, 0.9, 1},
    CodecModel{
        Format::Mp4, true, 0.03, 0.75, 0.25, {-4.4, -3.9, -2.9, -1.5, 0, 0.7, 1.3, 1.3}, 42, 15},
    CodecModel{
        Format::Webm, true, 0.03, 0.75, 0.55, {-3.5, -2.6, -1.7, -0.8, 0, 0.8, 1.5, 1.5}, 40, 20},
    CodecModel{Format::Mov, true, 0.8, 0.9, 1},
    CodecModel{Format::Mkv, true, 1, 0.9, 1},
};

double log_bytes_at(const CodecModel& codec_model, double quality) {
    std::size_t above = 1;
    while (above + 1 < kQualityMarks.size() && kQualityMarks[above] < quality) ++above;
    const double from = kQualityMarks[above - 1];
    return std::lerp(codec_model.log_bytes[above - 1], codec_model.log_bytes[above],
                     (quality - from) / (kQualityMarks[above] - from));
}

}  // namespace

double CodecModel::doublings(double from, double to) const {
    return log_bytes_at(*this, to) - log_bytes_at(*this, from);
}

const CodecModel* codec_model_of(Format format) {
    const auto* found = std::ranges::find(kCoders, format, &CodecModel::format);
    return found != kCoders.end() ? found : nullptr;
}

std::vector<std::string> fitted_formats() {
    std::vector<std::string> names;
    names.reserve(kCoders.size());
    for (const CodecModel& codec_model : kCoders) names.push_back(to_string(codec_model.format));
    return names;
}

}  // namespace retrofx::jobs::size_cap
