#include "media/write/video_formats.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "base/error.h"
#include "media/audio/samples.h"
#include "media/color/yuv.h"
#include "media/write/format_sinks.h"

namespace retrofx::media {
namespace {

constexpr double kHighestCommonFps = 60;

constexpr const char* kX264Params =
    "8x8dct=1"             // Keeps the fastest preset in the High profile.
    ":chromaloc=1"         // Centred; FFmpeg 5.1 does not pass the siting on.
    ":cpu-independent=1";  // Its AVX-512 rate control gives bytes that vary from run to run.

/// Edit lists count in this unit; the default, milliseconds, would round the length.
const Options::value_type kExactLength{"movie_timescale", std::to_string(kSampleRate)};

const Options::value_type kAnyTags{"movflags", "+use_metadata_tags"};

/// WebM counts Opus's lead-in in its times. FFmpeg 5.1 leaves it out, and then delays the picture
/// by 7 ms to keep the sound's first time from being negative.
constexpr bool kMuxerOmitsOpusLeadIn = LIBAVFORMAT_VERSION_MAJOR < 60;

/// Packets. AAC's overlap by half, and an Opus decoder's error in loudness halves with each.
constexpr int kAacPreRoll = 1;
constexpr int kOpusPreRoll = 6;

double x264_crf(const SinkSettings& settings) {
    return settings.quality ? 18 + 0.4 * (kDefaultQuality - *settings.quality) : settings.crf;
}

/// Whole numbers only. Its scale is nearly linear in the quantiser, so the top end is steeper.
long vp9_crf(double quality) {
    const double below = kDefaultQuality - quality;
    return std::lround(32 + below * (below > 0 ? 31.0 / 79 : 1.0));
}

Options vp9_options(const SinkSettings& settings) {
    struct Pace {
        const char* deadline;
        const char* cpu_used;
    };
    constexpr std::array<Pace, kSpeeds.size()> kPaces{{{"realtime", "8"},
                                                       {"realtime", "7"},
                                                       {"realtime", "6"},
                                                       {"realtime", "5"},
                                                       {"good", "4"},
                                                       {"good", "3"},
                                                       {"good", "2"},
                                                       {"good", "1"},
                                                       {"good", "0"}}};
    const Pace pace = kPaces[effort_of(settings)];
    return {
        {"crf", std::to_string(vp9_crf(settings.quality.value_or(kDefaultQuality)))},
        {"b", "0"},  // With a bit rate, crf would be only a limit.
        {"deadline", pace.deadline},
        {"cpu-used", pace.cpu_used},
        {"row-mt", "1"},
        {"g", "250"},
    };
}

/// ProRes allows 4:4:4 and alpha only from version 1 of its bitstream, and FFmpeg 5.1 writes 0.
void state_prores_version(AVPacket& packet) {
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

/// To both hardware encoders, 0 means that none was chosen.
double hardware_quantiser(const SinkSettings& settings) {
    return std::max(x264_crf(settings), 1.0);
}

void use_nvenc(VideoFormat& format, const SinkSettings& settings) {
    constexpr std::array<const char*, kSpeeds.size()> kPresets{"p1", "p2", "p3", "p4", "p4",
                                                               "p5", "p6", "p7", "p7"};
    format.encoder = "h264_nvenc";
    format.encoder_options = {
        {"preset", kPresets[effort_of(settings)]},
        {"profile", "high"},
        {"rc", "vbr"},
        {"cq", fmt::format("{}", hardware_quantiser(settings))},
        {"b", "0"},  // With a bit rate, cq would be only a limit.
    };
    format.needs = "an NVIDIA GPU that has NVENC, with its driver's libnvidia-encode";
}

/// Only a fixed quantiser works with every driver, and no setting of speed means the same to all.
void use_vaapi(VideoFormat& format, const SinkSettings& settings) {
    format.encoder = "h264_vaapi";
    format.encoder_options = {
        {"profile", "high"},
        {"rc_mode", "CQP"},
        {"qp", std::to_string(std::lround(hardware_quantiser(settings)))},
    };
    format.pixels = AV_PIX_FMT_NV12;
    format.device = AV_HWDEVICE_TYPE_VAAPI;
    format.needs = "an Intel or AMD GPU in /dev/dri, with a VA-API driver that encodes H.264";
}

VideoFormat mp4_format(const std::string& name, const SinkSettings& settings) {
    VideoFormat format{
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
    if (settings.encoder == "nvenc") use_nvenc(format, settings);
    if (settings.encoder == "vaapi") use_vaapi(format, settings);
    return format;
}

VideoFormat webm_format(const SinkSettings& settings) {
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

VideoFormat mov_format(const SinkSettings& settings) {
    return {
        .container = "mov",
        .container_options = {kExactLength},
        .tag_options = {kAnyTags},
        .encoder = "prores_ks",
        // A fixed quantiser spares the search for one, which takes two thirds of the time.
        .encoder_options = {{"profile", "4444"},
                            {"global_quality", std::to_string(3 * FF_QP2LAMBDA)}},
        .pixels = settings.opaque ? AV_PIX_FMT_YUV444P10 : AV_PIX_FMT_YUVA444P10,
        .size = settings.size,
        .audio = {"pcm_s24le", AV_SAMPLE_FMT_S32},
        .mend_packet = state_prores_version,
    };
}

VideoFormat mkv_format(const SinkSettings& settings) {
    // Version 3 adds checksums and slices for threads, and cannot cut a tiny picture into slices.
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

}  // namespace

bool is_video(Format format) {
    return format == Format::Mp4 || format == Format::Webm || format == Format::Mov ||
           format == Format::Mkv;
}

VideoFormat video_format(const Output& output, const SinkSettings& settings) {
    expect(is_video(output.format), "a video format");
    if (output.format == Format::Mp4) return mp4_format(output.name, settings);
    if (output.format == Format::Webm) return webm_format(settings);
    return output.format == Format::Mov ? mov_format(settings) : mkv_format(settings);
}

}  // namespace retrofx::media
