#include "gl/program.h"

#include <array>

#include <epoxy/gl.h>

#include "base/error.h"
#include "gl/memory_check.h"

namespace retrofx::gl {
namespace {

constexpr int kTextureUnits = 32;  // The most that drivers offer to one shader.

/// Returns the compiler's log if it fails.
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
        throw WorkError("the driver refused a shader:\n" +
                        (compile_log.empty() ? link_log.data() : compile_log));
    }

    values_location_ = glGetUniformLocation(program_, "values");
    glUseProgram(program_);
    for (int unit = 0; unit < kTextureUnits; ++unit) {
        const std::string name = "texture" + std::to_string(unit);
        glUniform1i(glGetUniformLocation(program_, name.c_str()), unit);
    }
}

Program::~Program() {
    glDeleteProgram(program_);
}

void Program::use(std::span<const Texture* const> textures, std::span<const float> values) const {
    glUseProgram(program_);
    int unit = 0;
    for (const Texture* texture : textures) texture->bind_for_sampling(unit++);
    glUniform4fv(values_location_, static_cast<GLsizei>(values.size() / 4), values.data());
}

void fill(Texture& target) {
    target.bind_for_drawing();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    check_memory();
}

}  // namespace retrofx::gl
