#include "media/av/decoder.h"
#include "media/read/reader_fixture.h"

namespace retrofx::media {
namespace {

/// Lossless, with the samples as they are: from FFmpeg 7, -colorspace would convert them.
std::string tagged_as(const std::string& tags) {
    return "-vf setparams=" + tags + " -c:v ffv1 -level 1 ";
}

/// An input of one frame whose samples are exactly these.
std::string flat(const std::string& size, const std::string& format, const std::string& samples) {
    return "-f lavfi -i color=r=1:d=1:s=" + size + ",format=" + format + ",geq=" + samples + " ";
}

TEST_CASE("every container gives each frame once, at its time, in any order") {
    const test::Scratch scratch;
    const auto [rate, fps] =
        GENERATE(std::pair{"30", Rational{30, 1}}, std::pair{"60000/1001", Rational{60000, 1001}});
    const FrameIndex frames = 240;
    const std::string outputs =
        "-g 25 plain.mp4 -g 25 -movflags frag_keyframe+empty_moov fragments.mp4 -g 25 a.mkv "
        "-g 25 -output_ts_offset 7.0004 late.mkv -g 25 -live 1 live.mkv -g 25 a.mov "
        "-g 25 -c:v libx264 a.ts -g 25 -c:v libx264 a.flv -g 25 -c:v libx264 h264.avi "
        "-c:v mjpeg a.avi -g 25 -q:v 8 a.ogv -g 25 -deadline realtime a.webm a.y4m a.apng";
    ffmpeg(counter("r=" + std::string(rate), ",trim=end_frame=240") + outputs);

    for (const std::string& name : test::list_folder()) {
        CAPTURE(name, rate);
        const MediaInfo info = probe(name);
        CHECK_FALSE(info.is_still);
        CHECK_FALSE(info.has_audio);
        CHECK(info.size == Size{32, 32});
        CHECK(to_string(info.fps.value()) == rate);
        CHECK(info.seconds == Approx(seconds_at(frames, fps)));

        VideoReader reader(name);
        std::vector<FrameIndex> wrong;
        for (FrameIndex i = 0; i < frames; ++i) {
            if (count_at(reader, seconds_at(i, fps)) != i % 30) wrong.push_back(i);
        }
        for (FrameIndex i = frames - 1; i >= 0; --i) {
            if (count_at(reader, seconds_at(i, fps)) != i % 30) wrong.push_back(-i);
        }
        for (const FrameIndex i : {3, 224, 0, 100, 99, 239, 24, 175, 25}) {
            if (count_at(reader, seconds_at(i, fps)) != i % 30) wrong.push_back(-i);
        }
        CAPTURE(wrong);
        CHECK(wrong.empty());
        CHECK(count_at(reader, 1000) == 29);
    }
}

TEST_CASE("playing backwards is exact from one run of frames to the next") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i testsrc2=s=64x48:r=50:d=12 -g 1000 long.mp4 -g 1 intra.mp4 "
        "-g 5 -flags +ildct interlaced.mp4");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        VideoReader reader(name);
        std::vector<std::string> frames(600);
        for (int i = 0; i < 600; ++i) frames[i] = bytes_of(reader.frame_at(i / 50.0));
        int wrong = 0;
        for (int i = 599; i >= 0; --i) {
            if (bytes_of(reader.frame_at(i / 50.0)) != frames[i]) ++wrong;
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("a jump, or playing backwards, gives the very pixels that playing through does") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i testsrc2=s=64x48:r=10:d=8 -x264-params open-gop=1:keyint=12:b-adapt=0 "
        "open.mp4 "
        "-x264-params open-gop=1:keyint=12:b-adapt=0 open.mkv -g 12 -bf 2 -c:v mpeg2video open.ts "
        "-x264-params intra-refresh=1:keyint=12 refresh.mkv "
        "-c:v libx265 -x265-params keyint=12:log-level=none hevc.mp4 "
        "-g 12 -flags +ildct interlaced.mp4 a.gif");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        VideoReader playing(name);
        std::vector<std::string> frames(80);
        for (int i = 0; i < 80; ++i) frames[i] = bytes_of(playing.frame_at(i / 10.0));
        VideoReader jumping(name);
        std::vector<int> wrong;
        for (int step = 1; step <= 80; ++step) {
            const int i = step * 37 % 80;
            if (bytes_of(jumping.frame_at(i / 10.0)) != frames[i]) wrong.push_back(i);
        }
        for (int i = 79; i >= 0; --i) {
            if (bytes_of(jumping.frame_at(i / 10.0)) != frames[i]) wrong.push_back(-i);
        }
        CAPTURE(wrong);
        CHECK(wrong.empty());
        CHECK((frames[10] != frames[11]));
    }
}

