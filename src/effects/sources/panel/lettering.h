#pragma once

#include <map>

#include "effects/font_setting.h"
#include "effects/sources/panel/painter.h"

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

Vec2 size_of(text::Font& font, std::u32string_view line);

/// Breaks at line ends, and between words where a line would be wider than `width_px`.
std::vector<std::u32string> wrap(text::Font& font, std::u32string_view words, double width_px);

/// One line from its top left corner. Each letter has one value of the gradient.
void write(const Painter& painter, text::Font& font, std::u32string_view line, Vec2 corner,
           Ink ink);

}  // namespace retrofx::effects::panel
