#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "base/image.h"
#include "base/time.h"
#include "io/input_file.h"
#include "media/read/frame_start.h"
#include "media/read/image/image_decoder.h"
#include "media/read/probe.h"

namespace retrofx::media {

/// Reads the frames of an ImageDecoder by time. Failures are InputErrors.
class AnimationReader {
public:
    using Open = std::function<std::unique_ptr<ImageDecoder>(const InputFile&)>;

    explicit AnimationReader(const std::filesystem::path& path, ProfileUse use = ProfileUse::Apply,
                             const Open& open = open_image_decoder);

    const ImageDecoder::Info& info() const { return decoder_->info(); }
    Rational fps() const;
    double seconds() const { return starts_.back().seconds + lengths_.back(); }
    /// Describes it as an animation, even if it has one frame. Throws if it is too long.
    MediaInfo describe() const;

    /// See VideoReader::frame_at().
    ImagePtr frame_at(double seconds);

private:
    InputFile file_;
    std::unique_ptr<ImageDecoder> decoder_;
    ColorProfile profile_;
    std::vector<double> lengths_;
    FrameStarts starts_;
    std::size_t index_ = 0;  ///< The frame index of `image_`.
    ImagePtr image_;
};

}  // namespace retrofx::media
