#include <cerrno>
#include <cstdlib>
#include <vector>

#include <sys/resource.h>

#include "gl/context.h"
#include "gl/program.h"
#include "support/catch.h"
#include "support/sanitizers.h"

#ifndef RETROFX_HAS_SANITIZER

namespace retrofx::test {
namespace {

/// While this lives, no large block of memory is to be had. Small ones still are.
class Famine {
public:
    Famine() {
        hoard_.reserve(1U << 16U);
        std::vector<std::vector<char>> crumbs(256);
        for (std::vector<char>& crumb : crumbs) {
            crumb.resize(kBlockBytes / 2);
            hoard_.push_back(std::malloc(kBlockBytes / 2));  // Keeps the crumbs apart.
        }
        ::getrlimit(RLIMIT_DATA, &before_);
        const rlimit none{1, before_.rlim_max};
        ::setrlimit(RLIMIT_DATA, &none);
        while (hoard_.size() < hoard_.capacity() && hoard_.back() != nullptr) {
            hoard_.push_back(std::malloc(kBlockBytes / 2));
        }
        errno = 0;
    }
    ~Famine() {
        ::setrlimit(RLIMIT_DATA, &before_);
        for (void* block : hoard_) std::free(block);
    }

private:
    static constexpr std::size_t kBlockBytes = 65536;  // What llvmpipe sorts triangles into.

    std::vector<void*> hoard_;
    rlimit before_{};
};

}  // namespace

TEST_CASE("a draw that llvmpipe has no memory for is a failure, and not a blank picture") {
    const gl::Context context("llvmpipe");
    const gl::Program program(R"(#version 330 core
        void main() {
            gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
        })",
                              "#version 330 core\nout vec4 c; void main() { c = vec4(1); }");
    gl::Texture target({2048, 2048}, PixelFormat::Gray8);
    program.use({}, {});
    gl::fill(target);
    REQUIRE(target.read(PixelFormat::Gray8).bytes().back() == 255);

    const auto draw_in_famine = [&] {
        const Famine famine;
        gl::fill(target);
    };
    CHECK_THROWS_AS(draw_in_famine(), std::bad_alloc);
}

}  // namespace retrofx::test

#endif
