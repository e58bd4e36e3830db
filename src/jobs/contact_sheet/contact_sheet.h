#pragma once

#include <string>
#include <vector>

#include "text/font.h"

namespace retrofx::jobs {

/// An enlarged square beside each image.
struct Detail {
    int zoom = 0;           ///< 0 if there is none.
    Vec2 centre{0.5, 0.5};  ///< As a fraction of the image.
};

/// A grid of labelled images under a title. Images are copied without resampling.
class ContactSheet {
public:
    /// Throws InputError if the sheet would be too large.
    ContactSheet(const std::string& title, const std::vector<std::string>& labels, Size cell,
                 int columns, Detail detail);

    /// Centres an Rgba8 image in its cell, composited over black.
    void put(int index, const Image& picture);

    const Image& image() const { return image_; }

    /// The characters in the labels that no font has.
    const std::set<char32_t>& missing() const { return font_.missing(); }

private:
    /// Copies the pixels from `first` on, each `zoom` times, to fill `area` of the sheet.
    void copy(const Image& picture, Offset first, int zoom, Rect area);
    Offset corner_of(int index) const;
    Image draw_label(const std::string& text, int width_px);
    void print(const Image& label, Offset corner);

    text::Font font_;
    Detail detail_;
    Size picture_;  ///< The part of a cell that holds the whole image.
    Size cell_;
    int columns_;
    int gap_px_;
    int title_px_ = 0;
    int label_px_ = 0;
    Image image_{{}};
};

}  // namespace retrofx::jobs
