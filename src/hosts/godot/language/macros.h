#pragma once

#include <map>
#include <set>

#include "hosts/godot/language/cursor.h"

namespace retrofx::hosts::godot {

/// The macro table and expander of Godot's preprocessor.
class Macros {
public:
    /// `line` is what follows #define.
    void define(Cursor line);
    void forget(const std::string& name) { macros_.erase(name); }
    bool has(const std::string& name) const { return macros_.contains(name); }

    /// Expands all macros. Expanded tokens get the location of the macro's use.
    Tokens expanded(TokenSpan tokens);

private:
    struct Macro {
        bool takes_arguments = false;
        std::vector<std::string> parameters;
        Tokens body;
    };

    Tokens replacement(const Token& name, const Macro& macro, Cursor& after);
    void charge(TokenSpan tokens, const Token& at);

    std::map<std::string, Macro> macros_;
    std::set<std::string> in_use_;
    int depth_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace retrofx::hosts::godot