TEST_CASE("a jump into a pause shows the frame that began it, whatever its kind") {
    const test::Scratch scratch;
    // Five frames and a pause, while the kinds of frame repeat after four.
    ffmpeg(
        "-f lavfi -i testsrc2=s=64x48:r=10:d=20 -vf 'select=lt(mod(n\\,20)\\,5)' -fps_mode vfr "
        "-x264-params b-adapt=0:scenecut=0 a.mp4");
    VideoReader playing("a.mp4");
    std::vector<std::string> frames(185);
    for (int i = 0; i < 185; ++i) frames[i] = bytes_of(playing.frame_at(i / 10.0));
    VideoReader jumping("a.mp4");
    std::vector<int> wrong;
    for (int i = 0; i < 184; ++i) {
        jumping.frame_at(1000);
        for (const int each : {i, i + 1}) {
            if (bytes_of(jumping.frame_at(each / 10.0)) != frames[each]) wrong.push_back(each);
        }
    }
    CAPTURE(wrong);
    CHECK(wrong.empty());
}

TEST_CASE("a first jump deinterlaces as playing through does, whatever the container says") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i testsrc2=s=64x48:r=10:d=3 -c:v libx264 whole.ts "
        "-c:v libx264 -flags +ildct fields.ts -flags +ildct fields.mkv");
    ffmpeg("-i 'concat:whole.ts|fields.ts' -c copy mixed.mkv");
    for (const auto& [name, frames] : {std::pair{"fields.mkv", 30}, {"mixed.mkv", 60}}) {
        VideoReader playing(name);
        std::vector<int> wrong;
        for (int i = 0; i < frames; ++i) {
            const std::string jumped = bytes_of(VideoReader(name).frame_at(i / 10.0));
            if (jumped != bytes_of(playing.frame_at(i / 10.0))) wrong.push_back(i);
        }
        CAPTURE(name, wrong);
        CHECK(wrong.empty());
    }
}

TEST_CASE("hurrying decodes fewer frames on the way, and all from there on") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i testsrc2=s=64x48:r=10:d=6 -x264-params b-adapt=0:scenecut=0 a.mp4");
    Decoder frames("a.mp4", AVMEDIA_TYPE_VIDEO);
    frames.next();
    frames.skip_until(4);
    int before = 1;
    int after = 0;
    while (const AvFrame frame = frames.next()) {
        ++(frame->pts < av_rescale_q(4, {1, 1}, frames.stream().time_base) ? before : after);
    }
    // Of each four frames, two are referred to by none. The first four were under way already.
    CHECK(before == 4 + 36 / 2);
    CHECK(after == 20);
}

TEST_CASE("a frame stays on screen, as the same image, until the next one's time") {
    const test::Scratch scratch;
    ffmpeg(counter("r=25:d=1", ",select=lt(n\\,10)+not(mod(n\\,6))") +
           "-fps_mode vfr a.mp4 -fps_mode vfr a.mkv -fps_mode vfr -pix_fmt gray a.gif");
    for (const std::string& name : test::list_folder()) {
        VideoReader reader(name);
        for (int i = 0; i < 25; ++i) {
            CAPTURE(name, i);
            const int shown = i < 10 ? i : std::max(9, i / 6 * 6);
            CHECK(count_at(reader, i / 25.0) == shown);
            CHECK(count_at(reader, (i + 0.99) / 25) == shown);
        }
        const ImagePtr held = reader.frame_at(0.5);
        CHECK(reader.frame_at(0.7) == held);
    }
}

