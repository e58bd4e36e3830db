#pragma once

#include "hosts/glsl/compile.h"
#include "hosts/isf/header.h"

namespace retrofx::hosts::isf {

/// Whether the size of any pass depends on this input.
bool sizes_a_pass(const Header& header, const std::string& input);

/// Adds the shader's passes, which all run the same `program`.
graph::ImageId draw(const Header& header, const Compiled& program, const HostContext& host);

}  // namespace retrofx::hosts::isf
