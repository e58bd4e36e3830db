// Inputs that are cut, damaged, absurd or of another kind.

#include <cmath>

#include "media/read/image/still.h"
#include "media/read/reader_fixture.h"

namespace retrofx::media {
namespace {

using namespace std::string_literals;

/// Reads what a render of the whole file does.
void play(const std::string& name) {
    const MediaInfo info = probe(name);
    VideoReader reader(name);
    for (FrameIndex i = 0; i < std::llround(info.seconds * info.fps->value()); ++i) {
        reader.frame_at(seconds_at(i, *info.fps));
    }
}

std::string frame_of(const std::string& name, double seconds) {
    return bytes_of(VideoReader(name).frame_at(seconds));
}

std::string with_hole(std::string bytes, std::size_t at, std::size_t count) {
    return bytes.replace(at, count, count, '\0');
}

constexpr const char* kAnimated = "-f lavfi -i testsrc2=s=96x64:r=10:d=6 ";

TEST_CASE("a cut video plays up to the cut, and is then refused by name") {
    const test::Scratch scratch;
    ffmpeg(kAnimated +
           "-g 10 -movflags faststart a.mp4 -g 10 -movflags frag_keyframe+empty_moov fragments.mp4 "
           "-g 10 -movflags faststart -c:v mjpeg a.mov -g 10 a.mkv -deadline realtime a.webm a.avi "
           "-g 10 -q:v 8 a.ogv -g 10 -c:v libx264 a.ts -g 10 -c:v libx264 a.m2ts "
           "-g 10 -c:v libx264 a.flv a.wmv -c:v mpeg2video -r 25 a.mpg -c:v mpeg4 a.nut "
           "-c:v libvpx -deadline realtime a.ivf a.y4m a.gif a.apng"s);
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        CHECK_NOTHROW(play(name));
        const std::string bytes = read_file(name);
        for (const std::size_t percent : {61, 73, 88}) {
            CAPTURE(percent);
            write_bytes("cut", bytes.substr(0, bytes.size() * percent / 100));
            CHECK_THROWS_WITH(play("cut"), has("\"cut\": it is"));
            CHECK((frame_of("cut", 1) == frame_of(name, 1)));
        }
    }
}

TEST_CASE("an MP4 that is cut in a fragment's index, or has lost its own, says so") {
    const test::Scratch scratch;
    ffmpeg(kAnimated + "a.mp4 -g 10 -bf 0 -movflags frag_keyframe+empty_moov fragments.mp4"s);
    const std::string bytes = read_file("fragments.mp4");
    write_bytes("cut", bytes.substr(0, bytes.rfind("moof") + 8));
    CHECK_THROWS_WITH(play("cut"), has("\"cut\": it is cut"));
    write_bytes("cut", read_file("a.mp4").substr(0, 5000));
    CHECK_THROWS_WITH(probe("cut"), has("needs its index"));
}

TEST_CASE("a recording that was never closed plays as far as it goes") {
    const test::Scratch scratch;
    ffmpeg(kAnimated + "-g 10 -bf 0 -live 1 live.mkv"s);
    const std::string bytes = read_file("live.mkv");
    write_bytes("crashed.mkv", bytes.substr(0, bytes.size() * 3 / 4));
    CHECK(probe("crashed.mkv").seconds == Approx(4.5).margin(0.5));
    CHECK_NOTHROW(play("crashed.mkv"));
}

TEST_CASE("damage stops a video only in the part used") {
    const test::Scratch scratch;
    ffmpeg(kAnimated +
           "-g 10 a.mp4 -g 10 a.mkv -g 10 -deadline realtime a.webm -c:v mjpeg mjpeg.mkv "
           "-g 10 a.avi -c:v mjpeg mjpeg.avi -g 10 -q:v 8 a.ogv -g 10 -c:v libx264 a.ts "
           "-g 10 -c:v libx264 a.flv"s);
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        const std::string bytes = read_file(name);
        write_bytes("bad", with_hole(bytes, bytes.size() / 2, bytes.size() / 10));
        CHECK(probe("bad").seconds == Approx(6));
        CHECK_THROWS_WITH(play("bad"), has("\"bad\": it is"));
        CHECK((frame_of("bad", 1) == frame_of(name, 1)));
        CHECK((frame_of("bad", 5.5) == frame_of(name, 5.5)));
    }
}

