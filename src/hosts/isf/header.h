#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hosts/files.h"
#include "hosts/shader.h"
#include "hosts/value_spec.h"

namespace retrofx::hosts::isf {

/// A member of "INPUTS" that is a number, a point or a colour.
struct Input {
    Declared declared;
    std::string type;  ///< The GLSL type.
    json::Location location;
};

/// An image, audio or cube map input, or an imported image.
struct Picture {
    enum class Kind { Image, Audio, Cube };

    Kind kind = Kind::Image;
    Sampler sampler;
    json::Location location;
};

/// The width or height of a pass, as a formula in pixels.
struct Side {
    std::string formula;  ///< With the $ before each name.
    json::Location location;
};

struct Pass {
    std::string target;
    bool is_persistent = false;
    bool is_float = false;
    std::optional<Side> width;
    std::optional<Side> height;
    json::Location location;
};

/// The JSON in a shader's header comment.
struct Header {
    std::string description;
    std::vector<Input> inputs;
    std::vector<Picture> pictures;
    std::vector<Pass> passes;  ///< Never empty. Passes with the same target have the same settings.

    const Input* input(std::string_view name) const;
    const Picture* picture(std::string_view name) const;
    const Pass* writer_of(std::string_view target) const;
};

Header read_header(const SourceFile& file);

}  // namespace retrofx::hosts::isf
