#pragma once

#include <filesystem>
#include <memory>

#include "base/image.h"
#include "media/color/color_profile.h"

namespace retrofx::media {

class AnimationReader;

class VideoReader {
public:
    explicit VideoReader(const std::filesystem::path& path, ProfileUse use = ProfileUse::Apply);
    ~VideoReader();

    /// The Rgba8 frame on screen `seconds` after the first frame; past the end, the last one.
    /// Any order of times gives the same pixels, and rising times are fastest. Falling times
    /// hold a bounded run of frames. While the frame is the same, so is the pointer.
    ImagePtr frame_at(double seconds);

private:
    class Impl;
    std::unique_ptr<Impl> decoder_;
    std::unique_ptr<AnimationReader> animation_;  ///< Set if `decoder_` is not.
};

}  // namespace retrofx::media