TEST_CASE("frames that a container loses whole are missed, though no decoder sees damage") {
    const test::Scratch scratch;
    ffmpeg(kAnimated + "-c:v mjpeg -cluster_time_limit 500 a.mkv -c:v mjpeg a.avi -g 1 a.ogv"s);
    for (const auto& [name, mark] :
         {std::pair{"a.mkv", "\x1f\x43\xb6\x75"}, {"a.avi", "00dc"}, {"a.ogv", "OggS"}}) {
        CAPTURE(name);
        const std::string bytes = read_file(name);
        const std::size_t start = bytes.find(mark, bytes.size() / 2);
        write_bytes("bad", with_hole(bytes, name == "a.ogv"s ? start - 8 : start, 4));
        CHECK_THROWS_WITH(play("bad"), has("\"bad\": it is damaged near"));
        CHECK((frame_of("bad", 5.5) == frame_of(name, 5.5)));
    }
}

TEST_CASE("a broken first frame does not stop the use of later ones") {
    const test::Scratch scratch;
    ffmpeg(kAnimated + "-c:v mjpeg a.mov"s);
    const std::string bytes = read_file("a.mov");
    write_bytes("bad", with_hole(bytes, bytes.find("\xff\xd8"), 1000));
    CHECK_THROWS_WITH(play("bad"), has("\"bad\": it is damaged"));
    CHECK((frame_of("bad", 0.5) == frame_of("a.mov", 0.5)));
}

TEST_CASE("damage in an animation's pixels is refused by name") {
    const test::Scratch scratch;
    ffmpeg(kAnimated + "a.gif a.apng -c:v libwebp_anim -compression_level 0 a.webp"s);
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        const std::string bytes = read_file(name);
        write_bytes("bad", with_hole(bytes, bytes.size() / 2, bytes.size() / 20));
        CHECK_THROWS_WITH(play("bad"), has("\"bad\": it is"));
    }
}

TEST_CASE("cut audio plays up to the cut, and is then refused by name") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i anoisesrc=d=4:r=32000:seed=1:a=0.3 a.wav a.w64 a.aiff a.caf a.flac a.ogg "
        "a.opus a.mp3 -aac_coder fast a.aac a.ac3 -aac_coder fast -movflags faststart a.m4a");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        CHECK_NOTHROW(heard(name, 0, 5));
        const std::string bytes = read_file(name);
        write_bytes("cut", bytes.substr(0, bytes.size() * 71 / 100 + 1));
        CHECK((heard("cut", 0, 1) == heard(name, 0, 1)));
        CHECK_THROWS_WITH(heard("cut", 0, 4), has("\"cut\": it is"));
    }
}

TEST_CASE("damage stops audio only in the part heard") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i \"aevalsrc='0.05*random(0)+0.5*sin(6000*t)*gte(t,5)':d=6:s=32000\" "
        "-aac_coder fast a.m4a a.ogg -c:a flac -cluster_time_limit 500 a.mka");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        const std::string bytes = read_file(name);
        write_bytes("bad", with_hole(bytes, bytes.size() * 2 / 5, 1000));
        CHECK_THROWS_WITH(heard("bad", 0, 6), has("\"bad\": it is"));
        CHECK(onset_seconds(heard("bad", 4.5, 1)) == Approx(0.5).margin(0.005));
    }
}

TEST_CASE("a picture that is cut is refused by name") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i testsrc2=s=64x64:d=1:r=1 a.png a.jpg a.bmp a.tga -rle 0 plain.tga a.gif "
        "a.tiff a.qoi -c:v libwebp a.webp -c:v libwebp -lossless 1 lossless.webp");
    for (const std::string& name : test::list_folder()) {
        const std::string bytes = read_file(name);
        for (const std::size_t percent : {5, 40, 75, 98}) {
            CAPTURE(name, percent);
            write_bytes("cut", bytes.substr(0, bytes.size() * percent / 100));
            CHECK_THROWS_AS(read_still("cut"), InputError);
            CHECK_THROWS_WITH(probe("cut"), has("\"cut\""));
        }
    }
}

