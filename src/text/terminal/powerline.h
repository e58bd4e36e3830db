#pragma once

#include "base/image.h"

namespace retrofx::text {

/// Draws one of Powerline's icons, U+E0A0 to U+E0A3, on a Gray8 mask.
void draw_powerline_icon(Image& mask, char32_t code);

/// Draws one of its ornate separators, U+E0C0 to U+E0D7.
void draw_powerline_ornament(Image& mask, char32_t code);

}  // namespace retrofx::text
