#include <filesystem>

#include "media/read/image/still.h"
#include "media/read/reader_fixture.h"
#include "media/read/sequence.h"

namespace retrofx::media {
namespace {

using namespace std::string_literals;
using Names = std::vector<std::string>;

/// Writes 7x3 pixels in which no two bytes are alike, and returns ffmpeg's arguments to read them.
std::string distinct_pixels() {
    std::string bytes;
    for (int i = 0; i < 7 * 3 * 4; ++i) bytes += static_cast<char>(3 * i + 1);
    write_bytes("pixels.raw", bytes);
    return "-f rawvideo -pix_fmt rgba -s 7x3 -i pixels.raw ";
}

Names names_in(const Sequence& sequence) {
    Names names;
    for (const auto& file : sequence.files) names.push_back(file.filename());
    return names;
}

TEST_CASE("lossless pictures come back exactly, whatever their names") {
    const test::Scratch scratch;
    ffmpeg(distinct_pixels() + "a.png a.bmp a.tga a.tiff -lossless 1 -c:v libwebp a.webp");
    for (const char* name : {"a.png", "a.bmp", "a.tga", "a.tiff", "a.webp"}) {
        CAPTURE(name);
        std::filesystem::rename(name, "-clip: 100%d é.MP4");
        const MediaInfo info = probe("-clip: 100%d é.MP4");
        CHECK(info.is_still);
        CHECK(info.size == Size{7, 3});
        CHECK(info.may_be_transparent);
        CHECK(bytes_of(read_still("-clip: 100%d é.MP4")) == read_file("pixels.raw"));
    }
}

TEST_CASE("pictures without alpha are known to be opaque, and read as FFmpeg reads them") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i testsrc=s=7x3:d=1:r=1 -pix_fmt rgb24 rgb.png -pix_fmt gray gray.png "
        "-pix_fmt pal8 palette.png -pix_fmt bgr24 rgb.bmp one_frame.gif");
    for (const std::string name :
         {"rgb.png", "gray.png", "palette.png", "rgb.bmp", "one_frame.gif"}) {
        CAPTURE(name);
        CHECK(probe(name).is_still);
        CHECK_FALSE(probe(name).may_be_transparent);
        CHECK(bytes_of(read_still(name)) ==
              ffmpeg("-i " + name + " -frames:v 1 -f rawvideo -pix_fmt rgba -"));
    }
}

TEST_CASE("a 16-bit PNG keeps its low bits") {
    const test::Scratch scratch;
    write_bytes("pixel.raw", "\x12\x34\x56\x78\x9a\xbc");
    ffmpeg("-f rawvideo -pix_fmt rgb48be -s 1x1 -i pixel.raw deep.png");
    const Image image = read_still("deep.png");
    REQUIRE(image.format() == PixelFormat::Rgba16);
    const auto* pixel = image.row<std::uint16_t>(0);
    CHECK(std::vector<int>(pixel, pixel + 4) == std::vector{0x1234, 0x5678, 0x9abc, 0xffff});
}

TEST_CASE("photos stand upright in all eight EXIF orientations") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i testsrc2=s=80x72 -frames:v 1 plain.jpg");
    const std::string jpeg = read_file("plain.jpg");
    write_bytes("plain.raw", bytes_of(read_still("plain.jpg")));
    const Names turns{"null",        "hflip",       "hflip,vflip", "vflip",
                      "transpose=0", "transpose=1", "transpose=3", "transpose=2"};
    std::string outputs;
    for (const std::string& turn : turns)
        outputs.append(" -f rawvideo -vf " + turn).append(" " + turn);
    ffmpeg("-f rawvideo -pix_fmt rgba -s 80x72 -i plain.raw" + outputs);

    for (int code = 1; code <= 8; ++code) {
        CAPTURE(code);
        const std::string exif = "\xff\xe1\0\x22"s + "Exif\0\0MM\0*\0\0\0\x08"s +
                                 "\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + static_cast<char>(code) +
                                 std::string(6, '\0');
        write_bytes("photo.jpg", std::string(jpeg).insert(2, exif));
        CHECK(probe("photo.jpg").size == (code <= 4 ? Size{80, 72} : Size{72, 80}));
        CHECK((bytes_of(read_still("photo.jpg")) == read_file(turns[code - 1])));
    }
}

TEST_CASE("a folder's frames sort as numbers, among stray files") {
    const test::Scratch scratch;
    for (const char* name : {"shot10.png", "shot9.PNG", "shot11.png", "shot8.png", "._shot8.png",
                             "notes.txt", "shot8.png.import", "cover.png"}) {
        write_bytes(name);
    }
    std::filesystem::create_directory("shot12.png");
    const Sequence sequence = find_sequence(".");
    CHECK(names_in(sequence) == Names{"shot8.png", "shot9.PNG", "shot10.png", "shot11.png"});
    REQUIRE(sequence.warnings.size() == 1);
    CHECK_THAT(sequence.warnings[0], has("leaves out \"cover.png\""));
}

TEST_CASE("a folder of pictures with unlike names is played whole") {
    const test::Scratch scratch;
    for (const char* name : {"b.png", "C.jpg", "a2.png", "a1.png"}) write_bytes(name);
    CHECK(names_in(find_sequence(".")) == Names{"a1.png", "a2.png", "b.png", "C.jpg"});
    CHECK(find_sequence(".").warnings.empty());
}

TEST_CASE("patterns pick their frames from any number on, and warn of a gap") {
    const test::Scratch scratch;
    for (const char* name : {"a098.png", "a099.png", "a101.png", "a7.png", "ab100.png", "b1.png"}) {
        write_bytes(name);
    }
    const Sequence padded = find_sequence("a%03d.png");
    CHECK(names_in(padded) == Names{"a098.png", "a099.png", "a101.png"});
    REQUIRE(padded.warnings.size() == 1);
    CHECK_THAT(padded.warnings[0], has(R"(gap between "a099.png" and "a101.png")"));
    CHECK(names_in(find_sequence("a%d.png")).front() == "a7.png");
    CHECK(names_in(find_sequence("*b*.png")) == Names{"ab100.png", "b1.png"});
    CHECK_THROWS_WITH(find_sequence("c%d.png"), has("no images match \"c%d.png\""));
    CHECK_THROWS_WITH(find_sequence("nowhere/%d.png"), has("nowhere"));
}

TEST_CASE("a frame's number is found among other numbers and percent signs") {
    const test::Scratch scratch;
    for (const char* number : {"08", "09", "10", "12"}) {
        write_bytes("my%20dog"s + number + " 50%done_1080p.png");
    }
    for (const char* path : {".", "my%20dog%02d 50%done_1080p.png"}) {
        const Sequence sequence = find_sequence(path);
        CHECK(sequence.files.size() == 4);
        REQUIRE(sequence.warnings.size() == 1);
        CHECK_THAT(sequence.warnings[0], has("gap between \"my%20dog10") && !has("more"));
    }
}

TEST_CASE("a file that exists is no pattern") {
    const test::Scratch scratch;
    CHECK(names_sequence("."));
    CHECK(names_sequence("100%d.png"));
    CHECK_FALSE(names_sequence("100% sure.png"));
    write_bytes("100%d.png");
    CHECK_FALSE(names_sequence("100%d.png"));
}

}  // namespace
}  // namespace retrofx::media
