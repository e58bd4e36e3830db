#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "base/frame_view.h"
#include "base/image.h"
#include "media/color/color_profile.h"

namespace retrofx::media {

class AnimationReader;

class VideoReader {
public:
    /// Skimming seeks over much shorter gaps, which is faster for requests that are key frames.
    enum class Access { Play, Skim };

    explicit VideoReader(const std::filesystem::path& path, ProfileUse use = ProfileUse::Apply,
                         Access access = Access::Play);
    ~VideoReader();

    /// The Rgba8 frame displayed `seconds` after the first frame, or the last frame past the end.
    /// Any order of requests gives the same pixels. Increasing times are fastest, and decreasing
    /// times buffer a bounded run of frames. Consecutive requests for one frame return the same
    /// pointer.
    ImagePtr frame_at(double seconds);

    /// A view of that frame, which likewise keeps its pointer. In most formats only the view's own
    /// pixels are converted, so a small one costs little more than the decoding.
    ImagePtr view_at(double seconds, const FrameView& view);

private:
    class Impl;
    std::unique_ptr<Impl> decoder_;
    std::unique_ptr<AnimationReader> animation_;  ///< Set if `decoder_` is not.
    ViewCache animation_views_;
};

/// For each time, that of the frame from which a reader must decode to reach it. It is always 0 in
/// a file that cannot seek.
std::vector<double> key_frames_before(const std::filesystem::path& path, std::vector<double> times);

}  // namespace retrofx::media
