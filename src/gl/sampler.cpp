#include "gl/sampler.h"

#include <array>
#include <cstddef>

#include <epoxy/gl.h>

namespace retrofx::gl {

unsigned make_sampler(Sampling sampling) {
    constexpr std::array kWraps{GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_REPEAT,
                                GL_MIRRORED_REPEAT};
    const GLint near = sampling.is_linear ? GL_LINEAR : GL_NEAREST;
    const GLint far = !sampling.is_linear      ? GL_NEAREST_MIPMAP_NEAREST
                      : sampling.blends_levels ? GL_LINEAR_MIPMAP_LINEAR
                                               : GL_LINEAR_MIPMAP_NEAREST;
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, near);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, sampling.has_mipmaps ? far : near);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        glSamplerParameteri(sampler, axis, kWraps[static_cast<std::size_t>(sampling.wrap)]);
    }
    return sampler;
}

}  // namespace retrofx::gl
