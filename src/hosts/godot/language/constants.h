#pragma once

#include <map>

#include "hosts/godot/language/cursor.h"

namespace retrofx::hosts::godot {

/// The numbers of a scalar, a vector, a matrix (by columns) or an array. There is at least one.
struct Constant {
    std::vector<double> numbers;
    bool is_whole = false;
    bool is_matrix = false;
};

/// Works out the expressions in defaults, hints, array sizes and #if.
class Constants {
public:
    /// It is worked out only if it is needed: GLSL can do more than this class can.
    void define(const std::string& name, TokenSpan expression, bool is_whole);

    Constant evaluate(TokenSpan expression, const json::Location& place);

private:
    struct Named {
        Tokens expression;
        bool is_whole = false;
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

/// The value of a number as Godot writes it: 010 is ten, and 1f is a float.
Constant number_of(const Token& token);

}  // namespace retrofx::hosts::godot
