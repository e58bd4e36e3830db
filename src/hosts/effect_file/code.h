#pragma once

#include <optional>

#include "graph/graph.h"
#include "hosts/glsl/tokens.h"
#include "param/spec.h"

namespace retrofx::hosts::effect_file {

/// How the code reads an image, if it does. An effect then fuses whenever it can.
std::optional<graph::Access> access_to(const std::string& image, const Tokens& tokens);

/// A parameter's name as a member of Params, where it cannot be one of GLSL's words.
std::string member_name(const std::string& name);

/// The code, line for line, with names that are safe beside other stages.
std::string code_of(Tokens tokens, const param::Table& values);

/// A compiler's error in that code, without the names that it and the planner made up.
std::string explained(std::string message);

}  // namespace retrofx::hosts::effect_file
