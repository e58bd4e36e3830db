#pragma once

#include <string>
#include <vector>

#include "base/image.h"
#include "hosts/files.h"
#include "hosts/glsl/source_map.h"

namespace retrofx::hosts::slang {

/// The uniform that hosts/slang_vertex.glsl adds: -1 draws a pass upside down, and 1 upright.
constexpr std::string_view kYSign = "retrofx_y_sign";

struct Parameter {
    std::string name;
    std::string label;
    double initial = 0;
    double min = 0;
    double max = 0;
    json::Location location;
};

/// A .slang file with its includes expanded, split into its stages.
struct Source {
    SourceMap vertex;
    SourceMap fragment;
    std::string name;
    PixelFormat format = PixelFormat::Rgba8;
    std::vector<Parameter> parameters;

    /// The first line that has `word` as a token, for errors about a uniform or a sampler.
    json::Location first_mention(std::string_view word) const;
};

/// As in RetroArch, #include and #pragma take effect anywhere, even under #if 0.
Source read_source(const SourceFile& file);

}  // namespace retrofx::hosts::slang
