#pragma once

#include <set>

#include "hosts/godot/language/constants.h"
#include "hosts/godot/language/types.h"

namespace retrofx::hosts::godot {

/// A uniform or a varying.
struct Variable {
    std::string name;
    std::string type;
    std::size_t count = 0;  ///< The array length, or 0 if it is not an array.
    json::Location location;
};

struct Uniform : Variable {
    bool is_global = false;    ///< The value comes from the project's settings.
    bool is_instance = false;  ///< The value comes from the scene's node.
    std::string group;
    std::set<std::string> hints;
    std::vector<double> range;         ///< From hint_range.
    std::vector<std::string> choices;  ///< From hint_enum.
    std::vector<double> initial;       ///< Empty without a default.

    bool has(const std::string& hint) const { return hints.contains(hint); }
    bool is_color() const { return has("source_color") || has("hint_color") || has("hint_albedo"); }
};

struct Varying : Variable {
    bool is_flat = false;
};

/// A function, a struct or a const declaration. These translate to GLSL almost unchanged.
struct Definition {
    std::string function;  ///< The function's name. Empty for other definitions.
    Tokens tokens;
};

/// A shader's top-level declarations.
struct Outline {
    json::Location location;  ///< The location of shader_type.
    bool is_spatial = false;
    std::set<std::string> modes;
    std::vector<Uniform> uniforms;
    std::vector<Varying> varyings;
    std::vector<Definition> definitions;
    std::set<std::string> names;      ///< All declared names.
    std::set<std::string> callables;  ///< The names of functions and structs.

    /// Returns null if there is no such function.
    const Definition* function(std::string_view name) const;
    /// The function, its transitive callees, and all structs and constants, in source order.
    std::vector<const Definition*> needed_by(const std::string& function) const;
};

/// Parses the top level. Throws InputError for shader types other than canvas_item and spatial.
Outline outline_of(TokenSpan tokens, const json::Location& start);

bool mentions(TokenSpan tokens, std::string_view word);

}  // namespace retrofx::hosts::godot
