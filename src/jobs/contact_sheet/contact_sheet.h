#pragma once

#include <string>
#include <vector>

#include "text/font.h"

namespace retrofx::jobs {

/// A grid of labelled images under a title. Images are copied without resampling.
class ContactSheet {
public:
    /// Throws InputError if the sheet would be too large.
    ContactSheet(const std::string& title, const std::vector<std::string>& labels, Size cell,
                 int columns);

    /// Centres an Rgba8 image in its cell, composited over black.
    void put(int index, const Image& picture);

    const Image& image() const { return image_; }

    /// The characters in the labels that no font has.
    const std::set<char32_t>& missing() const { return font_.missing(); }

private:
    Offset corner_of(int index) const;
    Image draw_label(const std::string& text, int width_px);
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
