#include "gl/program.h"

#include <algorithm>
#include <array>
#include <vector>

#include <epoxy/gl.h>

#include "base/error.h"
#include "gl/memory_check.h"
#include "gl/sampler.h"

namespace retrofx::gl {
namespace {

/// Compiles and attaches a shader. Returns the compiler's log on failure, or else an empty string.
std::string attach(GLuint program, GLenum kind, const std::string& source) {
    const GLuint shader = glCreateShader(kind);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    if (compiled == GL_FALSE) glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader);
    return log.data();
}

void draw(Texture& target, GLenum shape, std::span<const float> places) {
    target.bind_for_drawing();
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(std::as_bytes(places)), places.data(), GL_STREAM_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    glDrawArrays(shape, 0, static_cast<GLsizei>(places.size() / 2));
    check_memory();
    glDisableVertexAttribArray(0);
    glDeleteBuffers(1, &buffer);
}

}  // namespace

Program::Program(const std::string& vertex, const std::string& fragment)
    : program_(glCreateProgram()) {
    const std::string compile_log =
        attach(program_, GL_VERTEX_SHADER, vertex) + attach(program_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program_);

    GLint linked = GL_FALSE;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 2048> link_log{};
        glGetProgramInfoLog(program_, link_log.size(), nullptr, link_log.data());
        glDeleteProgram(program_);
        throw WorkError("the driver cannot compile a shader:\n" +
                        (compile_log.empty() ? link_log.data() : compile_log));
    }

    values_location_ = glGetUniformLocation(program_, "values");
    glUseProgram(program_);
    for (int unit = 0; unit < kTextureUnits; ++unit) {
        const auto assign = [&](const std::string& name, int to) {
            const GLint location =
                glGetUniformLocation(program_, (name + std::to_string(unit)).c_str());
            glUniform1i(location, to);
            return location >= 0;
        };
        read_as_nearest_[unit] = assign("nearest", kTextureUnits + unit);
        read_textures_[unit] = assign("texture", unit) || read_as_nearest_[unit];
    }
    nearest_ = make_sampler({.is_linear = false});
}

Program::~Program() {
    glDeleteSamplers(1, &nearest_);
    glDeleteProgram(program_);
}

void Program::use(std::span<const Texture* const> textures, std::span<const float> values) const {
    glUseProgram(program_);
    for (int unit = 0; unit < std::ssize(textures); ++unit) {
        textures[unit]->bind_for_sampling(unit);
        if (!read_as_nearest_[unit]) continue;
        textures[unit]->bind_for_sampling(kTextureUnits + unit);
        glBindSampler(kTextureUnits + unit, nearest_);
    }
    glUniform4fv(values_location_, static_cast<GLsizei>(values.size() / 4), values.data());
}

void fill(Texture& target) {
    // One full-screen triangle, since two would shade the pixels along their shared edge twice.
    draw(target, GL_TRIANGLES, std::array<float, 6>{-1, -1, 3, -1, -1, 3});
}

void fill_squares(Texture& target, std::span<const Offset> corners, int side_px) {
    // Squares are drawn as points, which have no diagonal seam. A point whose centre is outside the
    // target is culled, so the centre is clamped.
    const int side = side_px / target.texel_px();
    const auto centre = [&](int corner, int extent) {
        const auto px =
            static_cast<float>(std::min(corner / target.texel_px() + side / 2, extent - 1));
        return 2 * px / static_cast<float>(extent) - 1;
    };
    std::vector<float> places;
    places.reserve(2 * corners.size());
    for (const Offset corner : corners) {
        places.push_back(centre(corner.x, target.texels().width));
        places.push_back(centre(corner.y, target.texels().height));
    }
    glPointSize(static_cast<float>(side));
    draw(target, GL_POINTS, places);
}

void wait_for_drawing() {
    glFinish();
}

}  // namespace retrofx::gl
