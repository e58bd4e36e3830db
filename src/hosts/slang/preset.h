#pragma once

#include <array>
#include <optional>

#include "base/image.h"
#include "base/sampling.h"
#include "hosts/slang/keys.h"

namespace retrofx::hosts::slang {

/// How wide or how high a pass is.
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

    // These three are for the image that it reads.
    std::optional<bool> is_linear;
    bool has_mipmaps = false;
    Wrap wrap = Wrap::Border;

    std::optional<std::array<Scale, 2>> scale;
    std::optional<PixelFormat> format;  ///< In place of the shader's own.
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
    Keys parameters;  ///< With every other key, as only the shaders know which are parameters.
};

/// From a .slangp file.
Preset read_preset(const SourceFile& file, std::vector<std::string>& warnings);

}  // namespace retrofx::hosts::slang
