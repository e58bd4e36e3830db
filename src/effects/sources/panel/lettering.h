#pragma once

#include <map>

#include "effects/ops/font_setting.h"
#include "effects/sources/panel/painter.h"
#include "text/layout.h"

namespace retrofx::effects::panel {

/// The panel's font, at each size that its widgets ask for.
class Lettering {
public:
    Lettering(const param::Setting& font, Scene& scene) : setting_(font), scene_(scene) {}

    /// `height_px` is that of a line.
    text::Font& font(double height_px);

    /// A setting's characters. It warns of those that no font has.
    std::u32string read(const param::Setting& words);

    void warn(const param::Setting& where, const std::string& message) const;

private:
    const param::Setting& setting_;
    Scene& scene_;
    std::map<int, std::shared_ptr<text::Font>> fonts_;
};

/// One line of a layout that was made in the panel's pixels. Each letter has one value of the
/// gradient, which runs in reading order.
void write(const Painter& painter, const text::Line& line, Ink ink);

/// A label from its top left corner.
void write(const Painter& painter, text::Font& font, std::u32string_view label, Vec2 corner,
           Ink ink);

}  // namespace retrofx::effects::panel
