#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "base/image.h"
#include "base/time.h"
#include "io/input_file.h"
#include "media/read/frame_start.h"
#include "media/read/image/image_decoder.h"

namespace retrofx::media {

/// Reads a WebP, AVIF or JPEG XL animation by time. Failures are InputErrors.
class AnimationReader {
public:
    explicit AnimationReader(const std::filesystem::path& path, ProfileUse use = ProfileUse::Apply);

    const ImageDecoder::Info& info() const { return decoder_->info(); }
    Rational fps() const;
    double seconds() const { return starts_.back().seconds + lengths_.back(); }
    const FrameStarts& frame_starts() const { return starts_; }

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
