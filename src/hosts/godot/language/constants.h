#pragma once

#include <map>

#include "hosts/godot/language/cursor.h"

namespace retrofx::hosts::godot {

/// The components of a scalar, a vector, a column-major matrix or an array. It is never empty.
struct Constant {
    std::vector<double> numbers;
    bool is_integer = false;
    bool is_matrix = false;
};

/// Evaluates the constant expressions in defaults, hints, array sizes and #if.
class Constants {
public:
    /// Defines a constant. It is evaluated lazily, because GLSL allows more than this class
    /// supports.
    void define(const std::string& name, TokenSpan expression, bool is_integer);

    Constant evaluate(TokenSpan expression, const json::Location& place);

private:
    struct Named {
        Tokens expression;
        bool is_integer = false;
        Constant value;
    };

    Constant choice(Cursor& cursor);
    Constant binary(Cursor& cursor, int min_rank);
    Constant unary(Cursor& cursor);
    Constant primary(Cursor& cursor);
    Constant named(const Token& name);
    std::vector<Constant> arguments(Cursor& cursor, std::string_view closer);

    std::map<std::string, Named> named_;
    int depth_ = 0;
};

/// Parses a numeric literal by Godot's rules: 010 is ten, and 1f is a float.
Constant number_of(const Token& token);

}  // namespace retrofx::hosts::godot
