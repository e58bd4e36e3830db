#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "hosts/host_context.h"
#include "param/spec.h"

namespace retrofx::hosts {

/// A texture that users may replace with an image or a chain.
struct Sampler {
    std::string name;
    std::string help;
    Sampling sampling;
    std::filesystem::path file;  ///< The image that the shader's own files give it, if any.
    bool takes_input = false;    ///< Bound to the picture by default, like ISF's `inputImage`.
    bool is_optional = false;    ///< It may be left unbound without a warning.
    bool has_own_image = false;  ///< Left unbound, it reads an image that its host makes.
};

constexpr const char* kStartImage = "startImage";
constexpr const char* kEndImage = "endImage";

/// A shader file that has been read, compiled and validated.
struct Shader {
    std::string format;  ///< A display name: "Godot 4 canvas_item shader".
    std::string description;
    param::Table values;
    /// The samplers that the shader reads. The first unbound one gets the input, unless another
    /// takes it or `reads_picture` is set.
    std::vector<Sampler> samplers;
    bool reads_picture = false;  ///< Whether `draw` calls HostContext::picture.
    /// It mixes the samplers kStartImage and kEndImage by a value called "progress".
    bool is_transition = false;
    bool enlarges = false;  ///< It is meant for an output far larger than the grid.
    std::vector<std::string> warnings;

    /// Adds the shader's passes. The result has any size, and is Opaque or Transparent.
    std::function<graph::ImageId(const HostContext&)> draw;
};

}  // namespace retrofx::hosts
