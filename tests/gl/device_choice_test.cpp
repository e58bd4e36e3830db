#include "gl/device_choice.h"

#include "base/error.h"
#include "support/catch.h"

namespace retrofx::test {
namespace {

const gl::Device kOldGpu{"Old GPU", false, 410};
const gl::Device kSoftware{"llvmpipe", true, 450};
const gl::Needs kHosted{440, "crt.slang"};

TEST_CASE("a device is passed over only if it is too old for the render") {
    gl::DeviceChoice plain("", {});
    CHECK(plain.accepts(kOldGpu));
    CHECK(plain.warning().empty());

    gl::DeviceChoice hosted("", kHosted);
    CHECK_FALSE(hosted.accepts(kOldGpu));
    CHECK(hosted.accepts(kSoftware));
    CHECK_THAT(hosted.warning(), has("Old GPU has only OpenGL 4.1") && has("--device 1"));
}

TEST_CASE("a named device that is too old is refused, with one that would do") {
    gl::DeviceChoice choice(GENERATE("0", "old"), kHosted);
    CHECK_FALSE(choice.accepts(kOldGpu));
    CHECK_THROWS_WITH(choice.fail(), has("\"crt.slang\" needs OpenGL 4.4") && has("install"));
    CHECK_FALSE(choice.accepts(kSoftware));
    CHECK_THROWS_AS(choice.fail(), InputError);
    CHECK_THROWS_WITH(choice.fail(), has("use --device 1"));
}

}  // namespace
}  // namespace retrofx::test
