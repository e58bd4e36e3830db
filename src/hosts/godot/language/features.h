#pragma once

#include "base/sampling.h"
#include "hosts/godot/language/color_use.h"

namespace retrofx::hosts::godot {

enum class Blend { Mix, Add, Subtract, Multiply, Premultiplied, Disabled };

/// The host features that a shader needs, inferred from its code.
struct Features {
    int version = 4;
    bool is_spatial = false;
    Blend blend = Blend::Mix;
    ColorUse color_use = ColorUse::None;
    std::set<std::string> words;  ///< The identifiers that vertex() and fragment() can reach.
    /// The samplers that read the screen, with their filter and wrap modes.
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

/// Throws InputError for unsupported features.
Features features_of(const Outline& outline, int version);

/// The filter and wrap mode from a sampler's hints, with Godot 4's defaults.
Sampling sampling_of(const Uniform& sampler, bool is_spatial);

}  // namespace retrofx::hosts::godot
