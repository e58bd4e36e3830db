#pragma once

#include <map>

#include "effects/ops/font_setting.h"
#include "effects/sources/panel/painter.h"
#include "text/layout.h"

namespace retrofx::effects::panel {

/// Caches the panel's font at each size that its widgets use.
class Lettering {
public:
    Lettering(const param::Setting& font, Scene& scene) : setting_(font), scene_(scene) {}

    /// `height_px` is the line height.
    text::Font& font(double height_px);

    /// Returns a setting's characters, and warns about any that no font has.
    std::u32string read(const param::Setting& words);

    void warn(const param::Setting& where, const std::string& message) const;

private:
    const param::Setting& setting_;
    Scene& scene_;
    std::map<int, std::shared_ptr<text::Font>> fonts_;
};

/// Draws one line of a layout in panel pixels. Each letter gets one value of the ink's gradient, in
/// reading order.
void write(const Painter& painter, const text::Line& line, Ink ink);

/// Draws a label with its top left at `corner`.
void write(const Painter& painter, text::Font& font, std::u32string_view label, Vec2 corner,
           Ink ink);

}  // namespace retrofx::effects::panel
