#include "media/segments/join.h"

#include <algorithm>
#include <optional>
#include <span>

#include <fmt/core.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "media/audio/graph.h"
#include "media/audio/output_track.h"
#include "media/av/decoder.h"
#include "media/av/demuxer.h"
#include "media/read/frame_scan.h"
#include "media/read/track_info.h"
#include "media/write/video_encoding.h"

namespace retrofx::media {
namespace {

[[noreturn]] void refuse_segment(const std::string& name, std::string_view why) {
    throw InputError(fmt::format("cannot join {}: {}", quote(name), why));
}

void check_count(const SegmentFile& file, std::int64_t found, std::int64_t wanted,
                 std::string_view things) {
    if (found == wanted) return;
    refuse_segment(file.name, fmt::format("it is cut short or was edited: it has {} {}, not {}",
                                          found, things, wanted));
}

/// Needed because the mixer would pad missing samples with silence.
void check_audio_length(const SegmentFile& file) {
    Decoder audio(file.name, AVMEDIA_TYPE_AUDIO);
    std::int64_t samples = 0;
    while (const AvFrame block = audio.next()) samples += block->nb_samples;
    const Segment& segment = file.segment;
    check_count(
        file, samples,
        sample_at(segment.frames.end, segment.fps) - sample_at(segment.frames.begin, segment.fps),
        "audio samples");
}

/// Whether one decoder configuration can read both streams.
bool has_same_header(const AVCodecParameters& one, const AVCodecParameters& other) {
    return one.codec_id == other.codec_id && one.width == other.width &&
           one.height == other.height &&
           std::ranges::equal(std::span(one.extradata, one.extradata_size),
                              std::span(other.extradata, other.extradata_size));
}

/// Each segment's audio, placed at its time in the whole render.
Audio audio_of(const std::vector<SegmentFile>& segments) {
    std::vector<Audio> clips;
    for (const auto& [name, segment] : segments) {
        const auto seconds = [fps = segment.fps](FrameIndex frame) {
            return static_cast<double>(sample_at(frame, fps)) / kSampleRate;
        };
        clips.push_back(play({.tracks = {name},
                              .start = seconds(segment.frames.begin),
                              .end = seconds(segment.frames.end)}));
    }
    return mixed(clips);
}

/// Video and lossy audio packets are copied. Lossless audio is re-encoded, which changes no sample
/// and gives FLAC the uniform block size and the checksum of a single stream.
class Joiner {
public:
    Joiner(const std::vector<SegmentFile>& segments, const Output& output)
        : segments_(segments),
          whole_{.fps = segments.front().segment.fps,
                 .frames = {0, segments.front().segment.whole_count}},
          encoding_(encoding_of(output, whole_)),
          muxer_(output.name, encoding_.container) {
        const Demuxer first(segments.front().name);
        add_video(*first.video_stream());
        has_audio_ = first.audio() != nullptr;
        if (has_audio_) add_audio();
        for (const SegmentFile& file : segments) check_segment(file);
        muxer_.start(encoding_.container_options);
    }

    Written run() {
        for (const SegmentFile& file : segments_) copy(file);
        if (lossless_) lossless_->finish(whole_.frames.count());
        const std::int64_t bytes = muxer_.finish();
        stop_if_interrupted();
        muxer_.commit();
        return {{video_->codecpar->width, video_->codecpar->height}, bytes, has_audio_};
    }

private:
    AVRational frame_time() const {
        return {static_cast<int>(whole_.fps.den), static_cast<int>(whole_.fps.num)};
    }

    AVRational time_base() const {
        return segments_.front().segment.span ? AVRational{1, 1000} : frame_time();
    }

    void add_video(const AVStream& model) {
        video_ = &muxer_.add_stream();
        muxer_.check(avcodec_parameters_copy(video_->codecpar, model.codecpar));
        if (has_side_alpha(model)) video_->codecpar->format = AV_PIX_FMT_YUVA420P;
        video_->codecpar->field_order = AV_FIELD_UNKNOWN;  // As an encoder leaves it.
        video_->time_base = time_base();
        if (segments_.front().segment.span) mark_variable_rate(*video_);
        video_->avg_frame_rate = av_inv_q(frame_time());
        video_->sample_aspect_ratio = video_->codecpar->sample_aspect_ratio = {1, 1};
    }

    void add_audio() {
        if (encoding_.audio.is_lossless()) {
            whole_.audio = audio_of(segments_);
            lossless_.emplace(muxer_, whole_, encoding_.audio);
        } else {
            open_audio(lossy_.emplace(muxer_, encoding_.audio.encoder), encoding_.audio);
        }
    }

