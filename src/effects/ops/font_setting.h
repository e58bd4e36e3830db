#pragma once

#include <memory>
#include <string_view>

#include "effects/effect.h"
#include "param/setting.h"
#include "text/font.h"

namespace retrofx::effects {

/// The spec of the "font" key.
param::Spec font_spec();

/// `font` is the setting that font_spec() describes. Errors report its location.
text::Typeface open_typeface(const param::Setting& font);
std::shared_ptr<text::Font> open_font(const param::Setting& font, double height_px);

/// Shapes `characters`, and warns at `where` about any that no font has.
void check_glyphs(text::Font& font, std::u32string_view characters, const json::Location& where,
                  Scene& scene);

}  // namespace retrofx::effects
