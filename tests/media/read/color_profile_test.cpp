#include <array>
#include <bit>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "base/color.h"
#include "media/read/image/still.h"
#include "media/read/reader_fixture.h"
#include "support/png_chunks.h"

namespace retrofx::media {
namespace {

using namespace std::string_literals;
using test::display_p3_icc;
using test::iccp_chunk;
using test::png_chunk;
using test::with_chunks;

const std::vector<int> kStored{200, 80, 60};

/// An input whose pixels are all kStored.
std::string stored(const std::string& format = "rgb24", const std::string& alpha = "ff") {
    return "-f lavfi -i color=0xc8503c" + alpha + ":s=16x16:r=5:d=0.4,format=rgba -pix_fmt " +
           format + " ";
}

std::string stored_png(const std::string& format = "rgb24", const std::string& alpha = "ff") {
    return ffmpeg(stored(format, alpha) + "-frames 1 -c:v png -f image2pipe -");
}

/// kStored as Display P3, in sRGB from 0 to 1, by the matrix of CSS Color 4.
std::array<double, 3> p3_in_srgb() {
    const double r = to_linear(200 / 255.0), g = to_linear(80 / 255.0), b = to_linear(60 / 255.0);
    return {to_encoded(1.22494 * r - 0.22494 * g), to_encoded(-0.04206 * r + 1.04206 * g),
            to_encoded(-0.01964 * r - 0.07864 * g + 1.09827 * b)};
}

int level_of(double encoded) {
    return static_cast<int>(std::lround(255 * encoded));
}

std::vector<int> p3_levels(int alpha = 255) {
    const auto [r, g, b] = p3_in_srgb();
    return {level_of(r), level_of(g), level_of(b), alpha};
}

std::vector<int> levels_with_gamma(double gamma) {
    std::vector<int> levels = kStored;
    for (int& each : levels) each = level_of(to_encoded(std::pow(each / 255.0, gamma)));
    return levels;
}

Image read_bytes(const std::string& bytes) {
    write_bytes("image", bytes);
    return read_still("image");
}

std::string chrm(const std::vector<std::size_t>& numbers) {
    std::string data;
    for (const std::size_t each : numbers) data += big(each, 4);
    return png_chunk("cHRM", data);
}

std::string app2(int number, int count, const std::string& piece) {
    return "\xff\xe2" + big(piece.size() + 16, 2) + "ICC_PROFILE\0"s + big(number, 1) +
           big(count, 1) + piece;
}

/// One uncompressed pixel.
std::string tiff(int photometric, const std::string& samples, const std::string& icc,
                 int extra_samples = 0) {
    constexpr std::size_t kDataAt = 8 + 2 + 10 * 12 + 4;
    std::string bytes = "II*\0"s + little(8, 4) + little(10, 2);
    for (const auto& [tag, value] :
         std::vector<std::pair<int, std::size_t>>{{256, 1},
                                                  {257, 1},
                                                  {258, 8},
                                                  {259, 1},
                                                  {262, photometric},
                                                  {273, kDataAt},
                                                  {277, samples.size()},
                                                  {279, samples.size()},
                                                  {338, extra_samples}}) {
        bytes += little(tag, 2) + little(3, 2) + little(1, 4) + little(value, 4);
    }
    return bytes + little(0x8773, 2) + little(7, 2) + little(icc.size(), 4) +
           little(kDataAt + samples.size(), 4) + little(0, 4) + samples + icc;
}

/// A printer whose inks are all grey: full cyan takes 40 from L*, and full black takes 60.
std::string grey_inks_icc() {
    std::string ramp;
    for (int i = 0; i < 256; ++i) ramp += static_cast<char>(i);
    std::string corners;
    for (int i = 0; i < 16; ++i)
        corners += big(255 - (i / 8) * 102 - (i % 2) * 153, 1) + "\x80\x80";
    const std::string table = test::icc_type("mft1") + "\4\3\2\0"s +
                              test::icc_numbers({1, 0, 0, 0, 1, 0, 0, 0, 1}) + ramp + ramp + ramp +
                              ramp + corners + ramp + ramp + ramp;
    return test::icc_profile("prtrCMYKLab ", {{"A2B0", table}});
}

/// An 8x8 JPEG of four flat channels. Its codes are four bits for each DC size, and 0 to end a
/// block.
std::string cmyk_jpeg(const std::array<int, 4>& inks, const std::string& icc) {
    const auto segment = [](int marker, const std::string& data) {
        return big(0xff00 + marker, 2) + big(data.size() + 2, 2) + data;
    };
    std::string bits;
    const auto put = [&](unsigned value, unsigned count) {
        while (count-- > 0) bits += (value >> count & 1U) != 0 ? '1' : '0';
    };
    for (const int ink : inks) {
        const int dc = 255 - ink - 128;
        const auto size =
            static_cast<unsigned>(std::bit_width(static_cast<unsigned>(std::abs(dc))));
        put(size, 4);
        put(dc < 0 ? dc - 1 : dc, size);
        put(0, 1);
    }
    bits.append((8 - bits.size() % 8) % 8, '1');
    std::string scan;
    for (std::size_t at = 0; at < bits.size(); at += 8) {
        scan += static_cast<char>(std::stoi(bits.substr(at, 8), nullptr, 2));
        if (scan.back() == '\xff') scan += '\0';
    }
    return "\xff\xd8" + segment(0xee, "Adobe\0\x64\0\0\0\0\0"s) + app2(1, 1, icc) +
           segment(0xdb, '\0' + std::string(64, '\x08')) +
           segment(0xc0, "\x08\0\x08\0\x08\4\1\x11\0\2\x11\0\3\x11\0\4\x11\0"s) +
           segment(0xc4, "\0\0\0\0\x09"s + std::string(12, '\0') + "\0\1\2\3\4\5\6\7\x08"s) +
           segment(0xc4, "\x10\1"s + std::string(16, '\0')) +
           segment(0xda, "\4\1\0\2\0\3\0\4\0\0\x3f\0"s) + scan + "\xff\xd9";
}

/// Puts a profile after the VP8X chunk, which is added if the file has none.
std::string webp_with_icc(std::string webp, const std::string& icc) {
    if (webp.substr(12, 4) != "VP8X") {
        webp.insert(12, "VP8X" + little(10, 4) + little(0, 4) + little(15, 3) + little(15, 3));
    }
    webp[20] |= 0x20;
    webp.insert(30, "ICCP" + little(icc.size(), 4) + icc);
    return webp.replace(4, 4, little(webp.size() - 8, 4));
}

TEST_CASE("an ICC profile is applied in every format of still") {
    const test::Scratch scratch;
    const std::string icc = display_p3_icc();
    CHECK(distance(read_bytes(with_chunks(stored_png("rgba", "80"), iccp_chunk(icc))),
                   p3_levels(128)) <= 1);
    CHECK(distance(read_still("image", ProfileUse::Ignore), kStored) == 0);

    ffmpeg(stored("yuvj444p") + "-frames 1 -q 1 a.jpg -frames 1 -pix_fmt bgr24 a.bmp " +
           "-frames 1 -c:v libwebp -lossless 1 -pix_fmt bgra a.webp");
    const std::string swapped_pieces = app2(2, 2, icc.substr(200)) + app2(1, 2, icc.substr(0, 200));
    CHECK(distance(read_bytes(read_file("a.jpg").insert(2, swapped_pieces)), p3_levels()) <= 3);
    CHECK(distance(read_bytes(webp_with_icc(read_file("a.webp"), icc)), p3_levels()) <= 1);
    CHECK(distance(read_bytes(tiff(2, "\xc8\x50\x3c", icc)), p3_levels()) <= 1);

    const std::string gif = "GIF89a\1\0\1\0\x80\0\0\xc8\x50\x3c\0\0\0\x21\xff\x0bICCRGBG1012\xff"s +
                            icc.substr(0, 255) + big(icc.size() - 255, 1) + icc.substr(255) +
                            "\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;"s;
    CHECK(distance(read_bytes(gif), p3_levels()) <= 1);

    std::string bmp = read_file("a.bmp").insert(54, 84, '\0');
    bmp.replace(10, 8, little(138, 4) + little(124, 4)).replace(70, 4, "DEBM");
    bmp.replace(126, 8, little(bmp.size() - 14, 4) + little(icc.size(), 4));
    CHECK(distance(read_bytes(bmp + icc), p3_levels()) <= 1);

    write_bytes("p3.png", with_chunks(stored_png(), iccp_chunk(icc)));
    for (const char* command :
         {"avifenc -l p3.png a.avif && mv a.avif image", "cjxl -d 0 p3.png a.jxl && mv a.jxl image",
          "cjxl -d 0.1 p3.png a.jxl && mv a.jxl image"}) {
        CAPTURE(command);
        REQUIRE(test::run(command).status == 0);
        CHECK(distance(read_still("image"), p3_levels()) <= 2);
    }
}

TEST_CASE("a TIFF's premultiplied alpha is undone before its profile is applied") {
    const test::Scratch scratch;
    // A fifth of kStored, at a fifth of full alpha.
    CHECK(distance(read_bytes(tiff(2, "\x28\x10\x0c\x33", display_p3_icc(), 1)), p3_levels(51)) <=
          1);
}

TEST_CASE("a converted image keeps its 16 bits") {
    const test::Scratch scratch;
    write_bytes("pixel.raw",
                big(200 * 257L, 2) + big(80 * 257L, 2) + big(60 * 257L, 2) + big(12345, 2));
    ffmpeg("-f rawvideo -pix_fmt rgba64be -s 1x1 -i pixel.raw a.png");
    const Image image = read_bytes(with_chunks(read_file("a.png"), iccp_chunk(display_p3_icc())));
    REQUIRE(image.format() == PixelFormat::Rgba16);
    for (int c = 0; c < 3; ++c) {
        CHECK(image.row<std::uint16_t>(0)[c] == Approx(65535 * p3_in_srgb()[c]).margin(25));
    }
    CHECK(image.row<std::uint16_t>(0)[3] == 12345);
}

TEST_CASE("a PNG's colour chunks take the specification's precedence") {
    const test::Scratch scratch;
    const std::string linear = png_chunk("gAMA", big(100000, 4));
    const std::string srgb = png_chunk("sRGB", "\0"s);
    const std::string iccp = iccp_chunk(display_p3_icc());
    const std::string p3 = chrm({31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000});
    const std::string png = stored_png();
    int row = 0;
    for (const auto& [chunks, expected] : std::vector<std::pair<std::string, std::vector<int>>>{
             {linear, levels_with_gamma(1)},
             {png_chunk("gAMA", big(55556, 4)), levels_with_gamma(1.8)},
             {p3, p3_levels()},
             {linear + p3 + srgb, kStored},
             {linear + srgb + iccp, p3_levels()},
             {png_chunk("cICP", "\x0c\x0d\0\1"s) + srgb, p3_levels()},
             {iccp + png_chunk("cICP", "\1\x08\0\1"s), levels_with_gamma(1)},
             {png_chunk("cICP", "\x63\x0d\0\1"s) + iccp, p3_levels()},  // Unknown primaries.
             {png_chunk("cICP", "\1\x0d\0\0"s), {184 * 255 / 219, 64 * 255 / 219, 44 * 255 / 219}},
         }) {
        CAPTURE(row++);
        CHECK(distance(read_bytes(with_chunks(png, chunks)), expected) <= 1);
    }
}

TEST_CASE("an HDR still is tone-mapped") {
    const test::Scratch scratch;
    // ITU-R BT.2408 puts 26 nits at 38% of the signal, and 26 / 203 is level 100 in sRGB.
    ffmpeg("-f lavfi -i color=0x616161:s=8x8,format=rgb24 -frames 1 a.png");
    const std::string pq = png_chunk("cICP", "\x09\x10\0\1"s);
    CHECK(distance(read_bytes(with_chunks(read_file("a.png"), pq)), {100, 100, 100, 255}) <= 2);
    REQUIRE(test::run("avifenc -l --cicp 9/16/0 a.png a.avif").status == 0);
    CHECK(distance(read_still("a.avif"), {100, 100, 100, 255}) <= 2);
}

TEST_CASE("every way to say sRGB leaves the values exact") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i testsrc2=s=64x64,format=gbrp,noise=alls=60 -frames 1 -pix_fmt rgb24 a.png");
    // The primaries are those of the sRGB profile that HP and Microsoft published.
    const std::string icc = test::rgb_icc(
        {0.43607, 0.22249, 0.01392, 0.38515, 0.71687, 0.09708, 0.14307, 0.06061, 0.7141});
    const std::string gamma = png_chunk("gAMA", big(45455, 4));
    for (const std::string& chunks :
         {iccp_chunk(icc), gamma, png_chunk("cICP", "\1\x0d\0\1"s), png_chunk("gAMA", big(0, 4)),
          png_chunk("gAMA", big(50994, 4)),
          gamma + chrm({31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000})}) {
        CHECK((bytes_of(read_bytes(with_chunks(read_file("a.png"), chunks))) ==
               bytes_of(read_still("a.png"))));
    }
}

TEST_CASE("grey and CMYK profiles are applied") {
    const test::Scratch scratch;
    const std::string linear_grey = test::icc_profile(
        "mntrGRAYXYZ ", {{"kTRC", test::icc_type("curv") + big(1, 4) + big(256, 2)}});
    const int grey = level_of(to_encoded(80 / 255.0));
    CHECK(distance(read_bytes(tiff(1, "\x50", linear_grey)), {grey, grey, grey, 255}) <= 1);
    CHECK_THROWS_WITH(read_bytes(tiff(2, "\x50\x10\x10", linear_grey)), has("is for grey"));

    // Full cyan is L* 60, which CIE 1976 puts at this luminance.
    const int cyan = level_of(to_encoded(std::pow(76.0 / 116, 3)));
    for (const std::string& bytes :
         {tiff(5, "\xff\0\0\0"s, grey_inks_icc()), cmyk_jpeg({255, 0, 0, 0}, grey_inks_icc())}) {
        CHECK(distance(read_bytes(bytes), {cyan, cyan, cyan, 255}) <= 2);
    }
    CHECK_THROWS_WITH(read_bytes(tiff(2, "abc", grey_inks_icc())), has("is for CMYK"));
}

TEST_CASE("a broken profile is refused, unless the image is data") {
    const test::Scratch scratch;
    const std::string icc = display_p3_icc();
    std::string corrupt = iccp_chunk(icc);
    corrupt[100] ^= 1;
    ffmpeg(stored("yuvj444p") + "-frames 1 a.jpg");
    const std::string png = stored_png();
    for (const std::string& bytes :
         {with_chunks(png, corrupt), with_chunks(png, iccp_chunk("not a profile")),
          with_chunks(png, iccp_chunk(icc.substr(0, 300))),
          with_chunks(png, chrm({1, 0, 1, 1, 1, 1, 1, 1})),
          with_chunks(png, png_chunk("cICP", "\x63\x0d\0\1"s)),
          read_file("a.jpg").insert(2, app2(1, 2, icc.substr(0, 200)))}) {
        CHECK_THROWS_WITH(read_bytes(bytes), has("\"image\": its colour profile is damaged"));
        CHECK(distance(read_still("image", ProfileUse::Ignore), kStored) <= 3);
    }
}

TEST_CASE("animations and video are converted by their profiles") {
    const test::Scratch scratch;
    const std::string icc = display_p3_icc();
    ffmpeg(stored() + "a.apng -vf 'drawbox=t=fill:enable=n' -c:v libwebp_anim -lossless 1 " +
           "-pix_fmt bgra a.webp");
    write_bytes("icc.apng", with_chunks(read_file("a.apng"), iccp_chunk(icc)));
    write_bytes("cicp.apng", with_chunks(read_file("a.apng"), png_chunk("cICP", "\x0c\x0d\0\1"s)));
    write_bytes("icc.webp", webp_with_icc(read_file("a.webp"), icc));
    write_bytes("p3.png", with_chunks(stored_png(), iccp_chunk(icc)));
    ffmpeg("-i p3.png -c copy frames.mov");

    // An MP4's "colr" box holds the profile. The index is last, so no offset moves.
    ffmpeg(stored() + "-c:v libx264rgb -qp 0 a.mp4");
    std::string mp4 = read_file("a.mp4");
    const std::string colr = big(icc.size() + 12, 4) + "colrprof" + icc;
    mp4.insert(mp4.rfind("avcC") - 4, colr);
    for (const char* box : {"moov", "trak", "mdia", "minf", "stbl", "stsd", "avc1"}) {
        const std::size_t at = mp4.rfind(box) - 4;
        mp4.replace(at, 4, big(number_at(mp4, at, 4, Endian::Big) + colr.size(), 4));
    }
    write_bytes("icc.mp4", mp4);

    for (const char* name : {"icc.apng", "cicp.apng", "icc.webp", "frames.mov", "icc.mp4"}) {
        CAPTURE(name);
        VideoReader reader(name);
        CHECK(distance(reader.frame_at(0), p3_levels()) <= 1);
        CHECK(reader.frame_at(0) == reader.frame_at(0.01));
        CHECK(distance(VideoReader(name, ProfileUse::Ignore).frame_at(0), kStored) == 0);
    }
}

TEST_CASE("video in rarer primaries, or in linear light, is converted") {
    const test::Scratch scratch;
    // DCI-P3 to sRGB, with Bradford's adaptation of its white.
    const double r = 200 / 255.0, g = 80 / 255.0, b = 60 / 255.0;
    const std::vector<int> dci_p3{level_of(to_encoded(1.1575 * r - 0.155 * g - 0.0026 * b)),
                                  level_of(to_encoded(-0.0415 * r + 1.0456 * g - 0.0041 * b)),
                                  level_of(to_encoded(-0.0181 * r - 0.0786 * g + 1.0966 * b))};
    for (const auto& [tags, expected] : {std::pair{"color_trc=linear", levels_with_gamma(1)},
                                         {"color_trc=linear:color_primaries=smpte431", dci_p3},
                                         {"color_trc=bt470bg:color_primaries=bt470bg", kStored}}) {
        CAPTURE(tags);
        ffmpeg(stored("bgr0") + "-y -vf setparams=" + tags + " -c:v ffv1 a.mkv");
        CHECK(distance(VideoReader("a.mkv").frame_at(0), expected) <= 1);
    }
}

}  // namespace
}  // namespace retrofx::media
