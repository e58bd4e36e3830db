// Media as people have it, from the command line to the finished file.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>

#include <fmt/core.h>

#include "cli/program.h"
#include "io/pending_file.h"

namespace retrofx::test {
namespace {

namespace fs = std::filesystem;

std::string pixels_of(const std::string& name, const std::string& filters = "null") {
    fs::copy_file(name, "plain", fs::copy_options::overwrite_existing);
    return ffmpeg("-i plain -vf " + filters + " -f rawvideo -pix_fmt rgb24 -");
}

std::string size_of(const std::string& name) {
    return run("ffprobe -v error -show_entries stream=width,height -of csv=p=0 " + name).out;
}

TEST_CASE("any name will do for a video, a sequence and every kind of output") {
    const Scratch scratch;
    ffmpeg("-f lavfi -i testsrc=s=7x3:d=0.2:r=10 -c:v png clip.mov %d.png");
    for (const std::string name : {"-a b", "50% http:x", "снимок 日本", "caf\xe9", "${x}*[1]"}) {
        CAPTURE(name);
        fs::copy_file("clip.mov", name + ".GIF");  // The extension is wrong too.
        succeed(fmt::format("render none -i '{0}.GIF' -o '{0}/{0}%02d.PNG' -o '{0}.MP4'", name));
        succeed(
            fmt::format("render none -i '{0}/{0}%02d.PNG' -o '{0}.MKV' --report '{0}.json'", name));
        CHECK((pixels_of(name + ".MKV") == pixels_of("clip.mov")));
        CHECK(fs::exists(name + ".MP4"));
    }
}

TEST_CASE("odd sizes stay exact in GIF, PNG and WebM, and gain one pixel in MP4") {
    const Scratch scratch;
    for (const Size size : {Size{1, 1}, Size{7, 3}, Size{8, 5}}) {
        CAPTURE(size);
        ffmpeg("-f lavfi -i testsrc=d=1:r=1:s=" + to_string(size) + " in.png");
        succeed("render none -i in.png --duration 0.1 -o a.png -o a.gif -o a.mp4 -o a.webm");
        CHECK((pixels_of("a.png") == pixels_of("in.png")));
        CHECK(size_of("a.gif") == fmt::format("{},{}\n", size.width, size.height));
        const std::string even =
            fmt::format("{},{}\n", (size.width + 1) / 2 * 2, (size.height + 1) / 2 * 2);
        CHECK(size_of("a.mp4") == even);
        CHECK(size_of("a.webm") == size_of("a.gif"));
    }
}

TEST_CASE("an input is not replaced by way of a folder that is yet to be made") {
    const Scratch scratch;
    ffmpeg("-f lavfi -i testsrc=d=1:r=1:s=8x8 -start_number 0 %d.png");
    write_file("other.json", "{}");
    const std::string before = read_file("0.png");
    for (const std::string output :
         {"0.png", "%d.png", "other.json", "a.png --report new/../0.png"}) {
        CAPTURE(output);
        CHECK(retrofx("render crt -i 0.png --duration 0.1 --size 8x8 -o new/../" + output).status ==
              2);
    }
    CHECK((read_file("0.png") == before));
    CHECK(read_file("other.json") == "{}");
}

TEST_CASE("a sequence's pattern matches upper-case extensions") {
    const Scratch scratch;
    ffmpeg("-f lavfi -i testsrc=d=2:r=1:s=8x8 f%d.png");
    std::filesystem::rename("f2.png", "f2.PNG");
    for (const std::string pattern : {"'f*.png'", "f%d.png"}) {
        CHECK_THAT(retrofx("plan none -i " + pattern).out, has(" 2 frames"));
    }
}

TEST_CASE("wide pixels are widened before a phone's video is turned") {
    const Scratch scratch;
    ffmpeg("-f lavfi -i testsrc=s=40x24:d=1:r=1,setsar=2 -c:v libx264rgb -qp 0 flat.mp4");
    std::string bytes = read_file("flat.mp4");
    const std::string one("\0\1\0\0", 4), minus("\xff\xff\0\0", 4), zero(4, '\0');
    write_file("turned.mp4",
               bytes.replace(bytes.rfind("tkhd") + 44, 20, zero + one + zero + minus + zero));
    succeed("render none -i turned.mp4 -o a.png");
    CHECK(size_of("a.png") == "24,80\n");
    CHECK((pixels_of("a.png") ==
           pixels_of("flat.mp4", "scale=80:24:flags=neighbor,transpose=clock")));
}

TEST_CASE("a cut input exits with 2 and writes nothing, unless the cut is outside the part used") {
    const Scratch scratch;
    ffmpeg("-f lavfi -i testsrc2=s=64x48:r=10:d=6 -f lavfi -i sine=d=6 -g 10 -c:v libx264 in.ts");
    fs::resize_file("in.ts", fs::file_size("in.ts") * 3 / 4 + 1);
    check_failure(retrofx("render none -i in.ts -o a.mp4"), 2, "\"in.ts\": it is cut");
    CHECK(list_folder() == std::vector<std::string>{"in.ts"});
    succeed("render none -i in.ts --trim :2 -o a.mp4");
}

TEST_CASE("audio is still in sync after ten minutes") {
    const Scratch scratch;
    // At 30000/1001, frame 18000 shows at 600.6 s. There the picture turns white and a tone starts.
    // The audio is lossless only because that is quick to write; MKV rounds its times all the same.
    ffmpeg(
        "-f lavfi -i \"color=s=2x2:r=30000/1001:d=601,negate=enable='gte(n,18000)'\" "
        "-f lavfi -i sine=1000:r=44100:d=0.4,volume=4,adelay=600600 "
        "-c:v rawvideo -c:a flac -compression_level 0 in.mkv");
    succeed("render none -i in.mkv -o out.mov");

    const std::string frames =
        ffmpeg("-i out.mov -vf crop=1:1:0:0:exact=1 -f rawvideo -pix_fmt gray -");
    const auto is_white = [](char level) { return static_cast<unsigned char>(level) > 128; };
    CHECK(std::ranges::find_if(frames, is_white) - frames.begin() == 18000);

    const std::string bytes =
        ffmpeg("-i out.mov -af 'atrim=start_sample=28800000,pan=mono|c0=c0' -f f32le -");
    std::vector<float> audio(bytes.size() / sizeof(float));
    std::memcpy(audio.data(), bytes.data(), bytes.size());
    const auto loud = std::ranges::find_if(audio, [](float each) { return std::abs(each) > 0.1F; });
    CHECK(static_cast<double>(loud - audio.begin()) / 48000 == Approx(0.6).margin(0.001));
}

}  // namespace
}  // namespace retrofx::test
