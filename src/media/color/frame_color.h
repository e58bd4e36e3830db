#pragma once

#include <optional>

#include "base/frame_view.h"
#include "base/image.h"
#include "media/av/demuxer.h"
#include "media/color/color_profile.h"

namespace retrofx::media {

/// Converts the decoded frames of one video to sRGB. An ICC profile, or an APNG's colour chunks,
/// take precedence over a frame's colour tags.
class FrameColor {
public:
    /// The demuxer must outlive this.
    FrameColor(const Demuxer& demuxer, ProfileUse use);

    /// The result is Rgba8.
    Image to_srgb(const AVFrame& frame) const;

    /// Converts only a view of the frame, unless the result needs every pixel converted first.
    std::optional<Image> to_srgb(const AVFrame& frame, const FrameView& view) const;

private:
    ColorProfile profile_of(const AVFrame& frame) const;

    const InputFile& file_;
    ProfileUse use_;
    std::optional<ColorProfile> container_profile_;
};

}  // namespace retrofx::media
