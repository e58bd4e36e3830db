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
#include "media/write/video_formats.h"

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

/// The mixer would make up for what is missing with silence.
void check_audio_length(const SegmentFile& file) {
    Decoder audio(file.name, AVMEDIA_TYPE_AUDIO);
    std::int64_t samples = 0;
    while (const AvFrame block = audio.next()) samples += block->nb_samples;
    const Segment& part = file.part;
    check_count(file, samples,
                sample_at(part.frames.end, part.fps) - sample_at(part.frames.begin, part.fps),
                "samples of sound");
}

/// Whether one decoder, set up once, reads both.
bool has_same_header(const AVCodecParameters& one, const AVCodecParameters& other) {
    return one.codec_id == other.codec_id && one.width == other.width &&
           one.height == other.height &&
           std::ranges::equal(std::span(one.extradata, one.extradata_size),
                              std::span(other.extradata, other.extradata_size));
}

/// Each part's own sound, at its place in the whole.
Audio audio_of(const std::vector<SegmentFile>& parts) {
    std::vector<Audio> clips;
    for (const auto& [name, part] : parts) {
        const auto seconds = [fps = part.fps](FrameIndex frame) {
            return static_cast<double>(sample_at(frame, fps)) / kSampleRate;
        };
        clips.push_back(play({.tracks = {name},
                              .start = seconds(part.frames.begin),
                              .end = seconds(part.frames.end)}));
    }
    return mixed(clips);
}

/// Video packets are copied, and so are those of lossy sound. Lossless sound is encoded again,
/// which changes no sample, and gives FLAC the even blocks and the checksum of one stream.
class Joiner {
public:
    Joiner(const std::vector<SegmentFile>& parts, const Output& output)
        : parts_(parts),
          whole_{.fps = parts.front().part.fps, .frames = {0, parts.front().part.whole_count}},
          format_(video_format(output, whole_)),
          muxer_(output.name, format_.container) {
        const Demuxer first(parts.front().name);
        add_video(*first.video_stream());
        has_audio_ = first.audio() != nullptr;
        if (has_audio_) add_audio();
        for (const SegmentFile& file : parts) look_at(file);
        muxer_.start(format_.container_options);
    }

    Written run() {
        for (const SegmentFile& file : parts_) copy(file);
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
        return parts_.front().part.span ? AVRational{1, 1000} : frame_time();
    }

    void add_video(const AVStream& model) {
        video_ = &muxer_.add_stream();
        muxer_.check(avcodec_parameters_copy(video_->codecpar, model.codecpar));
        if (has_side_alpha(model)) video_->codecpar->format = AV_PIX_FMT_YUVA420P;
        video_->codecpar->field_order = AV_FIELD_UNKNOWN;  // As an encoder leaves it.
        video_->time_base = time_base();
        if (parts_.front().part.span) mark_variable_rate(*video_);
        video_->avg_frame_rate = av_inv_q(frame_time());
        video_->sample_aspect_ratio = video_->codecpar->sample_aspect_ratio = {1, 1};
    }

    void add_audio() {
        if (format_.audio.is_lossless()) {
            whole_.audio = audio_of(parts_);
            lossless_.emplace(muxer_, whole_, format_.audio);
        } else {
            open_audio(lossy_.emplace(muxer_, format_.audio.encoder), format_.audio);
        }
    }

    void look_at(const SegmentFile& file) {
        const Demuxer demuxer(file.name);
        const AVCodecParameters& video = *demuxer.video_stream()->codecpar;
        if (!has_same_header(video, *video_->codecpar)) {
            refuse_segment(
                file.name,
                fmt::format("its video is not coded as that of {} is: one was edited, or "
                            "comes from another version of FFmpeg's libraries",
                            quote(parts_.front().name)));
        }
        if ((demuxer.audio() != nullptr) != has_audio_) {
            refuse_segment(file.name, fmt::format("either it or {} has lost its sound",
                                                  quote(parts_.front().name)));
        }
        if (lossless_) check_audio_length(file);
        reordering_ = std::max(reordering_, video.video_delay);
    }

    void copy(const SegmentFile& file) {
        const Demuxer demuxer(file.name);
        const FrameRange frames = file.part.frames;
        std::optional<AudioPackets> held;
        if (lossy_) held = packets_under(frames);
        std::int64_t sounds = 0;

        const AvPacket packet = make_packet();
        for (; av_read_frame(&demuxer.format(), packet.get()) >= 0; av_packet_unref(packet.get())) {
            stop_if_interrupted();
            const AVStream* stream = demuxer.format().streams[packet->stream_index];
            if (stream == demuxer.video_stream()) {
                copy_picture(*packet, *stream, file.part);
            } else if (held && stream == demuxer.audio()) {
                copy_audio(*packet, held->begin() + sounds++);
            }
        }
        check_count(file, next_frame_ - frames.begin, frames.count(), "frames");
        if (held) check_count(file, sounds, held->end() - held->begin(), "packets of sound");
    }

    void copy_picture(AVPacket& packet, const AVStream& stream, const Segment& part) {
        const std::int64_t in_part = av_rescale_q(packet.pts, stream.time_base, time_base());
        if (part.span) {
            packet.pts = packet.dts = part.span->begin_ms + in_part;
            packet.duration = next_frame_ + 1 == part.frames.end
                                  ? part.span->end_ms - packet.pts
                                  : av_rescale_q(packet.duration, stream.time_base, time_base());
        } else {
            // Times are counted afresh, since WebM and MKV round theirs to milliseconds.
            packet.pts = reordering_ == 0 ? next_frame_ : part.frames.begin + in_part;
            packet.dts = next_frame_ - reordering_;
            packet.duration = 1;
        }
        muxer_.write(packet, time_base(), *video_);
        ++next_frame_;
        if (lossless_) lossless_->encode_until_frame(next_frame_);
    }

    void copy_audio(AVPacket& packet, std::int64_t number) {
        const AudioPackets all = packets_under(whole_.frames);
        if (number < next_audio_ || number >= all.end()) return;  // Neighbours share a few.
        all.place(packet, number);
        lossy_->write(packet);
        next_audio_ = number + 1;
    }

    AudioPackets packets_under(FrameRange frames) {
        return {lossy_->encoder(), format_.audio, frames, whole_.fps};
    }

    const std::vector<SegmentFile>& parts_;
    SinkSettings whole_;
    VideoFormat format_;
    Muxer muxer_;

    AVStream* video_ = nullptr;
    int reordering_ = 0;  ///< The most frames by which one is shown before its turn in the file.
    FrameIndex next_frame_ = 0;

    bool has_audio_ = false;
    std::optional<AudioOutputTrack> lossless_;
    std::optional<Encoder> lossy_;  ///< Its encoder only supplies the header.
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
        refuse_segment(name, fmt::format("its label is damaged: {}", error.what()));
    }
}

Written join_segments(const std::vector<SegmentFile>& parts, const Output& output) {
    return Joiner(parts, output).run();
}

}  // namespace retrofx::media
