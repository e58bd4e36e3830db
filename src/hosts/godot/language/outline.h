#pragma once

#include <set>

#include "hosts/godot/language/constants.h"
#include "hosts/godot/language/types.h"

namespace retrofx::hosts::godot {

/// A uniform or a varying.
struct Variable {
    std::string name;
    std::string type;
    std::size_t count = 0;  ///< Of an array; else 0.
    json::Location location;
};

struct Uniform : Variable {
    bool is_global = false;    ///< Its value is the project's.
    bool is_instance = false;  ///< Its value is the node's.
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

/// A function, a struct or a line of constants: what GLSL takes much as it is.
struct Definition {
    std::string function;  ///< Its name, if it is one.
    Tokens tokens;
};

/// A shader's top level.
struct Outline {
    json::Location location;  ///< Of shader_type.
    bool is_spatial = false;
    std::set<std::string> modes;
    std::vector<Uniform> uniforms;
    std::vector<Varying> varyings;
    std::vector<Definition> definitions;
    std::set<std::string> names;      ///< All that it declares.
    std::set<std::string> callables;  ///< Its functions and structs.

    /// Null if it has none of that name.
    const Definition* function(std::string_view name) const;
    /// That function, those that it calls, and the structs and constants, in the order written.
    std::vector<const Definition*> needed_by(const std::string& function) const;
};

/// Refuses kinds of shader that draw no picture.
Outline outline_of(TokenSpan tokens, const json::Location& start);

bool mentions(TokenSpan tokens, std::string_view word);

}  // namespace retrofx::hosts::godot
