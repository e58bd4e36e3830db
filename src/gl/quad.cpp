#include "gl/quad.h"

#include <array>

#include <epoxy/gl.h>

#include "gl/memory_check.h"
#include "gl/sampler.h"

namespace retrofx::gl {
namespace {

constexpr std::array<GLuint, 2> kAttributes{0, 1};

}  // namespace

Quad::Quad(std::span<const Sampling> samplings) {
    for (const Sampling sampling : samplings) samplers_.push_back(make_sampler(sampling));
    constexpr std::array<float, 8> kCorners{0, 0, 1, 0, 0, 1, 1, 1};
    glGenBuffers(1, &corners_);
    glBindBuffer(GL_ARRAY_BUFFER, corners_);
    glBufferData(GL_ARRAY_BUFFER, sizeof(kCorners), kCorners.data(), GL_STATIC_DRAW);
}

Quad::~Quad() {
    glDeleteBuffers(1, &corners_);
    glDeleteSamplers(static_cast<GLsizei>(samplers_.size()), samplers_.data());
}

void Quad::draw(Texture& target) const {
    target.clear();
    for (GLuint unit = 0; unit < samplers_.size(); ++unit) glBindSampler(unit, samplers_[unit]);
    glBindBuffer(GL_ARRAY_BUFFER, corners_);
    for (const GLuint attribute : kAttributes) {
        glVertexAttribPointer(attribute, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
        glEnableVertexAttribArray(attribute);
    }
    glEnable(GL_FRAMEBUFFER_SRGB);  // This affects only sRGB targets.

    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

    glDisable(GL_FRAMEBUFFER_SRGB);
    for (const GLuint attribute : kAttributes) glDisableVertexAttribArray(attribute);
    for (GLuint unit = 0; unit < samplers_.size(); ++unit) glBindSampler(unit, 0);
    check_memory();
}

}  // namespace retrofx::gl
