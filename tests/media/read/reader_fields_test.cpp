#include <cstddef>
#include <string>
#include <vector>

#include "media/read/reader_fixture.h"

namespace retrofx::media {
namespace {

TEST_CASE("both fields show in turn, in either field order") {
    const test::Scratch scratch;
    const std::string order = GENERATE("tff", "bff");
    ffmpeg(counter("r=50:d=0.4", ",interlace=lowpass=0:scan=" + order) + "-vf setfield=" + order +
           " -flags +ildct -qp 1 a.mp4 -vf setfield=" + order + " -flags +ildct -q:v 1 a.ts " +
           "-vf setfield=" + order + " -c:v ffv1 a.mkv -vf setfield=" + order + " a.y4m");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(order, name);
        CHECK(to_string(probe(name).fps.value()) == "50");
        CHECK(probe(name).seconds == Approx(0.4));
        VideoReader reader(name);
        for (int field = 0; field < 20; ++field) CHECK(count_at(reader, field / 50.0) == field);
    }
}

TEST_CASE("each field is what yadif makes of the whole clip") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i testsrc2=s=64x48:r=20:d=1 -vf interlace=lowpass=0 -c:v ffv1 fields.mkv");
    ffmpeg("-i fields.mkv -vf yadif=send_field -c:v ffv1 frames.mkv");
    VideoReader fields("fields.mkv");
    VideoReader frames("frames.mkv");
    std::vector<int> wrong;
    for (int i = 0; i < 20; ++i) {
        if (bytes_of(fields.frame_at(i / 20.0)) != bytes_of(frames.frame_at(i / 20.0))) {
            wrong.push_back(i);
        }
    }
    CAPTURE(wrong);
    CHECK(wrong.empty());
}

TEST_CASE("a jump or a step back gives the same field as playing through") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i testsrc2=s=64x48:r=10:d=2 -c:v libx264 -g 5 whole.ts "
        "-c:v libx264 -g 5 -flags +ildct fields.ts -vf 'select=not(between(n\\,6\\,11))' "
        "-fps_mode vfr -g 5 -flags +ildct held.mkv");
    write_bytes("mixed.ts", read_file("whole.ts") + read_file("fields.ts"));
    ffmpeg("-i mixed.ts -c copy mixed.mkv");
    CHECK(to_string(probe("whole.ts").fps.value()) == "10");
    for (const char* name : {"mixed.ts", "mixed.mkv", "held.mkv"}) {
        CAPTURE(name);
        const MediaInfo info = probe(name);
        CHECK(to_string(info.fps.value()) == "20");
        VideoReader playing(name);
        std::vector<std::string> played;
        const auto seconds = [](std::size_t field) { return static_cast<double>(field) / 20; };
        while (seconds(played.size()) < info.seconds) {
            played.push_back(bytes_of(playing.frame_at(seconds(played.size()))));
        }
        std::vector<std::size_t> wrong;
        for (std::size_t i = played.size(); i-- > 0;) {
            const bool is_same = bytes_of(playing.frame_at(seconds(i))) == played[i] &&
                                 bytes_of(VideoReader(name).frame_at(seconds(i))) == played[i];
            if (!is_same) wrong.push_back(i);
        }
        CAPTURE(wrong);
        CHECK(wrong.empty());
    }
}

}  // namespace
}  // namespace retrofx::media
