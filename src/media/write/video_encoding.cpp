#include "media/write/video_encoding.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "base/error.h"
#include "media/audio/samples.h"
#include "media/color/yuv.h"
#include "media/write/theora_repeat.h"

namespace retrofx::media {
namespace {

constexpr double kHighestCommonFps = 60;

constexpr const char* kX264Params =
    "8x8dct=1"             // Keeps the fastest preset in the High profile.
    ":chromaloc=1"         // Centred chroma. FFmpeg 5.1 does not forward the siting.
    ":cpu-independent=1";  // x264's AVX-512 rate control is not reproducible.

/// The time base of edit lists. The default, milliseconds, would round the duration.
const Options::value_type kExactLength{"movie_timescale", std::to_string(kSampleRate)};

const Options::value_type kAnyTags{"movflags", "+use_metadata_tags"};

/// WebM's timestamps include Opus's codec delay. FFmpeg 5.1 omits it, and then delays the video by
/// 7 ms to keep the first audio timestamp from being negative.
constexpr bool kMuxerOmitsOpusLeadIn = LIBAVFORMAT_VERSION_MAJOR < 60;

/// Decoder pre-roll, in packets. AAC's windows overlap by half, and an Opus decoder's loudness
/// error halves with each packet.
constexpr int kAacPreRoll = 1;
constexpr int kOpusPreRoll = 6;

/// libvorbis refuses less for stereo at 48 kHz.
constexpr int kMinVorbisKbps = 48;

/// The linear mapping between a quality and x264's crf.
constexpr double kCrfAtDefaultQuality = 18;
constexpr double kCrfPerQualityPoint = 0.4;

double x264_crf(const SinkSettings& settings) {
    if (!settings.quality) return settings.crf;
    return kCrfAtDefaultQuality + kCrfPerQualityPoint * (kDefaultQuality - *settings.quality);
}

double quality_from_x264_crf(double crf) {
    return std::clamp(kDefaultQuality + (kCrfAtDefaultQuality - crf) / kCrfPerQualityPoint, 1.0,
                      100.0);
}

/// VP9's crf is an integer. It is nearly linear in the quantiser, so the mapping is steeper at high
/// qualities.
long vp9_crf(double quality) {
    const double below = kDefaultQuality - quality;
    return std::lround(32 + below * (below > 0 ? 31.0 / 79 : 1.0));
}

Options vp9_options(const SinkSettings& settings) {
    struct Vp9Speed {
        const char* deadline;
        const char* cpu_used;
    };
    constexpr std::array<Vp9Speed, kSpeeds.size()> kVp9Speeds{{{"realtime", "8"},
                                                               {"realtime", "7"},
                                                               {"realtime", "6"},
                                                               {"realtime", "5"},
                                                               {"good", "4"},
                                                               {"good", "3"},
                                                               {"good", "2"},
                                                               {"good", "1"},
                                                               {"good", "0"}}};
    const Vp9Speed speed = kVp9Speeds[effort_of(settings)];
    return {
        {"crf", std::to_string(vp9_crf(settings.quality.value_or(kDefaultQuality)))},
        {"b", "0"},  // With a bit rate, crf would be only a limit.
        {"deadline", speed.deadline},
        {"cpu-used", speed.cpu_used},
        {"row-mt", "1"},
        {"g", "250"},
    };
}

/// ProRes allows 4:4:4 and alpha only from version 1 of its bitstream, and FFmpeg 5.1 writes 0.
void set_prores_version(AVPacket& packet) {
    constexpr int kVersionAt = 11;
    packet.data[kVersionAt] = 1;
}

std::vector<std::string> mp4_warnings(const std::string& name, const SinkSettings& settings) {
    std::vector<std::string> warnings;
    if (settings.fps.value() > kHighestCommonFps) {
        warnings.push_back(fmt::format(
            "{} has {:.5g} frames a second; many players and sites take at most 60 (--fps 60)",
            quote(name), settings.fps.value()));
    }
    if (settings.encoder == "x264" && x264_crf(settings) < 1) {
        warnings.push_back(
            quote(name) +
            " is lossless H.264 (crf under 1), which phones and most browsers cannot "
            "play; crf 1 plays everywhere");
    }
    return warnings;
}

/// Both hardware encoders treat a quantiser of 0 as unset.
double hardware_quantiser(const SinkSettings& settings) {
    return std::max(x264_crf(settings), 1.0);
}

void use_nvenc(VideoEncoding& encoding, const SinkSettings& settings) {
    constexpr std::array<const char*, kSpeeds.size()> kPresets{"p1", "p2", "p3", "p4", "p4",
                                                               "p5", "p6", "p7", "p7"};
    encoding.encoder = "h264_nvenc";
    encoding.encoder_options = {
        {"preset", kPresets[effort_of(settings)]},
        {"profile", "high"},
        {"rc", "vbr"},
        {"cq", fmt::format("{}", hardware_quantiser(settings))},
        {"b", "0"},  // With a bit rate, cq would be only a limit.
    };
    encoding.needs = "an NVIDIA GPU that has NVENC, with its driver's libnvidia-encode";
}

/// Only a fixed quantiser works with every driver, and drivers disagree on what the speed settings
/// mean.
void use_vaapi(VideoEncoding& encoding, const SinkSettings& settings) {
    encoding.encoder = "h264_vaapi";
    encoding.encoder_options = {
        {"profile", "high"},
        {"rc_mode", "CQP"},
        {"qp", std::to_string(std::lround(hardware_quantiser(settings)))},
    };
    encoding.pixels = AV_PIX_FMT_NV12;
    encoding.device = AV_HWDEVICE_TYPE_VAAPI;
    encoding.needs = "an Intel or AMD GPU in /dev/dri, with a VA-API driver that encodes H.264";
}

VideoEncoding mp4_encoding(const std::string& name, const SinkSettings& settings) {
    VideoEncoding encoding{
        .container = "mp4",
        .container_options = {{"movflags", "+faststart"}, kExactLength},
        .tag_options = {kAnyTags},
        .encoder = "libx264",
        .encoder_options = {{"preset", settings.speed},
                            {"crf", fmt::format("{}", x264_crf(settings))},
                            {"x264-params", kX264Params}},
        .pixels = AV_PIX_FMT_YUV420P,
        .size = rounded_up_to_even(settings.size),
        .audio = {"aac", AV_SAMPLE_FMT_FLTP, settings.audio_kbps.value_or(192), kAacPreRoll},
        .warnings = mp4_warnings(name, settings),
    };
    if (settings.encoder == "nvenc") use_nvenc(encoding, settings);
    if (settings.encoder == "vaapi") use_vaapi(encoding, settings);
    return encoding;
}

VideoEncoding webm_encoding(const std::string& /*name*/, const SinkSettings& settings) {
    return {
        .container = "webm",
        .encoder = "libvpx-vp9",
        .encoder_options = vp9_options(settings),
        .pixels = settings.opaque ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_YUVA420P,
        .size = settings.size,
        .audio = {"libopus", AV_SAMPLE_FMT_FLT, settings.audio_kbps.value_or(128), kOpusPreRoll,
                  kMuxerOmitsOpusLeadIn},
    };
}

VideoEncoding mov_encoding(const std::string& /*name*/, const SinkSettings& settings) {
    return {
        .container = "mov",
        .container_options = {kExactLength},
        .tag_options = {kAnyTags},
        .encoder = "prores_ks",
        // A fixed quantiser skips the rate search, which takes two thirds of the time.
        .encoder_options = {{"profile", "4444"},
                            {"global_quality", std::to_string(3 * FF_QP2LAMBDA)}},
        .pixels = settings.opaque ? AV_PIX_FMT_YUV444P10 : AV_PIX_FMT_YUVA444P10,
        .size = settings.size,
        .audio = {"pcm_s24le", AV_SAMPLE_FMT_S32},
        .fix_packet = set_prores_version,
    };
}

VideoEncoding mkv_encoding(const std::string& /*name*/, const SinkSettings& settings) {
    // FFV1 version 3 adds checksums and multithreaded slices, but cannot slice a tiny frame.
    const bool is_tiny = std::min(settings.size.width, settings.size.height) < 16;
    return {
        .container = "matroska",
        .encoder = "ffv1",
        .encoder_options = {{"level", is_tiny ? "1" : "3"}, {"g", "1"}},
        .pixels = settings.opaque ? AV_PIX_FMT_BGR0 : AV_PIX_FMT_BGRA,
        .size = settings.size,
        .audio = {"flac", AV_SAMPLE_FMT_S32},
    };
}

VideoEncoding ogv_encoding(const std::string& /*name*/, const SinkSettings& settings) {
    const double quality =
        settings.quality.value_or(kDefaultQuality) / 10;  // Theora's is from 0 to 10.
    return {
        .container = "ogg",
        .encoder = "libtheora",
        .encoder_options = {{"flags", "+qscale"},
                            {"global_quality", std::to_string(std::lround(quality * FF_QP2LAMBDA))},
                            {"g", "64"}},
        .pixels = AV_PIX_FMT_YUV420P,
        .size = rounded_up_to_even(settings.size),
        .audio = {"libvorbis", AV_SAMPLE_FMT_FLTP,
                  std::max(settings.audio_kbps.value_or(160), kMinVorbisKbps)},
        .matrix = AVCOL_SPC_BT470BG,  // Theora has no other.
        .has_timestamps = false,
        .fix_packet =
            [repeat = theora_repeat_packet(settings.size)](AVPacket& packet) {
                if (packet.size > 0) return;
                if (av_grow_packet(&packet, static_cast<int>(repeat.size())) < 0)
                    throw std::bad_alloc();
                std::ranges::copy(repeat, packet.data);
            },
    };
}

}  // namespace

Format mp4_format() {
    return {
        .name = "mp4",
        .title = "MP4",
        .extension = ".mp4",
        .kind = FormatKind::Video,
        .video_encoding = mp4_encoding,
        .takes_yuv420 = true,
        .has_quality = true,
        .has_speed = true,
        .quality_from_crf = quality_from_x264_crf,
        .codec_model = CodecModel{.bytes_per_pixel = 0.03,
                                  .area_power = 0.75,
                                  .rate_power = 0.25,
                                  .log_bytes = {-4.4, -3.9, -2.9, -1.5, 0, 0.7, 1.3, 1.3},
                                  .smears_below = 42,
                                  .points_per_grade = 15},
        .preview = Preview::Video,
    };
}

Format webm_format() {
    return {
        .name = "webm",
        .title = "WebM",
        .extension = ".webm",
        .kind = FormatKind::Video,
        .video_encoding = webm_encoding,
        .has_quality = true,
        .has_speed = true,
        .codec_model = CodecModel{.bytes_per_pixel = 0.03,
                                  .area_power = 0.75,
                                  .rate_power = 0.55,
                                  .log_bytes = {-3.5, -2.6, -1.7, -0.8, 0, 0.8, 1.5, 1.5},
                                  .smears_below = 40,
                                  .points_per_grade = 20},
        .preview = Preview::Video,
    };
}

Format mov_format() {
    return {
        .name = "mov",
        .title = "MOV",
        .extension = ".mov",
        .kind = FormatKind::Video,
        .video_encoding = mov_encoding,
        .codec_model = CodecModel{.bytes_per_pixel = 0.8},
    };
}

Format mkv_format() {
    return {
        .name = "mkv",
        .title = "MKV",
        .extension = ".mkv",
        .kind = FormatKind::Video,
        .video_encoding = mkv_encoding,
        .is_lossless = true,
        .codec_model = CodecModel{.bytes_per_pixel = 1},
    };
}

Format ogv_format() {
    return {
        .name = "ogv",
        .title = "OGV",
        .extension = ".ogv",
        .kind = FormatKind::Video,
        .video_encoding = ogv_encoding,
        .takes_yuv420 = true,
        .has_quality = true,
        .has_segments = false,
        .codec_model = CodecModel{.bytes_per_pixel = 0.06,
                                  .area_power = 0.75,
                                  .rate_power = 0.6,
                                  .log_bytes = {-4.05, -2.9, -1.9, -1.0, 0, 0.4, 0.9, 0.9},
                                  .smears_below = 40,
                                  .points_per_grade = 20},
    };
}

VideoEncoding encoding_of(const Output& output, const SinkSettings& settings) {
    expect(output.format->is_video(), "a video format");
    return output.format->video_encoding(output.name, settings);
}

}  // namespace retrofx::media
