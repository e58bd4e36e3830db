#pragma once

#include "hosts/files.h"
#include "hosts/shader.h"

namespace retrofx::hosts::effect_file {

/// The JSON in an effect file's header comment, which is optional.
struct Header {
    std::string description;
    param::Table values;
    std::vector<Sampler> images;
    std::optional<Resolution> resolution;
};

Header read_header(const SourceFile& file);

}  // namespace retrofx::hosts::effect_file
