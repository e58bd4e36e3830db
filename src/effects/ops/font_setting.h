#pragma once

#include <memory>
#include <string_view>

#include "effects/effect.h"
#include "param/setting.h"
#include "text/font.h"

namespace retrofx::effects {

/// The key "font".
param::Spec font_spec();

/// `font` is the setting that font_spec() describes. Errors point at it.
text::Typeface open_typeface(const param::Setting& font);
std::shared_ptr<text::Font> open_font(const param::Setting& font, double height_px);

/// Shapes `characters`, and warns at `where` of those that no font has.
void check_glyphs(text::Font& font, std::u32string_view characters, const json::Location& where,
                  Scene& scene);

}  // namespace retrofx::effects
