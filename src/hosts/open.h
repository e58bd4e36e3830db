#pragma once

#include "hosts/shader.h"

namespace retrofx::hosts {

/// What users may write as a shader's "host".
std::vector<std::string> host_names();

struct Request {
    std::filesystem::path path;
    std::string host;                ///< Left empty, it is told from the file.
    std::filesystem::path material;  ///< For Godot.

    auto operator<=>(const Request&) const = default;
};

/// Throws InputError.
Shader open(const Request& request);

bool has_shader_extension(const std::filesystem::path& path);

/// Whether a file that might also be a preset is a shader.
bool is_shader(const std::filesystem::path& path);

}  // namespace retrofx::hosts
