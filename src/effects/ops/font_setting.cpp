#include "effects/ops/font_setting.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/strings.h"
#include "io/extension.h"
#include "text/layout.h"

namespace retrofx::effects {
namespace {

constexpr std::size_t kMaxNamedGlyphs = 12;

bool names_a_file(const std::filesystem::path& name) {
    constexpr std::array<std::string_view, 11> kExtensions{
        ".ttf", ".ttc", ".otf", ".otb", ".woff", ".woff2", ".bdf", ".pcf", ".gz", ".fon", ".pfb"};
    return name.has_parent_path() || std::ranges::count(kExtensions, extension_of(name)) > 0;
}

}  // namespace

param::Spec font_spec() {
    return param::text("font", "Spleen",
                       "A font file, or the name of an installed family such as \"DejaVu "
                       "Sans:bold\". Spleen is built in.");
}

text::Typeface open_typeface(const param::Setting& font) {
    const auto& origin = font.location.origin;
    return font.location.blame([&] {
        if (!names_a_file(font.path())) return text::Typeface::from_family(font.text());
        return text::Typeface::from_file(origin ? origin->folder / font.path() : font.path());
    });
}

std::shared_ptr<text::Font> open_font(const param::Setting& font, double height_px) {
    const text::Typeface typeface = open_typeface(font);
    return font.location.blame([&] { return std::make_shared<text::Font>(typeface, height_px); });
}

void check_glyphs(text::Font& font, std::u32string_view characters, const json::Location& where,
                  Scene& scene) {
    where.blame([&] { text::lay_out(font, characters); });
    std::vector<std::string> names;
    for (const char32_t each : std::set(characters.begin(), characters.end())) {
        if (font.missing().contains(each)) names.push_back(text::name_of(each));
    }
    if (names.empty()) return;
    if (const std::size_t count = names.size(); count > kMaxNamedGlyphs) {
        names.resize(kMaxNamedGlyphs);
        names.back() += fmt::format(" and {} more", count - kMaxNamedGlyphs);
    }
    scene.warnings.push_back(where.prefix(
        fmt::format("no installed font has {}, so a box is drawn", join(names, ", "))));
}

}  // namespace retrofx::effects