TEST_CASE("the video sets the length, and cover art is no picture") {
    const test::Scratch scratch;
    ffmpeg(counter("r=10:d=1") + "-f lavfi -i sine=d=6 a.mkv a.mp4 -map 0 -frames:v 1 cover.png");
    for (const char* name : {"a.mkv", "a.mp4"}) {
        CHECK(probe(name).has_audio);
        CHECK(probe(name).seconds == Approx(1));
    }
    ffmpeg("-i cover.png -i a.mp4 -map 0 -map 1:a -c copy -disposition:v attached_pic song.mp4");
    CHECK_THROWS_WITH(probe("song.mp4"), has("no picture"));
}

TEST_CASE("an edited MP4 starts and ends where its edit does") {
    const test::Scratch scratch;
    ffmpeg(counter("r=10:d=3") + "whole.mp4");
    ffmpeg("-ss 1.2 -i whole.mp4 -c copy -movie_timescale 1000 edited.mp4");
    CHECK(probe("edited.mp4").seconds == Approx(1.8));
    VideoReader reader("edited.mp4");
    CHECK(count_at(reader, 1) == 22);
    CHECK(count_at(reader, 0) == 12);

    // A phone trims the end in the same way. This is the edit's length, in milliseconds.
    std::string bytes = read_file("edited.mp4");
    write_bytes("shorter.mp4", bytes.replace(bytes.rfind("elst") + 12, 4, big(1000, 4)));
    CHECK(probe("shorter.mp4").seconds == Approx(1));
}

TEST_CASE("colours follow the matrix and range, or else the size") {
    const test::Scratch scratch;
    // Each is (30, 60, 220) by the standard's formula, rounded to samples.
    const auto [size, format, samples, tags] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"7x3", "yuv420p", "72:201:108", "colorspace=bt709"},
            {"8x4", "yuv420p", "65:211:106", "colorspace=bt709:range=pc"},
            {"1280x4", "yuv422p", "75:203:103", "colorspace=smpte170m"},
            {"8x4", "yuv444p", "75:203:103", ""},
            {"1280x4", "yuv420p", "72:201:108", ""},
            {"8x4", "yuv411p", "72:201:108", "colorspace=bt709"},
            {"8x4", "yuv420p10le", "288:805:433", "colorspace=bt709"},
            {"8x4", "gbrp10le", "r=120:g=241:b=883", ""},
        }));
    CAPTURE(size, format, tags);
    ffmpeg(flat(size, format, samples) + tagged_as(tags) + "a.mkv");
    CHECK_FALSE(probe("a.mkv").may_be_transparent);
    CHECK(distance(VideoReader("a.mkv").frame_at(0), {30, 60, 220, 255}) <= 1);
}

TEST_CASE("RGB video is exact, and stands upright when turned or mirrored") {
    const test::Scratch scratch;
    ffmpeg("-f lavfi -i testsrc=s=40x24:d=1:r=1,setsar=2 -c:v libx264rgb -qp 0 flat.mp4");
    const std::string one("\0\1\0\0", 4), minus("\xff\xff\0\0", 4), zero(4, '\0');
    const auto [matrix, filter, shown] = GENERATE_COPY(table<std::string, std::string, Size>({
        {one + zero + zero + zero + one, "null", {80, 24}},
        {zero + one + zero + minus + zero, "transpose=clock", {24, 80}},
        {zero + minus + zero + one + zero, "transpose=cclock", {24, 80}},
        {minus + zero + zero + zero + one, "hflip", {80, 24}},
    }));
    CAPTURE(filter);
    std::string bytes = read_file("flat.mp4");
    write_bytes("turned.mp4", bytes.replace(bytes.rfind("tkhd") + 44, matrix.size(), matrix));
    CHECK(probe("turned.mp4").display_size == shown);
    const ImagePtr image = VideoReader("turned.mp4").frame_at(0);
    CHECK(image->size() == probe("turned.mp4").size);
    CHECK(
        (bytes_of(image) == ffmpeg("-i flat.mp4 -vf " + filter + " -f rawvideo -pix_fmt rgba -")));
}

