#include "png/encoder.h"

#include <cmath>

#include "io/pending_file.h"
#include "media/write/sink_fixture.h"
#include "support/catch.h"

namespace retrofx::png {
namespace {

using namespace test;

TEST_CASE("a PNG of noise, which does not compress, is exact and repeatable at any size") {
    const Scratch scratch;
    const Size size = GENERATE(Size{1, 1}, Size{3, 2}, Size{700, 400});
    const ImagePtr image = noise(size, 1, false);
    const std::string png = png::encode(*image);
    write_file("a.png", png);
    CHECK(worst_difference(decode_rgba("-i a.png"), bytes_of(*image)) == 0);
    CHECK(worst_difference(png::encode(*image), png) == 0);
}

TEST_CASE("a PNG of a smooth image or of flat art is exact, and no larger than FFmpeg's") {
    const Scratch scratch;
    const bool opaque = GENERATE(true, false);
    const bool is_soft = GENERATE(true, false);
    CAPTURE(opaque, is_soft);
    const ImagePtr picture = painted({333, 530}, [&](int x, int y) {
        const auto level = [&](int channel) {
            const auto tile = hash(Seed{1}, hash(Seed{2}, x / 3, y / 3) % 12, channel);
            const auto grain = static_cast<int>(hash(Seed{3}, x, y, channel) % 4);
            const auto wave = static_cast<int>(120 * std::sin(0.03 * x * channel + 0.02 * y));
            return static_cast<std::uint8_t>(is_soft ? 128 + wave + grain : tile);
        };
        return Rgba{level(0), level(1), level(2), opaque ? std::uint8_t{255} : level(3)};
    });
    const std::string png = png::encode(*picture);
    write_file("a.png", png);
    CHECK(worst_difference(decode_rgba("-i a.png"), bytes_of(*picture)) == 0);
    CHECK(png.size() <= ffmpeg("-i a.png -c:v png -pred none -f image2pipe -").size());
}

}  // namespace
}  // namespace retrofx::png
