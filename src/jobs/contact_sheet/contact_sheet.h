#pragma once

#include <string>
#include <vector>

#include "text/font.h"

namespace retrofx::jobs {

/// Pictures in rows under a title, each over its label. They are copied pixel for pixel.
class ContactSheet {
public:
    /// Throws InputError if the sheet would be too large.
    ContactSheet(const std::string& title, const std::vector<std::string>& labels, Size cell,
                 int columns);

    /// Centres an Rgba8 picture in its cell, and shows black where it is transparent.
    void put(int index, const Image& picture);

    const Image& image() const { return image_; }

    /// The characters that no font has.
    const std::set<char32_t>& missing() const { return font_.missing(); }

private:
    Offset corner_of(int index) const;
    Image lettering(const std::string& text, int width_px);
    void print(const Image& label, Offset corner);

    text::Font font_;
    Size cell_;
    int columns_;
    int gap_px_;
    int title_px_ = 0;
    int label_px_ = 0;
    Image image_{{}};
};

}  // namespace retrofx::jobs
