#include <algorithm>
#include <array>
#include <numeric>

#include "base/error.h"
#include "base/strings.h"
#include "gl/context.h"
#include "gl/program.h"
#include "support/catch.h"

namespace retrofx::test {
namespace {

constexpr const char* kCover = R"(#version 330 core
layout(location = 0) in vec2 position;
void main() { gl_Position = vec4(position, 0, 1); })";

Image counting(Size size, PixelFormat format, std::uint8_t first = 1) {
    Image image(size, format);
    std::iota(image.bytes().begin(), image.bytes().end(), first);
    return image;
}

}  // namespace

TEST_CASE("a device is picked by its index or by a part of its name, and GPUs come first") {
    const std::vector<gl::Device> devices = gl::list_devices();
    REQUIRE_FALSE(devices.empty());
    CHECK(std::is_partitioned(devices.begin(), devices.end(),
                              [](const gl::Device& device) { return !device.is_software; }));
    CHECK(gl::Context().device().name == devices.front().name);

    const std::string& last = devices.back().name;
    CHECK(gl::Context(std::to_string(devices.size() - 1)).device().name == last);
    CHECK(gl::Context(lower_case(last.substr(1))).device().name == last);
}

TEST_CASE("asking for a device that is not there is the user's error, and lists those that are") {
    const std::vector<gl::Device> devices = gl::list_devices();
    for (const std::string& wanted : {std::string("abacus"), std::to_string(devices.size())}) {
        CHECK_THROWS_AS(gl::Context(wanted), InputError);
        CHECK_THROWS_WITH(gl::Context(wanted),
                          has(quote(wanted)) && has("0 is " + devices.front().name));
    }
}

TEST_CASE("a texture gives back the bytes it took, whatever the length of a row") {
    const gl::Context context;
    for (const PixelFormat format : {PixelFormat::Gray8, PixelFormat::Rgba8, PixelFormat::Rgba16}) {
        const Image image = counting({7, 3}, format);
        gl::Texture texture(image.size(), format);
        texture.upload(image);
        CHECK(std::ranges::equal(texture.read(format).bytes(), image.bytes()));
    }
}

TEST_CASE("a program gets its textures and values in order, and row 0 is the top") {
    const gl::Context context;
    const Size size{3, 2};
    gl::Texture first(size, PixelFormat::Gray8);
    gl::Texture second(size, PixelFormat::Gray8);
    first.upload(counting(size, PixelFormat::Gray8, 10));
    second.upload(counting(size, PixelFormat::Gray8, 100));
    gl::Texture target(size, PixelFormat::Rgba8);

    const gl::Program program(kCover, R"(#version 330 core
        uniform sampler2D texture0, texture1;
        uniform vec4 values[2];
        out vec4 result;
        void main() {
            ivec2 at = ivec2(gl_FragCoord.xy);
            result = vec4(texelFetch(texture0, at, 0).r, texelFetch(texture1, at, 0).r,
                          values[1].y, at.y);
        })");
    program.use(std::array<const gl::Texture*, 2>{&first, &second},
                std::array<float, 8>{0, 0, 0, 0, 0, 0.2F, 0, 0});
    gl::fill(target);

    const Image drawn = target.read(PixelFormat::Rgba8);
    CHECK(std::vector<int>(drawn.row(0), drawn.row(0) + 4) == std::vector{10, 100, 51, 0});
    CHECK(std::vector<int>(drawn.row(1) + 8, drawn.row(1) + 12) == std::vector{15, 105, 51, 255});
}

TEST_CASE("what the driver refuses is an error that says what was refused") {
    const gl::Context context;
    CHECK_THROWS_WITH(gl::Program(kCover, "#version 330 core\nvoid main() { mystery = 1; }"),
                      has("mystery"));
    CHECK_THROWS_WITH(gl::Texture({1 << 24, 1}, PixelFormat::Gray8), has("16777216x1"));
}

}  // namespace retrofx::test
