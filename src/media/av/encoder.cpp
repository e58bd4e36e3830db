#include "media/av/encoder.h"

#include "base/error.h"

namespace retrofx::media {

Encoder::Encoder(Muxer& muxer, const std::string& encoder_name)
    : muxer_(muxer), name_("the encoder " + encoder_name) {
    const AVCodec* codec = avcodec_find_encoder_by_name(encoder_name.c_str());
    if (codec == nullptr) {
        muxer.fail("this system's FFmpeg libraries were built without " + name_);
    }
    encoder_.reset(allocated(avcodec_alloc_context3(codec)));
    encoder_->flags |= AV_CODEC_FLAG_BITEXACT;
    if (muxer.wants_global_header()) encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
}

void Encoder::open(const Options& options) {
    for (const auto& [option, value] : options) {
        muxer_.check(av_opt_set(encoder_.get(), option, value.c_str(), AV_OPT_SEARCH_CHILDREN),
                     name_ + ", " + option);
    }
    muxer_.check(avcodec_open2(encoder_.get(), nullptr, nullptr), name_);
    stream_ = &muxer_.add_stream();
    muxer_.check(avcodec_parameters_from_context(stream_->codecpar, encoder_.get()), name_);
    stream_->time_base = encoder_->time_base;
    if (encoder_->codec_type == AVMEDIA_TYPE_VIDEO) {
        stream_->avg_frame_rate = encoder_->framerate;
        stream_->sample_aspect_ratio = encoder_->sample_aspect_ratio;
    }
}

void Encoder::send(const AVFrame* frame) {
    muxer_.check(avcodec_send_frame(encoder_.get(), frame), name_);
    while (true) {
        const int status = avcodec_receive_packet(encoder_.get(), packet_.get());
        if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return;
        muxer_.check(status, name_);

        // libx264 leaves the duration at zero, and the file then ends one frame early.
        if (encoder_->codec_type == AVMEDIA_TYPE_VIDEO) {
            packet_->duration = duration_ ? duration_(packet_->pts) : 1;
        }
        if (fix_) fix_(*packet_);
        if (!filter_ || filter_(*packet_)) write(*packet_);
    }
}

}  // namespace retrofx::media