TEST_CASE("alpha survives WebM, ProRes and APNG") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i color=0x1e3cdc80:s=16x16:r=2:d=1,format=rgba -c:v libvpx-vp9 -lossless 1 "
        "-pix_fmt yuva420p a.webm -c:v prores_ks -pix_fmt yuva444p10le a.mov a.apng");
    for (const std::string& name : test::list_folder()) {
        CAPTURE(name);
        CHECK(probe(name).may_be_transparent);
        CHECK(distance(VideoReader(name).frame_at(0.5), {30, 60, 220, 128}) <= 2);
    }
}

TEST_CASE("a GIF is known to be opaque unless something shows through") {
    const test::Scratch scratch;
    ffmpeg(
        "-f lavfi -i 'testsrc=s=32x32:r=5:d=1,split[a][b];[a]palettegen[p];[b][p]paletteuse' "
        "-gifflags -offsetting solid.gif");  // Uncropped, so that a wipe reaches what stays still.
    CHECK_FALSE(probe("solid.gif").may_be_transparent);
    CHECK(probe("solid.gif").seconds == Approx(1));

    std::string bytes = read_file("solid.gif");
    const std::size_t second_frame = bytes.find("\x21\xf9\x04", bytes.find("\x21\xf9\x04") + 1);
    bytes[second_frame + 3] = 9;  // Wiped after showing.
    write_bytes("wiped.gif", bytes);
    CHECK(probe("wiped.gif").may_be_transparent);
    CHECK_FALSE(is_opaque(*VideoReader("wiped.gif").frame_at(0.5)));
}

TEST_CASE("HDR keeps its middle tones and rolls off its highlights") {
    const test::Scratch scratch;
    // ITU-R BT.2408 puts 26 nits at 38% of either signal, and 26 / 203 is level 100 in sRGB.
    const auto [curve, luma, level] = GENERATE(table<std::string, std::string, int>({
        {"smpte2084", "397", 100},
        {"arib-std-b67", "397", 100},
        {"smpte2084", "573", 232},
        {"arib-std-b67", "940", 255},
    }));
    CAPTURE(curve, luma);
    ffmpeg(flat("8x8", "yuv420p10le", luma + ":512:512") +
           tagged_as("colorspace=bt2020nc:color_trc=" + curve) + "a.mkv");
    CHECK(distance(VideoReader("a.mkv").frame_at(0), {level, level, level, 255}) <= 2);
}

TEST_CASE("video in wider primaries keeps its colours, with or without HDR") {
    const test::Scratch scratch;
    // Each is sRGB (180, 60, 90) as zimg converts it, with white at 203 nits.
    const auto [primaries, curve, samples] = GENERATE(table<std::string, std::string, std::string>({
        {"bt709", "iec61966-2-1", "365:516:718"},
        {"bt709", "smpte2084", "364:521:602"},
        {"smpte432", "iec61966-2-1", "377:512:680"},
        {"smpte432", "smpte2084", "374:516:586"},
        {"bt2020", "iec61966-2-1", "385:506:638"},
        {"bt2020", "smpte2084", "381:511:568"},
    }));
    CAPTURE(primaries, curve);
    ffmpeg(flat("8x8", "yuv444p10le", samples) +
           tagged_as("colorspace=bt709:color_primaries=" + primaries + ":color_trc=" + curve) +
           "a.mkv");
    CHECK(distance(VideoReader("a.mkv").frame_at(0), {180, 60, 90, 255}) <= 2);
}

