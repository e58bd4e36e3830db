#pragma once

#include <filesystem>
#include <memory>
#include <vector>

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

    /// That frame with its sides divided by `step`, in approximate colours. It costs little more
    /// than the decoding.
    ImagePtr preview_at(double seconds, int step);

private:
    class Impl;
    std::unique_ptr<Impl> decoder_;
    std::unique_ptr<AnimationReader> animation_;  ///< Set if `decoder_` is not.
};

/// For each time, that of the frame from which a reader must decode to reach it. It is always 0 in
/// a file that cannot seek.
std::vector<double> key_frames_before(const std::filesystem::path& path, std::vector<double> times);

}  // namespace retrofx::media
