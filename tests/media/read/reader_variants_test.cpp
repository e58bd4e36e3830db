// The variants of picture formats that editors write. Those that FFmpeg cannot are put together
// here.

#include <bitset>

#include "media/read/image/still.h"
#include "media/read/reader_fixture.h"
#include "support/png_chunks.h"

namespace retrofx::media {
namespace {

using namespace std::string_literals;
using Levels = std::vector<int>;

Levels levels_of(const std::string& file) {
    write_bytes("picture", file);
    const Image image = read_still("picture");
    CHECK(probe("picture").may_be_transparent == !is_opaque(image));
    return {image.bytes().begin(), image.bytes().end()};
}

std::string as_bytes(const Levels& levels) {
    return {levels.begin(), levels.end()};
}

std::string segment(int marker, const std::string& data) {
    return as_bytes({0xff, marker}) + big(data.size() + 2, 2) + data;
}

/// One flat block of 8x8. `kind` is the marker of the frame's header.
std::string flat_jpeg(int kind, const Levels& components, const std::string& extra = "") {
    const bool is_progressive = kind == 0xc2;
    const int count = static_cast<int>(components.size());
    std::string frame = as_bytes({8, 0, 8, 0, 8, count});
    std::string scan = as_bytes({count});
    std::string bits;
    for (int i = 0; i < count; ++i) {
        frame += as_bytes({i + 1, 0x11, 0});
        scan += as_bytes({i + 1, 0});
        // The one code, "0", announces 7 bits; so each level lies from 64 to 127 away from 128.
        const int away = components[i] - 128;
        bits += "0" + std::bitset<7>(away > 0 ? away : away + 127).to_string();
        if (!is_progressive) bits += "0";  // The block's end.
    }
    bits.append(7, '1');
    std::string coded;
    for (std::size_t at = 0; at + 8 <= bits.size(); at += 8) {
        coded += static_cast<char>(std::stoi(bits.substr(at, 8), nullptr, 2));
    }
    const std::string one_code = '\1' + std::string(15, '\0');
    return "\xff\xd8" + extra + segment(0xdb, '\0' + std::string(64, '\x08')) +
           segment(kind, frame) + segment(0xc4, '\0' + one_code + '\7') +
           segment(0xc4, '\x10' + one_code + '\0') +
           segment(0xda, scan + as_bytes({0, is_progressive ? 0 : 63, 0})) + coded + "\xff\xd9";
}

TEST_CASE("grey, RGB, CMYK and progressive JPEG have their colours") {
    const test::Scratch scratch;
    const std::string adobe = segment(0xee, "Adobe\0\x64\0\0\0\0\0"s);
    const auto check = [](const std::string& jpeg, const Levels& color) {
        CAPTURE(color);
        write_bytes("a.jpg", jpeg);
        CHECK(distance(read_still("a.jpg"), color) <= 1);
    };
    for (const int kind : {0xc0, 0xc2}) {
        check(flat_jpeg(kind, {200}), {200, 200, 200, 255});
        check(flat_jpeg(kind, {60, 200, 60}), {0, 84, 188, 255});
        check(flat_jpeg(kind, {30, 60, 220}, adobe), {30, 60, 220, 255});
        check(flat_jpeg(kind, {250, 60, 200, 204}, adobe), {200, 48, 160, 255});  // 255 is no ink.
    }
    check(flat_jpeg(0xc0, {200}) + "the film of a motion photo", {200, 200, 200, 255});
    write_bytes("a.jpg", flat_jpeg(0xc9, {200}));
    CHECK_THROWS_WITH(probe("a.jpg"), has("arithmetic JPEG are not supported"));
}

TEST_CASE("interlaced, 1-bit and grey-with-alpha PNG, and a transparent colour, are exact") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i testsrc=s=19x11:d=1:r=1 -flags +ildct interlaced.png -pix_fmt monob 1bit.png "
        "-pix_fmt ya8 grey.png");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        CHECK(
            (bytes_of(read_still(name)) == ffmpeg("-i " + name + " -f rawvideo -pix_fmt rgba -")));
    }
    write_bytes("two.raw", "\1\2\3\4\5\6");
    ffmpeg("-f rawvideo -pix_fmt rgb24 -s 2x1 -i two.raw two.png");
    std::string png = read_file("two.png");
    png.insert(png.find("IDAT") - 4, test::png_chunk("tRNS", "\0\4\0\5\0\6"s));
    CHECK(levels_of(png) == Levels{1, 2, 3, 255, 4, 5, 6, 0});
}

/// One pixel wide. `table` holds the palette or the masks.
std::string bmp(int height, int bits, int packing, const std::string& table, const Levels& rows) {
    const std::size_t start = 54 + table.size();
    return "BM" + little(start + rows.size(), 4) + little(0, 4) + little(start, 4) + little(40, 4) +
           little(1, 4) + little(height, 4) + little(1, 2) + little(bits, 2) + little(packing, 4) +
           std::string(12, '\0') + little(bits <= 8 ? table.size() / 4 : 0, 4) + little(0, 4) +
           table + as_bytes(rows);
}

std::string tga(int type, int bits, int flags, const Levels& pixels) {
    return as_bytes({0, 0, type, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, bits, flags}) +
           as_bytes(pixels);
}

