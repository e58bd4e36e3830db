#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/sampling.h"
#include "hosts/files.h"
#include "hosts/glsl/tokens.h"

namespace retrofx::hosts::shadertoy {

enum class Medium { Video, Texture, Nothing, Buffer, Keyboard, Audio, CubeMap, Volume };

/// The input of one iChannel of one tab.
struct Channel {
    Medium medium = Medium::Nothing;
    std::string id;          ///< Channels with the same ID show the same input.
    std::size_t buffer = 0;  ///< For a Buffer, its index in Project::tabs.
    Sampling sampling{.is_linear = true};
    bool flips = true;  ///< The image's bottom is at y = 0.
    bool is_srgb = false;
    json::Location location;
};

constexpr std::size_t kChannels = 4;

inline std::string channel_name(std::size_t index) {
    return "iChannel" + std::to_string(index);
}

struct Tab {
    std::string name;
    json::Location start;
    Tokens code;
    std::array<Channel, kChannels> channels;
};

struct Project {
    std::string description;
    Tokens common;
    std::vector<Tab> tabs;  ///< In the order that they are drawn: the buffers, and then the image.
    std::vector<std::string> warnings;
};

/// Reads a file of bare code, or any of Shadertoy's JSON export formats.
Project read_project(const SourceFile& file);

}  // namespace retrofx::hosts::shadertoy
