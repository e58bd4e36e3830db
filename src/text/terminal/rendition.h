#pragma once

#include <span>

#include "text/terminal/escape_parser.h"
#include "text/terminal/screen.h"

namespace retrofx::text {

/// Applies the parameters of SGR, `ESC [ ... m`, to the blank cell that new cells are styled from.
void select_rendition(Cell& pen, std::span<const Command::Parameter> parameters);

}  // namespace retrofx::text
