#pragma once

#include "hosts/glsl/compile.h"
#include "hosts/isf/header.h"

namespace retrofx::hosts::isf {

/// Whether the size of some pass is worked out from this input.
bool sizes_a_pass(const Header& header, const std::string& input);

/// Every pass runs the one `program`.
graph::ImageId draw(const Header& header, const Compiled& program, const HostContext& host);

}  // namespace retrofx::hosts::isf
