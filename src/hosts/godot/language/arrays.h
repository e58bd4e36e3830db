#pragma once

// Godot accepts {a, b} as an array in any expression, with the type of its first element. GLSL
// accepts it only in a declaration. Elsewhere it is rewritten as a call to a function that is
// overloaded for every type, so that the compiler infers the type.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/godot/language/outline.h"

namespace retrofx::hosts::godot {

constexpr std::string_view kArrayFunction = "host_array";

class ArrayLiterals {
public:
    explicit ArrayLiterals(const Outline& outline);

    /// The GLSL that replaces one of the outline's brace tokens, or null if the token is unchanged.
    const std::string* replacement_of(const Token& token) const;

    /// The overloads for the built-in types. They go before all the definitions.
    std::string built_in_overloads() const;
    /// The overloads that go after a definition. Empty unless it is a struct.
    std::string overloads_after(const Definition& definition) const;

private:
    void read(const Definition& definition);
    std::string overloads_for(const std::string& type) const;

    std::map<std::string, std::vector<std::string>> member_types_;  ///< GLSL types, by struct.
    std::map<const Token*, std::string> replacements_;
    std::set<std::size_t> lengths_;
};

}  // namespace retrofx::hosts::godot
