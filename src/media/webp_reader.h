#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/image.h"
#include "base/input_file.h"
#include "base/time.h"
#include "media/frame_start.h"

struct WebPAnimDecoder;

namespace retrofx::media {

/// Whether a file is a WebP that is laid out as an animation, even of one frame.
bool is_webp_animation(const InputFile& file);

/// The frames of a WebP, as browsers show them. FFmpeg reads no animation, and scales a still's
/// chroma in another way. Failures are InputErrors.
class WebpReader {
public:
    explicit WebpReader(const std::filesystem::path& path);

    Size size() const { return size_; }
    bool has_alpha() const { return has_alpha_; }
    bool is_still() const { return lengths_.size() == 1; }
    Rational fps() const;
    double seconds() const { return starts_.back().seconds + lengths_.back(); }
    const FrameStarts& frame_starts() const { return starts_; }

    Image first_frame() && { return decode_until(1); }

    /// As VideoReader's.
    ImagePtr frame_at(double seconds);

private:
    struct FreeDecoder {
        void operator()(WebPAnimDecoder* decoder) const;
    };

    /// Goes on to the frame of this number, from 1.
    Image decode_until(std::ptrdiff_t number);

    InputFile file_;
    std::string bytes_;
    std::unique_ptr<WebPAnimDecoder, FreeDecoder> decoder_;
    Size size_;
    bool has_alpha_ = false;
    std::vector<double> lengths_;
    FrameStarts starts_;
    std::ptrdiff_t decoded_ = 0;  ///< Frames so far; `image_` is the last of them.
    ImagePtr image_;
};

}  // namespace retrofx::media
