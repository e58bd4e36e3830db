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
    bool takes_input = false;    ///< The format gives it the picture, as ISF does `inputImage`.
    bool is_optional = false;    ///< Its author meant it to be left unbound, so that needs no word.
    bool has_own_image = false;  ///< Left unbound, it reads an image that its host makes.
};

/// A shader file that has been read, compiled and found sound.
struct Shader {
    std::string format;  ///< For people: "Godot 4 canvas_item shader".
    std::string description;
    param::Table values;
    /// Only those that it reads. Unless one takes the input or it `reads_picture`, the first
    /// unbound one gets the input.
    std::vector<Sampler> samplers;
    bool reads_picture = false;  ///< Through HostContext::picture.
    bool enlarges = false;       ///< It is meant for an output far larger than the grid.
    std::vector<std::string> warnings;

    /// Adds its passes. The result has any size, and is Opaque or Transparent.
    std::function<graph::ImageId(const HostContext&)> draw;
};

}  // namespace retrofx::hosts
