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

/// Plays the frames of a file that has an ImageDecoder by their delays. Failures are InputErrors.
class AnimationReader {
public:
    explicit AnimationReader(const std::filesystem::path& path, ProfileUse use = ProfileUse::Apply);

    const ImageDecoder::Info& info() const { return decoder_->info(); }
    Rational fps() const;
    double seconds() const { return starts_.back().seconds + lengths_.back(); }
    const FrameStarts& frame_starts() const { return starts_; }

    /// As VideoReader's.
    ImagePtr frame_at(double seconds);

private:
    InputFile file_;
    std::unique_ptr<ImageDecoder> decoder_;
    ColorProfile profile_;
    std::vector<double> lengths_;
    FrameStarts starts_;
    std::size_t index_ = 0;  ///< Of `image_`.
    ImagePtr image_;
};

}  // namespace retrofx::media
