#include <string>
#include <utility>

#include "media/read/image/still.h"
#include "media/read/reader_fixture.h"
#include "media/read/sequence.h"
#include "support/png_chunks.h"

namespace retrofx::media {
namespace {

using namespace std::string_literals;

constexpr const char* kCard =
    "-f lavfi -i "
    "'testsrc2=s=40x24:r=10:d=0.3,format=rgba,geq=r=r(X\\,Y):g=g(X\\,Y):b=N*90:a=9+X*6' ";

void encode(const std::string& command) {
    const test::Finished finished = test::run(command);
    CAPTURE(command, finished.out, finished.err);
    REQUIRE(finished.status == 0);
}

std::string filtered(const std::string& filter) {
    return ffmpeg("-i a.png -vf " + filter + " -f rawvideo -pix_fmt rgba -");
}

TEST_CASE("AVIF and JPEG XL are stills with their alpha") {
    const test::Scratch scratch;
    ffmpeg(kCard + "-frames 1 a.png"s);
    encode(
        "mkdir frames && avifenc -l a.png frames/a.avif && cjxl -d 0 a.png frames/b.jxl && "
        "cjxl -d 0 --container=1 a.png frames/c.jxl");
    const Sequence sequence = find_sequence("frames");
    CHECK(sequence.files.size() == 3);
    for (const std::filesystem::path& file : sequence.files) {
        CAPTURE(file);
        CHECK(probe(file).is_still);
        CHECK(probe(file).may_be_transparent);
        CHECK((bytes_of(read_still(file)) == filtered("null")));

        const std::string bytes = read_file(file);
        write_bytes("cut", bytes.substr(0, bytes.size() * 3 / 4));
        CHECK_THROWS_WITH(read_still("cut"), has("\"cut\": it is cut short or damaged"));
    }
}

TEST_CASE("AVIF and JPEG XL keep more than 8 bits") {
    const test::Scratch scratch;
    write_bytes("pixel.raw", big(1000, 2) + big(30100, 2) + big(61000, 2));
    ffmpeg("-f rawvideo -pix_fmt rgb48be -s 1x1 -i pixel.raw a.png");
    encode("avifenc -l -d 12 a.png a.avif && cjxl -d 0 a.png a.jxl");
    for (const char* name : {"a.avif", "a.jxl"}) {
        const Image image = read_still(name);
        REQUIRE(image.format() == PixelFormat::Rgba16);
        CHECK(image.row<std::uint16_t>(0)[0] == Approx(1000).margin(16));
        CHECK(image.row<std::uint16_t>(0)[1] == Approx(30100).margin(16));
        CHECK(image.row<std::uint16_t>(0)[3] == 65535);
    }
}

TEST_CASE("a lossy AVIF is read by its matrix and range") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i color=0x14c8f0:s=16x16,format=rgb24 -frames 1 a.png");
    for (const char* options : {"--cicp 1/13/1 -r limited", "--cicp 1/13/6 -r full"}) {
        encode("avifenc --min 0 --max 0 -y 420 "s + options + " a.png a.avif");
        CHECK(distance(read_still("a.avif"), {0x14, 0xc8, 0xf0, 255}) <= 2);
    }
}

TEST_CASE("an AVIF is cropped, turned and mirrored, in that order") {
    const test::Scratch scratch;
    ffmpeg(kCard + "-frames 1 a.png"s);
    for (const auto& [options, filter] :
         {std::pair{"--irot 1", "transpose=cclock"},
          {"--irot 2", "hflip,vflip"},
          {"--imir 0", "vflip"},
          {"--crop 4,2,20,10 --irot 3 --imir 1", "crop=20:10:4:2,transpose=clock,hflip"}}) {
        CAPTURE(options);
        encode("avifenc -l -s 10 "s + options + " a.png a.avif");
        CHECK((bytes_of(read_still("a.avif")) == filtered(filter)));
        CHECK(probe("a.avif").size == read_still("a.avif").size());
    }
}

TEST_CASE("a JPEG XL stands upright") {
    const test::Scratch scratch;
    ffmpeg(kCard + "-frames 1 a.png"s);
    const std::string turn_right = "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0"s;
    write_bytes("exif.png",
                test::with_chunks(read_file("a.png"), test::png_chunk("eXIf", turn_right)));
    encode("cjxl -d 0 exif.png a.jxl");
    CHECK(probe("a.jxl").size == Size{24, 40});
    CHECK((bytes_of(read_still("a.jxl")) == filtered("transpose=clock")));
}

TEST_CASE("animated AVIF and JPEG XL give each frame at its time, in any order") {
    const test::Scratch scratch;
    ffmpeg(kCard + "%d.png -final_delay 0.4 a.apng"s);
    encode(
        "avifenc -l -s 10 --timescale 10 --duration 1 1.png 2.png --duration 4 3.png a.avif && "
        "cjxl -d 0 a.apng a.jxl");
    // avifenc 0.11 does not keep an animation's later frames exact, so avifdec gives the answer.
    encode("for i in 1 2 3; do avifdec --index $((i - 1)) a.avif avif$i.png || exit; done");
    for (const auto& [name, prefix] : {std::pair{"a.avif", "avif"s}, {"a.jxl", ""}}) {
        CAPTURE(name);
        const MediaInfo info = probe(name);
        CHECK_FALSE(info.is_still);
        CHECK(info.may_be_transparent);
        CHECK(info.seconds == Approx(0.6));
        VideoReader reader(name);
        for (const auto& [seconds, frame] :
             {std::pair{0.5, "3.png"}, {0.0, "1.png"}, {0.1, "2.png"}, {0.2, "3.png"}}) {
            CHECK((bytes_of(reader.frame_at(seconds)) == bytes_of(read_still(prefix + frame))));
        }
    }
}

}  // namespace
}  // namespace retrofx::media
