#include "media/color/frame_color.h"

#include <string>
#include <string_view>

#include "media/color/embedded_profile.h"
#include "media/color/to_rgba.h"
#include "media/read/track_info.h"

namespace retrofx::media {
namespace {

/// The profile from a frame's colour tags. Standard-definition tags count as sRGB, because screen
/// captures and PAL transfers get them along with the SD matrix, without being converted.
ColorProfile tagged_profile(const AVFrame& frame) {
    const AVColorPrimaries primaries = frame.color_primaries;
    const AVColorTransferCharacteristic transfer = frame.color_trc;
    const bool has_sd_primaries = primaries == AVCOL_PRI_BT470BG ||
                                  primaries == AVCOL_PRI_SMPTE170M ||
                                  primaries == AVCOL_PRI_SMPTE240M;
    const bool has_sd_transfer = transfer == AVCOL_TRC_GAMMA22 || transfer == AVCOL_TRC_GAMMA28;
    return cicp_profile(has_sd_primaries ? AVCOL_PRI_UNSPECIFIED : primaries,
                        has_sd_transfer ? AVCOL_TRC_UNSPECIFIED : transfer);
}

/// Converting a wide gamut from 8 bits would add to the YUV conversion's rounding errors.
PixelFormat working_format(const ColorProfile& profile) {
    const bool needs_depth = profile.icc.empty() && profile != ColorProfile{};
    return needs_depth ? PixelFormat::Rgba16 : PixelFormat::Rgba8;
}

}  // namespace

FrameColor::FrameColor(const Demuxer& demuxer, ProfileUse use) : file_(demuxer.file()), use_(use) {
    const std::string_view icc = stream_side_data(*demuxer.video_stream(), AV_PKT_DATA_ICC_PROFILE);
    if (demuxer.is_animation()) {
        container_profile_ = animation_profile(file_);
    } else if (!icc.empty()) {
        container_profile_ = {.icc = std::string(icc)};
    }
}

ColorProfile FrameColor::profile_of(const AVFrame& frame) const {
    if (use_ == ProfileUse::Ignore) {
        // HDR values cannot be shown as sRGB, so they are tone-mapped even here.
        const ColorProfile tagged = tagged_profile(frame);
        return is_hdr(tagged) && tagged.is_valid ? tagged : ColorProfile{};
    }
    if (container_profile_) return *container_profile_;
    const AVFrameSideData* icc = av_frame_get_side_data(&frame, AV_FRAME_DATA_ICC_PROFILE);
    if (icc == nullptr) return tagged_profile(frame);
    return {.icc = {reinterpret_cast<const char*>(icc->data), icc->size}};
}

Image FrameColor::to_srgb(const AVFrame& frame) const {
    const ColorProfile profile = profile_of(frame);
    return media::to_srgb(to_rgba(frame, working_format(profile)), profile, PixelFormat::Rgba8,
                          file_);
}

std::optional<Image> FrameColor::to_srgb(const AVFrame& frame, const FrameView& view) const {
    const ColorProfile profile = profile_of(frame);
    // An average of HDR or linear values is visibly not that of the colours that are shown.
    const bool is_like_srgb = profile.transfer == Transfer::Srgb ||
                              (profile.transfer == Transfer::Gamma && profile.gamma >= 1.8);
    if (!has_planar_view(frame, view) || (view.averages() && !is_like_srgb)) return std::nullopt;
    return media::to_srgb(to_rgba(frame, view, working_format(profile)), profile,
                          PixelFormat::Rgba8, file_);
}

}  // namespace retrofx::media
