#include "gl/mesh_target.h"

#include <array>

#include <epoxy/gl.h>

#include "gl/context.h"
#include "gl/memory_check.h"

namespace retrofx::gl {
namespace {

constexpr int kSamples = 4;  // OpenGL 3.3's guaranteed minimum, and llvmpipe's maximum.
constexpr std::array kAttributeFloats{2, 4, 4};

void draw_triangles(std::span<const std::byte> vertices) {
    glBufferData(GL_ARRAY_BUFFER, std::ssize(vertices), vertices.data(), GL_STREAM_DRAW);
    std::size_t offset = 0;
    for (GLuint i = 0; i < kAttributeFloats.size(); ++i) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const auto* start = reinterpret_cast<const void*>(offset);
        glVertexAttribPointer(i, kAttributeFloats[i], GL_FLOAT, GL_FALSE, MeshTarget::kVertexBytes,
                              start);
        glEnableVertexAttribArray(i);
        offset += kAttributeFloats[i] * sizeof(float);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size() / MeshTarget::kVertexBytes));
    glDisable(GL_BLEND);
    for (GLuint i = 0; i < kAttributeFloats.size(); ++i) glDisableVertexAttribArray(i);
}

}  // namespace

MeshTarget::MeshTarget(const Texture& like) {
    glGenRenderbuffers(1, &samples_);
    glBindRenderbuffer(GL_RENDERBUFFER, samples_);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, kSamples, like.internal_format(),
                                     like.size().width, like.size().height);
    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, samples_);
    glGenBuffers(1, &vertices_);
    check_errors("allocating a multisample buffer of " + to_string(like.size()));
}

MeshTarget::~MeshTarget() {
    glDeleteBuffers(1, &vertices_);
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteRenderbuffers(1, &samples_);
}

void MeshTarget::draw(std::span<const std::byte> vertices, Texture& result) const {
    const auto [width, height] = result.size();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    draw_triangles(vertices);
    check_memory();

    result.bind_for_drawing();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    check_memory();
}

}  // namespace retrofx::gl
