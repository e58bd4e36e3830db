#include "media/write/codec_model.h"

#include <cmath>

namespace retrofx::media {
namespace {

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

}  // namespace retrofx::media
