#include "media/webp_reader.h"

#include <algorithm>
#include <cstring>

#include <webp/demux.h>

#include "base/interrupt.h"
#include "media/bytes.h"
#include "media/demuxer.h"
#include "media/still_header.h"
#include "media/usual_rate.h"

namespace retrofx::media {
namespace {

/// Browsers play a delay of 10 ms or less as 100 ms.
double played_seconds(int milliseconds) {
    return milliseconds <= 10 ? 0.1 : milliseconds / 1000.0;
}

}  // namespace

bool is_webp_animation(const InputFile& file) {
    const std::string head = read_part(file, 0, 21);
    return bytes_at(head, 8, 8) == "WEBPVP8X" &&
           (number_at(head, 20, 1, Endian::Little) & ANIMATION_FLAG) != 0;
}

void WebpReader::FreeDecoder::operator()(WebPAnimDecoder* decoder) const {
    WebPAnimDecoderDelete(decoder);
}

WebpReader::WebpReader(const std::filesystem::path& path)
    : file_(path), bytes_(read_still_bytes(file_)) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size()};
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(data.bytes, data.size, &features) == VP8_STATUS_OK) {
        size_ = {features.width, features.height};
        check_size(file_, size_);
        decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
    }
    if (!decoder_) refuse(file_, "it is cut or damaged");

    const WebPDemuxer* frames = WebPAnimDecoderGetDemuxer(decoder_.get());
    WebPIterator frame;
    for (int more = WebPDemuxGetFrame(frames, 1, &frame); more != 0;
         more = WebPDemuxNextFrame(&frame)) {
        lengths_.push_back(played_seconds(frame.duration));
        // A frame's own alpha may only mean "as before", but that takes decoding to tell.
        const bool leaves_hole = frame.frame_num == 1 && Size{frame.width, frame.height} != size_;
        has_alpha_ |= frame.has_alpha != 0 || leaves_hole ||
                      frame.dispose_method == WEBP_MUX_DISPOSE_BACKGROUND;
    }
    WebPDemuxReleaseIterator(&frame);
    if (lengths_.empty()) refuse(file_, "it has no picture");
    constexpr double kRoundingSeconds = 0.0009;  // Delays are whole milliseconds.
    double start = 0;
    for (const double length : lengths_) {
        starts_.push_back({start, start - kRoundingSeconds});
        start += length;
    }
}

Rational WebpReader::fps() const {
    return rate_of_delays(lengths_);
}

ImagePtr WebpReader::frame_at(double seconds) {
    const auto next = std::ranges::upper_bound(starts_, seconds + kTimeSlack, {}, &FrameStart::due);
    const std::ptrdiff_t wanted = std::max<std::ptrdiff_t>(next - starts_.begin(), 1);
    if (wanted == decoded_) return image_;
    if (wanted < decoded_) {
        WebPAnimDecoderReset(decoder_.get());
        decoded_ = 0;
    }
    return image_ = std::make_shared<const Image>(decode_until(wanted));
}

Image WebpReader::decode_until(std::ptrdiff_t number) {
    std::uint8_t* pixels = nullptr;
    do {
        stop_if_interrupted();
        int end_ms = 0;
        if (WebPAnimDecoderGetNext(decoder_.get(), &pixels, &end_ms) == 0) {
            refuse(file_, "it is damaged");
        }
    } while (++decoded_ < number);
    Image image(size_);
    std::memcpy(image.row(0), pixels, image.bytes().size());
    return image;
}

}  // namespace retrofx::media
