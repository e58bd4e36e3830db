// Zink runs OpenGL on Vulkan. retrofx takes it for a GPU even over the software driver lavapipe,
// so it runs the GPU's code path: frames in flight, YUV from a shader, and no tiles.

#include <cmath>

#include "io/pending_file.h"
#include "program.h"

namespace retrofx::test {
namespace {

/// In levels of 8 bits, over the bytes of two files of one size.
double rms_difference(const std::string& one, const std::string& other) {
    REQUIRE(one.size() == other.size());
    double squares = 0;
    for (std::size_t i = 0; i < one.size(); ++i) {
        const int gap = static_cast<std::uint8_t>(one[i]) - static_cast<std::uint8_t>(other[i]);
        squares += gap * gap;
    }
    return std::sqrt(squares / static_cast<double>(one.size()));
}

}  // namespace

TEST_CASE("the GPU's code path on Zink gives the frames that llvmpipe gives") {
    const Scratch scratch;
    write_file("trail.glsl", R"(void mainImage(out vec4 color, in vec2 at) {
        color = texture(iChannel0, at / iResolution.xy + 0.1 * iTime).bgra;
    })");
    // History, painted shapes, a multi-pass signal chain and a hosted shader.
    const std::string scene =
        GENERATE("amber", "vision", "vhs", "trail.glsl -i builtin:harbor.mp4");
    CAPTURE(scene);
    const std::string command = "render " + scene + " --size 160x --fps 6 --duration 1 ";
    succeed(command + "--device llvmpipe -o software.y4m");
    const Finished zink = run(std::string("GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 ") +
                              kProgram + command + "--device zink -o zink.y4m --report zink.json");
    CAPTURE(zink.err);
    REQUIRE(zink.status == 0);

    // Only the GPU's path has a pass for YUV.
    CHECK_THAT(read_file("zink.json"), has(R"(yuv")"));
    CHECK(rms_difference(read_file("zink.y4m"), read_file("software.y4m")) < 1);
}

}  // namespace retrofx::test