TEST_CASE("BMP and TGA are read in either direction, at any depth, packed or not") {
    const test::Scratch scratch;
    const Levels red_over_blue{255, 0, 0, 255, 0, 0, 255, 255};
    const std::string palette = as_bytes({255, 0, 0, 0, 0, 0, 255, 0});
    const std::string masks = little(0xf800, 4) + little(0x7e0, 4) + little(0x1f, 4);
    const std::string runs = bmp(2, 8, 1, palette, {1, 0, 0, 0, 1, 1, 0, 1});
    int line = 0;
    for (const std::string& file : {
             bmp(2, 24, 0, "", {255, 0, 0, 0, 0, 0, 255, 0}),
             bmp(-2, 24, 0, "", {0, 0, 255, 0, 255, 0, 0, 0}),
             bmp(2, 32, 0, "", {255, 0, 0, 0, 0, 0, 255, 0}),  // The fourth byte is unused.
             bmp(2, 16, 3, masks, {0x1f, 0, 0, 0, 0, 0xf8, 0, 0}),
             bmp(2, 1, 0, palette, {0, 0, 0, 0, 0x80, 0, 0, 0}),
             runs,
             tga(2, 24, 0, {255, 0, 0, 0, 0, 255}),
             tga(2, 24, 0x20, {0, 0, 255, 255, 0, 0}),
             tga(2, 32, 0, {255, 0, 0, 0, 0, 0, 255, 0}),
             tga(2, 16, 0, {0x1f, 0, 0, 0x7c}),
             tga(10, 24, 0, {0, 255, 0, 0, 0x80, 0, 0, 255}),
         }) {
        CAPTURE(++line);
        CHECK(levels_of(file) == red_over_blue);
    }
    CHECK(levels_of(tga(3, 16, 0x28, {10, 20, 30, 40})) == Levels{10, 10, 10, 20, 30, 30, 30, 40});
    CHECK_THROWS_WITH(levels_of(runs.substr(0, runs.size() - 4)), has("cut"));
}

/// Paints one pixel of a GIF whose colours are black, red, green and transparent.
std::string gif_frame(int x, int color, int disposal, int delay) {
    // Codes of three bits: start, the pixel, end.
    return as_bytes({0x21, 0xf9, 4, disposal << 2 | 1}) + little(delay, 2) + as_bytes({3, 0}) +
           as_bytes({',', x, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2}) + little(4 | color << 3 | 5 << 6, 2) +
           '\0';
}

void write_gif(const std::string& frames) {
    write_bytes("a.gif", "GIF89a" + as_bytes({3, 0, 1, 0, 0x81, 0, 0}) +
                             as_bytes({0, 0, 0, 255, 0, 0, 0, 255, 0, 9, 9, 9}) + frames + ";");
}

/// "r", "g" or "." for each pixel.
std::string letters_of(const Image& image) {
    std::string letters;
    for (auto pixels = image.bytes(); !pixels.empty(); pixels = pixels.subspan(4)) {
        letters += pixels[3] == 0 ? '.' : (pixels[0] == 255 ? 'r' : 'g');
    }
    return letters;
}

TEST_CASE("a GIF's frames stay, are wiped or are undone, and no delay is a tenth of a second") {
    const test::Scratch scratch;
    constexpr int kStay = 1, kWipe = 2, kUndo = 3;
    write_gif(gif_frame(0, 1, kStay, 0) + gif_frame(1, 2, kWipe, 0) + gif_frame(0, 2, kUndo, 1) +
              gif_frame(2, 1, kStay, 0) + gif_frame(2, 3, kStay, 0));
    const MediaInfo info = probe("a.gif");
    CHECK(info.may_be_transparent);
    CHECK(info.seconds == Approx(0.5));
    CHECK(to_string(info.fps.value()) == "10");
    VideoReader reader("a.gif");
    std::string shown;
    for (int i = 0; i < 5; ++i) shown += letters_of(*reader.frame_at(i / 10.0)) + " ";
    CHECK(shown == "r.. rg. g.. r.r r.r ");
}

TEST_CASE("an animation's rate misses none of its frames, and invents no pace") {
    const test::Scratch scratch;
    const auto rate_for = [](const Levels& delays) {
        std::string frames;
        for (const int delay : delays) frames += gif_frame(0, 1, 1, delay);
        write_gif(frames);
        return to_string(probe("a.gif").fps.value());
    };
    CHECK(rate_for({8, 8, 8, 8}) == "25/2");
    CHECK(rate_for({3, 4, 3, 3, 4, 3, 3, 4, 3, 3}) == "30");
    CHECK(rate_for({10, 15, 10, 200, 10}) == "20");
    CHECK(rate_for({13, 47, 29, 101}) == "30");
    Levels slow_then_quick(60, 100);
    slow_then_quick.insert(slow_then_quick.end(), {5, 5, 5});
    CHECK(rate_for(slow_then_quick) == "20");
}

TEST_CASE("an animated WebP gives each frame at its time, in any order") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i testsrc=s=33x17:r=30:d=2 -c:v libwebp_anim -lossless 1 -pix_fmt bgra a.webp "
        "-f rawvideo -pix_fmt rgba a.raw");
    const MediaInfo info = probe("a.webp");
    CHECK_FALSE(info.is_still);
    CHECK(info.size == Size{33, 17});
    CHECK(to_string(info.fps.value()) == "30");
    CHECK(info.seconds == Approx(2).margin(0.01));
    const std::string frames = read_file("a.raw");
    const std::size_t length = frames.size() / 60;
    VideoReader reader("a.webp");
    for (const int i : {0, 1, 2, 3, 59, 29, 28, 0}) {
        CAPTURE(i);
        CHECK((bytes_of(reader.frame_at(i / 30.0)) == frames.substr(i * length, length)));
    }
    CHECK(reader.frame_at(5) == reader.frame_at(9));
}

TEST_CASE("a lossy WebP has its colour and its alpha") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i color=0x1e3cdc80:s=1280x4:r=1:d=1,format=bgra -c:v libwebp -q:v 100 a.webp");
    CHECK(distance(read_still("a.webp"), {30, 60, 220, 128}) <= 2);
}

}  // namespace
}  // namespace retrofx::media
