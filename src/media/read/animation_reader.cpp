#include "media/read/animation_reader.h"

#include <algorithm>

#include "media/read/nominal_fps.h"
#include "media/read/track_info.h"

namespace retrofx::media {

AnimationReader::AnimationReader(const std::filesystem::path& path, ProfileUse use,
                                 const Open& open)
    : file_(path),
      decoder_(open(file_)),
      profile_(use == ProfileUse::Apply ? info().profile : ColorProfile{}) {
    constexpr double kRoundingSeconds = 0.0009;  // Most writers round delays to milliseconds.
    constexpr double kUnstatedDelay = 0.1;       // As in browsers.
    double start = 0;
    for (const double delay : info().delays) {
        const double previous = lengths_.empty() ? 0 : lengths_.back();
        starts_.push_back({start, start - std::min(kRoundingSeconds, previous / 4)});
        start += lengths_.emplace_back(delay > 0 ? delay : kUnstatedDelay);
    }
}

Rational AnimationReader::fps() const {
    return rate_of_delays(lengths_);
}

MediaInfo AnimationReader::describe() const {
    check_length(file_, seconds());
    return {.size = info().size,
            .display_size = info().display_size,
            .may_be_transparent = info().has_alpha,
            .fps = fps(),
            .seconds = seconds(),
            .frame_starts = std::make_shared<FrameStarts>(starts_)};
}

ImagePtr AnimationReader::frame_at(double seconds) {
    const auto next = std::ranges::upper_bound(starts_, seconds + kTimeSlack, {}, &FrameStart::due);
    const std::size_t wanted = std::max<std::ptrdiff_t>(next - starts_.begin(), 1) - 1;
    if (!image_ || wanted != index_) {
        image_ = std::make_shared<const Image>(
            to_srgb(decoder_->frame(wanted), profile_, PixelFormat::Rgba8, file_));
        index_ = wanted;
    }
    return image_;
}

}  // namespace retrofx::media
