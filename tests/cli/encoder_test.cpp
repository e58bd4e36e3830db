#include "io/pending_file.h"
#include "program.h"

namespace retrofx::test {
namespace {

TEST_CASE("a hardware encoder that does not start fails the render, and spares the old outputs") {
    const Scratch scratch;
    const std::string encoder = GENERATE("nvenc", "vaapi");
    const std::string flags = GENERATE("", " --max-size 1MB");
    // No GPU takes H.264 so wide, so this fails where there is one too.
    const std::string render =
        "render none -i builtin:harbor.png --size 16000x16 --duration 0.1 --set output.encoder=" +
        encoder + flags;
    write_file("a.mp4", "old");
    write_file("a.png", "old");
    check_failure(retrofx(render + " -o a.png -o a.mp4"), 1, "h264_" + encoder + " does not start");
    CHECK(read_file("a.mp4") + read_file("a.png") == "oldold");
    CHECK(list_folder() == std::vector<std::string>{"a.mp4", "a.png"});
}

}  // namespace
}  // namespace retrofx::test