TEST_CASE("a matrix that is not read is refused") {
    const test::Scratch scratch;
    ffmpeg(flat("8x8", "yuv444p", "99:99:99") + tagged_as("colorspace=ycgco") + "a.mkv");
    CHECK_THROWS_WITH(probe("a.mkv"), has("a.mkv") && has("YCgCo"));
}

TEST_CASE("interlaced video shows one moment, not two combed together") {
    const test::Scratch scratch;
    ffmpeg(counter("r=50:d=0.4", ",interlace=lowpass=0") +
           "-vf setfield=tff -flags +ildct -qp 1 a.mp4");
    CHECK(distance(VideoReader("a.mp4").frame_at(0.2), {80, 80, 80}) <= 1);
}

TEST_CASE("a recording that changes size plays on at its first size") {
    const test::Scratch scratch;
    ffmpeg(counter("r=10:d=1") +
           "-c:v libx264 first.ts -c:v libx264 -s 64x48 -output_ts_offset 1.2 second.ts");
    write_bytes("both.ts", read_file("first.ts") + read_file("second.ts"));
    const Size size{32, 32};
    CHECK(probe("both.ts").size == size);
    VideoReader reader("both.ts");
    CHECK(reader.frame_at(0)->size() == size);
    CHECK(count_at(reader, 0.9) == 9);
    CHECK(count_at(reader, 1.5) == 5);
    CHECK(reader.frame_at(1.5)->size() == size);
}

TEST_CASE("a recording that changes shape keeps its proportions, between black bars") {
    const test::Scratch scratch;
    // The size and pixel aspect after the change, and the part of 32x32 that they fill.
    const auto [later, shown] = GENERATE(
        std::pair{"64x32,setsar=1", Size{32, 16}}, std::pair{"16x64,setsar=1", Size{8, 32}},
        std::pair{"64x64,setsar=1", Size{32, 32}}, std::pair{"16x32,setsar=2", Size{32, 32}},
        std::pair{"32x32,setsar=2", Size{32, 16}});
    CAPTURE(later);
    const std::string white = "-f lavfi -i color=white:r=10:d=1:s=";
    ffmpeg(white + "32x32 -c:v libx264 first.ts");
    ffmpeg(white + later + " -c:v libx264 -output_ts_offset 1.2 second.ts");
    write_bytes("both.ts", read_file("first.ts") + read_file("second.ts"));
    const ImagePtr image = VideoReader("both.ts").frame_at(1.5);
    REQUIRE(image->size() == Size{32, 32});
    CHECK(is_opaque(*image));
    int wrong = 0;
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
            const bool is_inside =
                std::abs(2 * x - 31) < shown.width && std::abs(2 * y - 31) < shown.height;
            if (std::abs(image->row(y)[std::size_t{4} * x] - (is_inside ? 255 : 0)) > 2) ++wrong;
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("a playlist in disguise opens nothing") {
    const test::Scratch scratch;
    ffmpeg(counter("r=10:d=0.2") + "other.ts");
    write_bytes("list.mp4", "ffconcat version 1.0\nfile other.ts\n");
    write_bytes("list.m3u8",
                "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.ts\n#EXT-X-ENDLIST\n");
    write_bytes("empty.mp4", "");
    for (const char* name : {"list.mp4", "list.m3u8", "empty.mp4"}) {
        CHECK_THROWS_WITH(probe(name), has(name));
        CHECK_THROWS_AS(VideoReader(name), InputError);
    }
}

TEST_CASE("the built-in video reads as its file does") {
    VideoReader file(RETROFX_SOURCE_DIR "/samples/harbor.mp4");
    CHECK((bytes_of(VideoReader("builtin:harbor.mp4").frame_at(1)) == bytes_of(file.frame_at(1))));
}

}  // namespace
}  // namespace retrofx::media
