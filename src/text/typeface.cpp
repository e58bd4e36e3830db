#include "text/typeface.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include <fmt/core.h>
#include <fontconfig/fontconfig.h>

#include "base/embedded.h"
#include "base/error.h"
#include "base/strings.h"
#include "io/input_file.h"
#include "io/root.h"
#include "io/shared_read.h"

namespace retrofx::text {
namespace {

constexpr std::size_t kMaxFontBytes = std::size_t{128} << 20U;
constexpr std::array<std::string_view, 3> kGenericFamilies{"monospace", "sans-serif", "serif"};

struct Destroy {
    void operator()(FcPattern* pattern) const { FcPatternDestroy(pattern); }
    void operator()(FcFontSet* fonts) const { FcFontSetDestroy(fonts); }
};
using Pattern = std::unique_ptr<FcPattern, Destroy>;
using FontSet = std::unique_ptr<FcFontSet, Destroy>;

const FcChar8* to_fc(const std::string& text) {
    return reinterpret_cast<const FcChar8*>(text.c_str());
}

std::span<FcPattern* const> fonts_of(const FcFontSet* fonts) {
    if (fonts == nullptr) return {};
    return {fonts->fonts, static_cast<std::size_t>(fonts->nfont)};
}

std::vector<std::string> strings_of(const FcPattern* font, const char* property) {
    std::vector<std::string> strings;
    FcChar8* text = nullptr;
    for (int i = 0; FcPatternGetString(font, property, i, &text) == FcResultMatch; ++i) {
        strings.emplace_back(reinterpret_cast<const char*>(text));
    }
    return strings;
}

Fallbacks::Place place_of(const FcPattern* font) {
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    const std::string file = strings_of(font, FC_FILE).at(0);
    Root::trust(file, Use::Read);
    return {file, index};
}

/// Rejects unknown styles, which Fontconfig would silently replace with the regular one.
void check_styles(std::string_view styles) {
    for (const std::string_view style : split(styles, ':')) {
        const std::string word(trim(style));
        if (word.empty() || word.find('=') != std::string::npos) continue;
        if (FcNameGetConstant(to_fc(word)) != nullptr) continue;
        throw InputError(
            fmt::format(R"({} is not a font style such as "bold" or "italic")", quote(word)));
    }
}

/// Every installed font, best match first. `styles` has the form ":bold:italic".
FontSet fonts_like(const std::string& family, const std::string& styles) {
    const Pattern pattern{FcNameParse(to_fc(styles))};
    if (!pattern) throw InputError(fmt::format("{} is not a font style", quote(styles)));
    FcPatternAddString(pattern.get(), FC_FAMILY, to_fc(family));
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    return FontSet{FcFontSort(nullptr, pattern.get(), FcFalse, nullptr, &result)};
}

}  // namespace

Typeface Typeface::spleen() {
    static const Typeface built_in = [] {
        Typeface typeface{.name = "Spleen"};
        for (const EmbeddedFile& file : embedded_files()) {
            if (!file.name.starts_with("fonts/spleen-")) continue;
            typeface.files.push_back(std::make_shared<const std::string>(file.bytes));
        }
        return typeface;
    }();
    return built_in;
}

Typeface Typeface::from_file(const std::filesystem::path& path) {
    return {.name = path,
            .path = path,
            .files = {read_shared(path, [&] { return InputFile(path).read_all(kMaxFontBytes); })}};
}

Typeface Typeface::from_family(std::string_view name) {
    const std::size_t colon = std::min(name.find(':'), name.size());
    const std::string family(trim(name.substr(0, colon)));
    const std::string wanted = lower_case(family);
    if (wanted == "spleen") return spleen();
    if (wanted.starts_with("spleen ")) {
        if (const auto one_size =
                find_embedded("fonts/spleen-" + wanted.substr(wanted.find(' ') + 1))) {
            return {.name = family, .files = {std::make_shared<const std::string>(*one_size)}};
        }
    }

    // Fontconfig always returns a match, so a misspelt name has to be detected here.
    const bool is_generic = std::ranges::count(kGenericFamilies, wanted) > 0;
    check_styles(name.substr(colon));
    const FontSet fonts = fonts_like(family, std::string(name.substr(colon)));
    std::set<std::string> known{"Spleen"};
    for (const char* property : {FC_FAMILY, FC_FULLNAME}) {
        for (const FcPattern* font : fonts_of(fonts.get())) {
            for (const std::string& each : strings_of(font, property)) {
                known.insert(each);
                if (!is_generic && lower_case(each) != wanted) continue;
                const Fallbacks::Place place = place_of(font);
                Typeface typeface = from_file(place.path);
                typeface.index = place.index;
                typeface.family = name;
                return typeface;
            }
        }
    }
    throw InputError(fmt::format("no font named {} is installed{}", quote(family),
                                 suggest(family, {known.begin(), known.end()})));
}

Typeface Typeface::with_style(FontStyle style) const {
    if (family.empty() || (!style.is_bold && !style.is_italic)) return *this;
    return from_family(family + (style.is_bold ? ":bold" : "") +
                       (style.is_italic ? ":italic" : ""));
}

struct Fallbacks::List {
    FontSet fonts;
};

Fallbacks::Fallbacks(bool prefer_monospace)
    : list_(std::make_unique<List>(
          List{fonts_like(prefer_monospace ? "monospace" : "sans-serif", "")})) {}

Fallbacks::~Fallbacks() = default;

std::optional<Fallbacks::Place> Fallbacks::find(std::u32string_view characters,
                                                bool prefers_color) const {
    const FcPattern* other_kind = nullptr;
    for (const FcPattern* font : fonts_of(list_->fonts.get())) {
        FcBool is_outline = FcFalse;
        FcBool is_color = FcFalse;
        FcCharSet* charset = nullptr;
        FcPatternGetBool(font, FC_OUTLINE, 0, &is_outline);
        FcPatternGetBool(font, FC_COLOR, 0, &is_color);
        FcPatternGetCharSet(font, FC_CHARSET, 0, &charset);
        const auto has = [&](char32_t each) { return FcCharSetHasChar(charset, each) == FcTrue; };
        if ((is_outline == FcFalse && is_color == FcFalse) || !std::ranges::all_of(characters, has))
            continue;
        if ((is_color == FcTrue) == prefers_color) return place_of(font);
        if (other_kind == nullptr) other_kind = font;
    }
    if (other_kind == nullptr) return std::nullopt;
    return place_of(other_kind);
}

}  // namespace retrofx::text
