#include "media/audio/packets.h"

#include <algorithm>

#include "io/bytes.h"
#include "media/audio/samples.h"

namespace retrofx::media {
namespace {

void put_little_endian(std::uint8_t* at, std::int64_t number, std::size_t count) {
    std::ranges::copy(bytes_of(static_cast<std::uint32_t>(number), count, Endian::Little), at);
}

void discard_end(AVPacket& packet, std::int64_t samples) {
    constexpr std::size_t kBytes = 10;
    constexpr std::size_t kEndAt = 4;
    std::uint8_t* skips =
        allocated(av_packet_new_side_data(&packet, AV_PKT_DATA_SKIP_SAMPLES, kBytes));
    std::fill_n(skips, kBytes, 0);
    put_little_endian(skips + kEndAt, samples, 4);
}

}  // namespace

void open_audio(Encoder& track, const AudioCodec& codec) {
    AVCodecContext& encoder = track.encoder();
    encoder.sample_fmt = codec.samples;
    encoder.sample_rate = kSampleRate;
    encoder.time_base = {1, kSampleRate};
    encoder.bit_rate = std::int64_t{1000} * codec.kbps;
    if (codec.samples == AV_SAMPLE_FMT_S32) encoder.bits_per_raw_sample = 24;
    av_channel_layout_default(&encoder.ch_layout, 2);
    track.open();
}

std::int64_t sample_at(FrameIndex frame, Rational fps) {
    return av_rescale(frame, kSampleRate * fps.den, fps.num);
}

AudioPackets::AudioPackets(const AVCodecContext& encoder, const AudioCodec& codec,
                           FrameRange frames, Rational fps)
    : block_(encoder.frame_size),
      priming_(encoder.initial_padding),
      first_sample_(sample_at(frames.begin, fps)),
      end_sample_(sample_at(frames.end, fps)),
      begin_(std::max<std::int64_t>(packet_at(first_sample_) - codec.pre_roll, 0)),
      zero_sample_(codec.counts_lead_in ? start_of(begin_) : first_sample_) {}

void AudioPackets::state_lead_in(AVCodecParameters& stream) const {
    stream.initial_padding = static_cast<int>(first_sample_ - start_of(begin_));
    if (stream.codec_id == AV_CODEC_ID_OPUS) {
        constexpr std::size_t kPreSkipAt = 10;  // In the Opus header, which decoders obey.
        put_little_endian(stream.extradata + kPreSkipAt, stream.initial_padding, 2);
    }
}

void AudioPackets::place(AVPacket& packet, std::int64_t number) const {
    packet.pts = packet.dts = start_of(number) - zero_sample_;
    packet.duration = std::min<std::int64_t>(block_, end_sample_ - start_of(number));
    packet.flags = AV_PKT_FLAG_KEY;
    av_packet_free_side_data(&packet);
    if (packet.duration < block_) discard_end(packet, block_ - packet.duration);
}

}  // namespace retrofx::media
