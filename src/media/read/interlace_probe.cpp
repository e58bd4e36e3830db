#include "media/read/interlace_probe.h"

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/interrupt.h"
#include "media/av/decoder.h"
#include "media/av/demuxer.h"
#include "media/read/deinterlace.h"

namespace retrofx::media {
namespace {

constexpr int kSamplePoints = 8;
constexpr int kMaxPacketsToKeyFrame = 600;

/// These codecs flag interlacing in each frame's header, which a parser reads faster than a
/// decoder.
bool can_switch(AVCodecID codec) {
    return codec == AV_CODEC_ID_H264 || codec == AV_CODEC_ID_MPEG2VIDEO;
}

bool is_always_progressive(AVCodecID codec) {
    return codec == AV_CODEC_ID_VP8 || codec == AV_CODEC_ID_VP9 || codec == AV_CODEC_ID_AV1 ||
           codec == AV_CODEC_ID_THEORA || codec == AV_CODEC_ID_GIF || codec == AV_CODEC_ID_APNG ||
           codec == AV_CODEC_ID_PNG;
}

bool header_says_progressive(AVCodecContext& context, const AVPacket& packet) {
    const std::unique_ptr<AVCodecParserContext, decltype(&av_parser_close)> parser(
        av_parser_init(context.codec_id), av_parser_close);
    if (!parser) return false;
    parser->flags |= PARSER_FLAG_COMPLETE_FRAMES;
    std::uint8_t* data = nullptr;
    int size = 0;
    av_parser_parse2(parser.get(), &context, &data, &size, packet.data, packet.size, packet.pts,
                     packet.dts, packet.pos);
    return parser->field_order == AV_FIELD_PROGRESSIVE;
}

bool read_key_packet(Demuxer& demuxer, AVPacket& packet) {
    for (int left = kMaxPacketsToKeyFrame; left > 0; --left) {
        stop_if_interrupted();
        if (demuxer.read(*demuxer.video_stream(), packet) < 0) break;
        if ((packet.flags & AV_PKT_FLAG_KEY) != 0) return true;
    }
    return false;
}

/// Returns false for damage, which is reported only if the render reaches it.
bool is_next_key_frame_interlaced(Demuxer& demuxer) {
    const AVCodecParameters& stated = *demuxer.video_stream()->codecpar;
    const AVCodec* codec = avcodec_find_decoder(stated.codec_id);
    const AvPacket packet = make_packet();
    if (codec == nullptr || !read_key_packet(demuxer, *packet)) return false;

    const AvCodec decoder = make_strict_decoder(*codec);
    if (avcodec_parameters_to_context(decoder.get(), &stated) < 0) throw std::bad_alloc();
    if (can_switch(stated.codec_id) && header_says_progressive(*decoder, *packet)) return false;
    if (avcodec_open2(decoder.get(), codec, nullptr) < 0) return false;
    // Each field may have a packet of its own.
    const AvFrame frame = make_frame();
    for (int fields = 0; fields < 2 && avcodec_send_packet(decoder.get(), packet.get()) >= 0;
         ++fields) {
        if (avcodec_receive_frame(decoder.get(), frame.get()) >= 0) return is_interlaced(*frame);
        if (demuxer.read(*demuxer.video_stream(), *packet) < 0) break;
    }
    avcodec_send_packet(decoder.get(), nullptr);
    return avcodec_receive_frame(decoder.get(), frame.get()) >= 0 && is_interlaced(*frame);
}

bool seek_to_sample(Demuxer& demuxer, int point) {
    AVFormatContext& format = demuxer.format();
    // The timestamps of a TS or an MPG may restart midway, so seek by bytes.
    if (std::string_view(format.iformat->name).starts_with("mpeg")) {
        const std::int64_t offset = demuxer.file().size() / kSamplePoints * point;
        return av_seek_frame(&format, -1, offset, AVSEEK_FLAG_BYTE) >= 0;
    }
    const AVStream& stream = *demuxer.video_stream();
    const double seconds = static_cast<double>(format.duration) / AV_TIME_BASE;
    return seconds > 0 &&
           demuxer.seek(stream, first_seconds(stream) + seconds * point / kSamplePoints);
}

}  // namespace

bool has_interlaced_frames(const std::filesystem::path& path) {
    Demuxer demuxer(path);
    const AVCodecID codec = demuxer.video_stream()->codecpar->codec_id;
    if (is_always_progressive(codec)) return false;
    if (is_next_key_frame_interlaced(demuxer)) return true;
    for (int point = 1; can_switch(codec) && point < kSamplePoints; ++point) {
        if (seek_to_sample(demuxer, point) && is_next_key_frame_interlaced(demuxer)) return true;
    }
    return false;
}

}  // namespace retrofx::media
