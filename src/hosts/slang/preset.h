#pragma once

#include <array>
#include <optional>

#include "base/image.h"
#include "base/sampling.h"
#include "hosts/slang/keys.h"

namespace retrofx::hosts::slang {

/// The width or height of a pass, as a multiple of a unit.
struct Scale {
    enum class Of { Source, Viewport, Pixel };

    Of unit = Of::Source;
    double factor = 1;
};

struct PassSettings {
    std::filesystem::path shader;
    json::Location named_at;
    std::string alias;
    double frame_count_mod = 0;

    // These three settings apply to the pass's input image.
    std::optional<bool> is_linear;
    bool has_mipmaps = false;
    Wrap wrap = Wrap::Border;

    std::optional<std::array<Scale, 2>> scale;
    std::optional<PixelFormat> format;  ///< Overrides the shader's own format.
};

struct LookUpTexture {
    std::string name;
    std::filesystem::path file;
    json::Location named_at;
    Sampling sampling;
};

struct Preset {
    std::vector<PassSettings> passes;
    std::vector<LookUpTexture> textures;
    Keys parameters;  ///< All keys, since only the shaders define which are parameters.
};

/// Parses a .slangp file.
Preset read_preset(const SourceFile& file, std::vector<std::string>& warnings);

}  // namespace retrofx::hosts::slang
