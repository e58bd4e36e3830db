#pragma once

#include "base/sampling.h"
#include "hosts/godot/language/color_use.h"

namespace retrofx::hosts::godot {

enum class Blend { Mix, Add, Subtract, Multiply, Premultiplied, Disabled };

/// What a shader asks of its host, as far as its text shows.
struct Features {
    int version = 4;
    bool is_spatial = false;
    Blend blend = Blend::Mix;
    ColorUse color_use = ColorUse::None;
    std::set<std::string> words;  ///< All that vertex() and fragment() can reach.
    /// The samplers that read the screen, and how.
    std::map<std::string, Sampling> screens;
    std::vector<std::string> warnings;

    bool uses(const std::string& word) const { return words.contains(word); }
    /// Whether the node is blended over the picture. If not, the result keeps its alpha.
    bool has_backdrop() const {
        return !screens.empty() || blend == Blend::Subtract || blend == Blend::Multiply;
    }
    /// Godot 3 draws as OpenGL does, with row 0 at the bottom.
    bool is_bottom_up() const { return version == 3; }
};

/// Refuses what cannot be drawn.
Features features_of(const Outline& outline, int version);

/// As a sampler's hints say, and where they are silent, as Godot 4 has it.
Sampling sampling_of(const Uniform& sampler, bool is_spatial);

}  // namespace retrofx::hosts::godot