TEST_CASE("a picture that is damaged is refused by name") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i testsrc2=s=64x64:d=1:r=1 -pix_fmt pal8 a.png a.jpg");
    for (const char* chunk : {"PLTE", "IDAT"}) {
        std::string png = read_file("a.png");
        png[png.find(chunk) + 20] ^= 1;
        write_bytes("bad", png);
        CHECK_THROWS_WITH(read_still("bad"), has("\"bad\": it is cut short or damaged"));
    }
    std::string jpeg = read_file("a.jpg");
    write_bytes("bad", jpeg.erase(jpeg.size() * 2 / 3, jpeg.size() / 4));
    CHECK_THROWS_WITH(read_still("bad"), has("\"bad\": it is damaged"));
}

TEST_CASE("an absurd size is refused from the header alone") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i testsrc2=s=64x64:d=1:r=1 a.png a.jpg a.bmp a.tga a.gif a.qoi a.ivf");
    const std::size_t jpeg_size = read_file("a.jpg").find("\xff\xc0") + 5;
    const auto refuses = [](const std::string& name, std::size_t at, const std::string& side) {
        CAPTURE(name);
        write_bytes("huge", read_file(name).replace(at, 2 * side.size(), side + side));
        CHECK_THROWS_WITH(probe("huge"), has("12000x12000 is past the limit"));
    };
    refuses("a.png", 16, big(12000, 4));
    refuses("a.jpg", jpeg_size, big(12000, 2));
    refuses("a.bmp", 18, little(12000, 4));
    refuses("a.tga", 12, little(12000, 2));
    refuses("a.gif", 6, little(12000, 2));
    refuses("a.qoi", 4, big(12000, 4));
    refuses("a.ivf", 12, little(12000, 2));
}

TEST_CASE("an absurd rate or length is refused") {
    const test::Scratch scratch;
    const auto write_y4m = [](const std::string& rate) {
        write_bytes("a.y4m", "YUV4MPEG2 W1 H1 F" + rate + " C444\nFRAME\nabcFRAME\nabcFRAME\nabc");
    };
    write_y4m("1000:1");
    CHECK(to_string(probe("a.y4m").fps.value()) == "1000");
    write_y4m("1000000:1");
    CHECK_THROWS_WITH(probe("a.y4m"), has("frames a second are past the limit"));
    write_y4m("1:1000000");
    CHECK_THROWS_WITH(probe("a.y4m"), has("longer than the limit"));

    ffmpeg("-f lavfi -i sine=d=0.1 a.wav");
    for (const std::size_t rate : {1, 2'000'000'000}) {
        write_bytes("odd.wav", read_file("a.wav").replace(24, 4, little(rate, 4)));
        CHECK_THROWS_WITH(heard("odd.wav", 0, 0.1), has("Hz is outside the limits"));
    }
}

TEST_CASE("a file of a kind that is not read is identified in the error") {
    const test::Scratch scratch;
    for (const auto& [start, words] :
         {std::pair{"version https://git-lfs.github.com/spec/v1\n"s, "git lfs pull"},
          {"\0\0\0\x18"s + "ftypheic", "a HEIC image, which is not supported"},
          {"MM\0*\0\0\0\x08\0\1\1\3\0\3\0\0\0\1\0\7\0\0"s, "TIFF with JPEG"},
          {"<svg/>", "an SVG image, which is not supported"},
          {"", "it is empty"}}) {
        write_bytes("a.png", start);
        CHECK_THROWS_WITH(probe("a.png"), has(words));
        CHECK_THROWS_WITH(read_still("a.png"), has(words));
    }
}

}  // namespace
}  // namespace retrofx::media
