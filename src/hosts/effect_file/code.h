#pragma once

#include <optional>

#include "graph/graph.h"
#include "hosts/glsl/tokens.h"
#include "param/spec.h"

namespace retrofx::hosts::effect_file {

/// Infers how the code reads an image, or nullopt if it does not. This decides whether it can fuse.
std::optional<graph::Access> access_to(const std::string& image, const Tokens& tokens);

/// A parameter's name as a member of Params, prefixed so that it cannot be a GLSL keyword.
std::string member_name(const std::string& name);

/// Returns the code with the same line numbers, renaming what would clash with other stages.
std::string code_of(Tokens tokens, const param::Table& values);

/// Rewrites a compiler error in that code, removing the prefixes of code_of() and the planner.
std::string explained(std::string message);

}  // namespace retrofx::hosts::effect_file