    void check_segment(const SegmentFile& file) {
        const Demuxer demuxer(file.name);
        const AVCodecParameters& video = *demuxer.video_stream()->codecpar;
        if (!has_same_header(video, *video_->codecpar)) {
            refuse_segment(
                file.name,
                fmt::format("its video is encoded differently from {}: one was edited, or "
                            "comes from another version of FFmpeg's libraries",
                            quote(segments_.front().name)));
        }
        if ((demuxer.audio() != nullptr) != has_audio_) {
            refuse_segment(file.name, fmt::format("either it or {} has lost its audio",
                                                  quote(segments_.front().name)));
        }
        if (lossless_) check_audio_length(file);
        reordering_ = std::max(reordering_, video.video_delay);
    }

    void copy(const SegmentFile& file) {
        const Demuxer demuxer(file.name);
        const FrameRange frames = file.segment.frames;
        std::optional<AudioPackets> held;
        if (lossy_) held = packets_under(frames);
        std::int64_t audio_packets = 0;

        const AvPacket packet = make_packet();
        for (; av_read_frame(&demuxer.format(), packet.get()) >= 0; av_packet_unref(packet.get())) {
            stop_if_interrupted();
            const AVStream* stream = demuxer.format().streams[packet->stream_index];
            if (stream == demuxer.video_stream()) {
                copy_video(*packet, *stream, file.segment);
            } else if (held && stream == demuxer.audio()) {
                copy_audio(*packet, held->begin() + audio_packets++);
            }
        }
        check_count(file, next_frame_ - frames.begin, frames.count(), "frames");
        if (held) check_count(file, audio_packets, held->end() - held->begin(), "audio packets");
    }

    void copy_video(AVPacket& packet, const AVStream& stream, const Segment& segment) {
        const std::int64_t in_segment = av_rescale_q(packet.pts, stream.time_base, time_base());
        if (segment.span) {
            packet.pts = packet.dts = segment.span->begin_ms + in_segment;
            packet.duration = next_frame_ + 1 == segment.frames.end
                                  ? segment.span->end_ms - packet.pts
                                  : av_rescale_q(packet.duration, stream.time_base, time_base());
        } else {
            // Timestamps are regenerated, because WebM and MKV round theirs to milliseconds.
            packet.pts = reordering_ == 0 ? next_frame_ : segment.frames.begin + in_segment;
            packet.dts = next_frame_ - reordering_;
            packet.duration = 1;
        }
        muxer_.write(packet, time_base(), *video_);
        ++next_frame_;
        if (lossless_) lossless_->encode_until_frame(next_frame_);
    }

    void copy_audio(AVPacket& packet, std::int64_t number) {
        const AudioPackets all = packets_under(whole_.frames);
        if (number < next_audio_ || number >= all.end()) return;  // Segments overlap slightly.
        all.place(packet, number);
        lossy_->write(packet);
        next_audio_ = number + 1;
    }

    AudioPackets packets_under(FrameRange frames) {
        return {lossy_->encoder(), encoding_.audio, frames, whole_.fps};
    }

    const std::vector<SegmentFile>& segments_;
    SinkSettings whole_;
    VideoEncoding encoding_;
    Muxer muxer_;

    AVStream* video_ = nullptr;
    int reordering_ = 0;  ///< The largest reordering delay of any segment, in frames.
    FrameIndex next_frame_ = 0;

    bool has_audio_ = false;
    std::optional<AudioOutputTrack> lossless_;
    std::optional<Encoder> lossy_;  ///< Only supplies the stream header; it encodes nothing.
    std::int64_t next_audio_ = 0;
};

}  // namespace

SegmentFile read_segment_file(const std::string& name) {
    const Demuxer demuxer(name);
    if (demuxer.is_cut()) refuse_segment(name, "it is cut short");
    const AVDictionaryEntry* tag = av_dict_get(demuxer.format().metadata, kSegmentKey, nullptr, 0);
    if (tag == nullptr || demuxer.video_stream() == nullptr) {
        refuse_segment(name,
                       "it is not a part; make those with render --frames A:B, and without "
                       "--max-size or --for");
    }
    try {
        return {name, from_tag(tag->value)};
    } catch (const InputError& error) {
        refuse_segment(name, fmt::format("its metadata is damaged: {}", error.what()));
    }
}

Written join_segments(const std::vector<SegmentFile>& segments, const Output& output) {
    return Joiner(segments, output).run();
}

}  // namespace retrofx::media
