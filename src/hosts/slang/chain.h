#pragma once

#include <map>
#include <memory>
#include <variant>

#include "hosts/glsl/compile.h"
#include "hosts/slang/preset.h"
#include "hosts/slang/source.h"

namespace retrofx::hosts::slang {

/// One of the images that a pass can read.
struct ImageName {
    enum class Kind {
        Original,  ///< The picture, `index` frames ago.
        Output,    ///< What pass `index` drew in this frame.
        Feedback,  ///< What pass `index` drew in the previous frame.
        LookUp,
    };

    Kind kind = Kind::Original;
    std::size_t index = 0;

    bool operator==(const ImageName&) const = default;
};

struct SizeOf {
    ImageName image;
};

struct UsersValue {};

/// The uniforms that depend on the render or the pass.
enum class Builtin {
    Mvp,
    YSign,
    ViewportSize,
    FrameCount,
    FrameTimeDelta,
    Fps,
    Aspect,
};

/// The source of a uniform's value. A double is a constant.
using Meaning = std::variant<double, Builtin, SizeOf, UsersValue>;

/// A .slang file, which several passes may share.
struct Program {
    Source source;
    Compiled compiled;
};

struct Pass {
    PassSettings settings;
    std::shared_ptr<const Program> program;
    /// The samplers and uniforms that the pass reads, by name.
    std::map<std::string, ImageName> samplers;
    std::map<std::string, Meaning> uniforms;

    PixelFormat format() const { return settings.format.value_or(program->source.format); }
    const std::string& name() const {
        return settings.alias.empty() ? program->source.name : settings.alias;
    }
};

/// A preset, ready to be drawn.
struct Chain {
    std::vector<Pass> passes;
    std::vector<LookUpTexture> textures;
    Pass stretch;  ///< An extra final pass, used if the last one is not the viewport's size.

    bool samples(ImageName image) const;
    bool samples_any(ImageName::Kind kind) const;
    /// Whether any pass reads the image's pixels or its size.
    bool needs(ImageName image) const;
};

}  // namespace retrofx::hosts::slang
