#include <array>
#include <cmath>

#include "base/frame_view.h"
#include "media/read/reader_fixture.h"

namespace retrofx::media {
namespace {

/// Noise in colours that are all within sRGB's gamut, so that averages in YUV and RGB agree.
const std::string kMutedNoise =
    "-f lavfi -i 'color=s=96x48:r=10:d=0.3,format=yuva444p,"
    "geq=80+90*random(0):110+36*random(0):110+36*random(0):255*random(0)' ";

/// One pixel of a view, worked out from the whole frame.
std::array<double, 4> mean_in_view(const Image& frame, const FrameView& view, int x, int y) {
    const auto share = [](int from, int from_count, int to, int to_count) {
        const double cell = 1.0 * from_count / to_count;
        const double inside =
            std::min(from + 1.0, (to + 1) * cell) - std::max(1.0 * from, to * cell);
        return std::max(inside, 0.0) / cell;
    };
    const Size from = view.picked();
    std::array<double, 4> sums{};
    for (int row = 0; row < from.height; ++row) {
        const double down = share(row, from.height, y, view.size.height);
        for (int column = 0; down > 0 && column < from.width; ++column) {
            const std::uint8_t* pixel =
                frame.row(view.rows[row]) + std::ptrdiff_t{4} * view.columns[column];
            const double weight = down * share(column, from.width, x, view.size.width) * pixel[3];
            for (int c = 0; c < 3; ++c) sums.at(c) += weight * pixel[c];
            sums[3] += weight;
        }
    }
    return {sums[0] / sums[3], sums[1] / sums[3], sums[2] / sums[3], sums[3]};
}

double worst_in_view(const Image& image, const Image& frame, const FrameView& view) {
    double worst = 0;
    for (int y = 0; y < view.size.height; ++y) {
        for (int x = 0; x < view.size.width; ++x) {
            const std::array<double, 4> mean = mean_in_view(frame, view, x, y);
            for (int c = mean[3] > 0 ? 0 : 3; c < 4; ++c) {
                worst = std::max(worst, std::abs(image.row(y)[4 * x + c] - mean.at(c)));
            }
        }
    }
    return worst;
}

TEST_CASE("a view of a frame is the area average of the pixels that it picks") {
    const test::Scratch scratch;
    const auto lossless = [](const std::string& format, const std::string& name,
                             const std::string& filter = "null") {
        return "-vf " + filter + " -pix_fmt " + format + " -c:v ffv1 " + name + ".mkv ";
    };
    ffmpeg(kMutedNoise + lossless("yuv420p", "420") + lossless("yuv422p10", "deep") +
           lossless("yuv440p", "440") + lossless("yuva420p", "alpha") + lossless("bgr0", "packed") +
           lossless("yuv420p", "untagged-hd", "scale=1280:16") +
           lossless("yuv420p", "full", "setparams=range=pc:colorspace=bt709") +
           lossless("yuv420p10", "hdr", "setparams=color_trc=smpte2084:color_primaries=bt2020") +
           lossless("yuv420p", "fields", "setfield=tff") +
           "-c:v libx264rgb -qp 0 planar-rgb.mkv -pix_fmt yuv420p -qp 0 level.mp4");
    const auto turn = [](const std::string& name, int a, int b, int c, int d) {
        const auto fixed = [](int number) {
            return big(static_cast<std::uint32_t>(number * 65536), 4);
        };
        const std::string matrix = fixed(a) + fixed(b) + fixed(0) + fixed(c) + fixed(d);
        std::string bytes = read_file("level.mp4");
        write_bytes(name, bytes.replace(bytes.rfind("tkhd") + 44, matrix.size(), matrix));
    };
    turn("right.mp4", 0, 1, -1, 0);
    turn("left.mp4", 0, -1, 1, 0);
    turn("mirrored.mp4", -1, 0, 0, 1);

    for (const std::string& name : test::list_folder()) {
        VideoReader reader(name);
        const ImagePtr frame = VideoReader(name).frame_at(0.1);
        const auto [width, height] = frame->size();
        const FrameView all = FrameView::of({{}, {width, height}});
        const Rect crop{{3, 1}, {width - 8, height - 4}};
        for (const FrameView& view :
             {all, all.shrunk_to({width / 2, height / 2}), all.shrunk_to({width / 3, height / 3}),
              all.shrunk_to({width / 4, height / 4}), all.shrunk_to({width - 1, 7}),
              all.shrunk_to({5, height}), all.shrunk_to({1, 1}), FrameView::of(crop),
              FrameView::of(crop).shrunk_to({crop.size.width / 2, crop.size.height / 2}),
              FrameView::of(crop, 3), FrameView::of(crop, 3).shrunk_to({9, 3})}) {
            CAPTURE(name, to_string(view.picked()), to_string(view.size));
            const ImagePtr image = reader.view_at(0.1, view);
            REQUIRE(image->size() == view.size);
            // Averages are rounded as YUV, and then as RGB.
            CHECK(worst_in_view(*image, *frame, view) <= (view.averages() ? 2.5 : 1e-6));
        }
    }
}

TEST_CASE("each view of a frame that repeats keeps its pointer") {
    const test::Scratch scratch;
    ffmpeg(kMutedNoise + "-pix_fmt yuv420p a.mp4 a.apng");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        VideoReader reader(name);
        const FrameView all = FrameView::of({{}, {96, 48}});
        const FrameView small = all.shrunk_to({24, 12});
        const ImagePtr first = reader.view_at(0.1, small);
        const ImagePtr whole = reader.view_at(0.1, all);
        CHECK(reader.view_at(0.15, small) == first);
        CHECK(reader.view_at(0.15, all) == whole);
        CHECK(bytes_of(reader.view_at(0.2, small)) != bytes_of(first));
        CHECK(bytes_of(reader.view_at(0.1, small)) == bytes_of(first));
    }
}

}  // namespace
}  // namespace retrofx::media
