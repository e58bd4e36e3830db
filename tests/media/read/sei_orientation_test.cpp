#include <string>

#include "media/read/reader_fixture.h"

namespace retrofx::media {
namespace {

using namespace std::string_literals;

TEST_CASE("video stands upright when only an SEI message says how") {
    const test::Scratch scratch;
    // The payload's bits are: cancel, flip across, flip down, and 16 of an anticlockwise turn.
    const auto [bits, filter] = GENERATE(table<std::size_t, std::string>({
        {0x4000 << 5, "transpose=cclock"},
        {0x8000 << 5, "hflip,vflip"},
        {1 << 21, "vflip"},
        {1 << 22 | 0xc000 << 5, "hflip,transpose=clock"},
        {1 << 23 | 0x4000 << 5, "null"},
    }));
    const auto [encoder, format, header] = GENERATE(table<std::string, std::string, std::string>({
        {"libx264", "h264", "\6"},
        {"libx265", "hevc", "\x4e\1"},
    }));
    CAPTURE(filter, format);
    std::string stream = ffmpeg("-f lavfi -i testsrc=s=48x32:d=1:r=1 -pix_fmt yuv420p -c:v " +
                                encoder + " -bf 0 -f " + format + " -");
    write_bytes("plain", stream);
    // The last start code is the only slice's.
    stream.insert(stream.rfind("\0\0\1"s),
                  "\0\0\1"s + header + "\x2f\3" + big(bits | 0x14U, 3) + "\x80");
    write_bytes("turned", stream);
    ffmpeg("-i plain -c copy plain.mp4");
    ffmpeg("-i turned -c copy turned.mp4");
    ffmpeg("-i turned.mp4 -c copy turned.ts");

    write_bytes("plain.raw", bytes_of(VideoReader("plain.mp4").frame_at(0)));
    const std::string expected =
        ffmpeg("-f rawvideo -pix_fmt rgba -s 48x32 -i plain.raw -vf " + filter + " -f rawvideo -");
    for (const char* name : {"turned.mp4", "turned.ts"}) {
        const ImagePtr image = VideoReader(name).frame_at(0);
        CHECK(image->size() == probe(name).size);
        CHECK((bytes_of(image) == expected));
    }
}

}  // namespace
}  // namespace retrofx::media
