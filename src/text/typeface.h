#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace retrofx::text {

struct FontStyle {
    bool is_bold = false;
    bool is_italic = false;
};

/// A font's data, independent of size. It is cheap to copy. Failures are InputErrors.
struct Typeface {
    std::string name;
    std::filesystem::path path;  ///< Empty for the built-in one.
    /// One file, or one for each size of a bitmap font.
    std::vector<std::shared_ptr<const std::string>> files;
    long index = 0;      ///< The face's index in a font collection.
    std::string family;  ///< What from_family() was given, for an installed font.

    /// The built-in font, with cells of 5x8, 6x12, 8x16, 12x24, 16x32 and 32x64.
    static Typeface spleen();
    static Typeface from_file(const std::filesystem::path& path);
    /// An installed family, with fontconfig's styles if wanted: "DejaVu Sans:bold", "monospace".
    /// "Spleen" is the built-in one, and "Spleen 8x16" one size of it.
    static Typeface from_family(std::string_view name);

    /// The installed family's best match for this style. Any other typeface is returned unchanged.
    Typeface with_style(FontStyle style) const;
};

/// The installed outline and colour fonts that can supply missing glyphs. Listing them is slow.
class Fallbacks {
public:
    explicit Fallbacks(bool prefer_monospace);
    ~Fallbacks();
    Fallbacks(const Fallbacks&) = delete;
    Fallbacks& operator=(const Fallbacks&) = delete;

    struct Place {
        std::filesystem::path path;
        long index = 0;

        auto operator<=>(const Place&) const = default;
    };
    /// The best matching font that has all of `characters`, of the preferred kind if there is one.
    std::optional<Place> find(std::u32string_view characters, bool prefers_color) const;

private:
    struct List;
    std::unique_ptr<List> list_;
};

}  // namespace retrofx::text
