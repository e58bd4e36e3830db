#include "media/color/to_av_frame.h"
#include "media/write/video_encoding.h"
#include "sink_fixture.h"
#include "support/catch.h"

namespace retrofx::media {
namespace {

using namespace test;

/// An option as FFmpeg's encoder holds it once it has been given them all, which needs no GPU.
double option_held(const SinkSettings& settings, const char* name) {
    const VideoEncoding encoding = encoding_of(parse_output("a.mp4"), settings);
    const AVCodec* codec = avcodec_find_encoder_by_name(encoding.encoder);
    REQUIRE(codec != nullptr);
    const AvCodec encoder(avcodec_alloc_context3(codec));
    for (const auto& [option, value] : encoding.encoder_options) {
        CAPTURE(option, value);
        CHECK(av_opt_set(encoder.get(), option, value.c_str(), AV_OPT_SEARCH_CHILDREN) == 0);
    }
    double held = 0;
    CHECK(av_opt_get_double(encoder.get(), name, AV_OPT_SEARCH_CHILDREN, &held) == 0);
    return held;
}

TEST_CASE("hardware encoders take crf, quality and speed over their whole ranges") {
    const Rational fps{30, 1};
    for (const auto& [encoder, option] : {std::pair("nvenc", "cq"), std::pair("vaapi", "qp")}) {
        CAPTURE(encoder);
        CHECK(option_held({.fps = fps, .encoder = encoder}, option) == 18);
        CHECK(option_held({.fps = fps, .crf = 0, .encoder = encoder}, option) == 1);
        CHECK(option_held({.fps = fps, .crf = 51, .encoder = encoder}, option) == 51);
        CHECK(option_held({.fps = fps, .quality = 55, .encoder = encoder}, option) == 28);
    }
    std::vector<double> presets;
    presets.reserve(std::size(kSpeeds));
    for (const char* speed : kSpeeds) {
        presets.push_back(option_held({.fps = fps, .speed = speed, .encoder = "nvenc"}, "preset"));
    }
    CHECK(std::ranges::is_sorted(presets));
    CHECK(presets.back() - presets.front() == 6);
}

TEST_CASE("the NV12 for a hardware encoder is FFmpeg's repacking of the planar YUV") {
    const Scratch scratch;
    const ImagePtr picture = noise({37, 23}, 1);
    write_clip("a.y4m", {picture->size(), {30, 1}, {0, 1}}, {picture});

    const AvFrame frame = to_av_frame({picture}, AV_PIX_FMT_NV12, {38, 24});
    std::string planes;
    for (const auto& [plane, rows] : {std::pair(0, 24), std::pair(1, 12)}) {
        for (std::ptrdiff_t y = 0; y < rows; ++y) {
            const std::uint8_t* const row = frame->data[plane] + y * frame->linesize[plane];
            planes.append(row, row + 38);
        }
    }
    CHECK(worst_difference(planes, ffmpeg("-i a.y4m -pix_fmt nv12 -f rawvideo -")) == 0);
}

}  // namespace
}  // namespace retrofx::media
