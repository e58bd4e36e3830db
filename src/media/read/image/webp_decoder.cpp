#include <cstdint>
#include <cstring>
#include <string>
#include <utility>

#include <webp/demux.h>

#include "base/interrupt.h"
#include "media/av/demuxer.h"
#include "media/color/embedded_profile.h"
#include "media/read/image/image_chunks.h"
#include "media/read/image/image_decoder.h"
#include "media/read/image/still_header.h"

namespace retrofx::media {
namespace {

/// Browsers play a delay of 10 ms or less as 100 ms.
double played_seconds(int milliseconds) {
    return milliseconds <= 10 ? 0.1 : milliseconds / 1000.0;
}

/// Decodes with libwebp, as browsers do. FFmpeg cannot read animated WebP, and upsamples a still's
/// chroma differently.
class WebpDecoder final : public ImageDecoder {
public:
    explicit WebpDecoder(const InputFile& file) : file_(file), bytes_(read_still_bytes(file)) {
        const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size()};
        WebPBitstreamFeatures features;
        if (WebPGetFeatures(data.bytes, data.size, &features) == VP8_STATUS_OK) {
            stored_size_ = {features.width, features.height};
            check_size(file_, stored_size_);
            decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
        }
        if (!decoder_) refuse(file_, "it is cut short or damaged");
        orientation_ = exif_orientation(find_webp_chunk(bytes_, "EXIF"));
        info_.size = info_.display_size = upright(stored_size_, orientation_);
        info_.profile = embedded_profile(StillKind::WebP, bytes_);
        read_frame_headers();
    }

    Image frame(std::size_t index) override {
        if (index < next_index_) {
            WebPAnimDecoderReset(decoder_.get());
            next_index_ = 0;
        }
        std::uint8_t* pixels = nullptr;
        do {
            stop_if_interrupted();
            int end_ms = 0;
            if (WebPAnimDecoderGetNext(decoder_.get(), &pixels, &end_ms) == 0) {
                refuse(file_, "it is damaged");
            }
        } while (next_index_++ < index);
        Image image(stored_size_);
        std::memcpy(image.row(0), pixels, image.bytes().size());
        return upright(std::move(image), orientation_);
    }

private:
    void read_frame_headers() {
        const WebPDemuxer* frames = WebPAnimDecoderGetDemuxer(decoder_.get());
        WebPIterator each;
        for (int more = WebPDemuxGetFrame(frames, 1, &each); more != 0;
             more = WebPDemuxNextFrame(&each)) {
            info_.delays.push_back(played_seconds(each.duration));
            // A frame's alpha may only mean "unchanged", but finding that out would need decoding.
            const bool leaves_hole =
                each.frame_num == 1 && Size{each.width, each.height} != stored_size_;
            info_.has_alpha |= each.has_alpha != 0 || leaves_hole ||
                               each.dispose_method == WEBP_MUX_DISPOSE_BACKGROUND;
        }
        WebPDemuxReleaseIterator(&each);
        if (info_.delays.empty()) refuse(file_, "it has no picture");
    }

    const InputFile& file_;
    std::string bytes_;
    std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder_{
        nullptr, WebPAnimDecoderDelete};
    Size stored_size_;
    Orientation orientation_;
    std::size_t next_index_ = 0;
};

}  // namespace

std::unique_ptr<ImageDecoder> open_webp(const InputFile& file) {
    return std::make_unique<WebpDecoder>(file);
}

}  // namespace retrofx::media
