#pragma once

#include "hosts/shader.h"

namespace retrofx::hosts {

/// The valid values of a shader's "host" key.
std::vector<std::string> host_names();

/// A shader file to open, and the options that affect how it is read.
struct Request {
    std::filesystem::path path;
    std::string host;                ///< If empty, it is detected from the file.
    std::filesystem::path material;  ///< For Godot.

    auto operator<=>(const Request&) const = default;
};

/// Detects a shader's format and compiles it. Throws InputError.
Shader open(const Request& request);

bool has_shader_extension(const std::filesystem::path& path);

/// Distinguishes a shader from a preset, by extension or else by content.
bool is_shader(const std::filesystem::path& path);

}  // namespace retrofx::hosts
