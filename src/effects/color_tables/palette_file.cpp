#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "base/color.h"
#include "base/error.h"
#include "base/strings.h"
#include "effects/color_tables/palette.h"
#include "effects/color_tables/text_lines.h"
#include "io/extension.h"
#include "io/input_file.h"
#include "io/utf8.h"
#include "json/parse.h"
#include "media/read/image/still.h"

namespace retrofx::effects {
namespace {

constexpr std::size_t kMaxPaletteBytes = std::size_t{1} << 20U;

[[noreturn]] void refuse(const std::string& name, std::string_view why) {
    throw InputError(fmt::format("cannot read {} as a palette: {}", quote(name), why));
}

/// Returns the image's distinct colours, so that swatches may have any size.
std::vector<Rgb> read_swatch_image(const std::filesystem::path& path) {
    const Image image = media::read_still(path, media::ProfileUse::Ignore);
    const auto byte_at = [&](int y, int index) -> unsigned {
        if (image.format() == PixelFormat::Rgba8) return image.row(y)[index];
        return (image.row<std::uint16_t>(y)[index] + 128) / 257;
    };
    std::set<Rgb> colors;
    for (int y = 0; y < image.size().height; ++y) {
        for (int at = 0; at < 4 * image.size().width; at += 4) {
            if (byte_at(y, at + 3) == 0) continue;
            colors.insert(pack_rgb(byte_at(y, at), byte_at(y, at + 1), byte_at(y, at + 2)));
        }
        if (colors.size() > kMaxPaletteColors) {
            refuse(path, fmt::format("it has more than the limit of {} colours; enlarge a strip "
                                     "without smoothing",
                                     kMaxPaletteColors));
        }
    }
    return {colors.begin(), colors.end()};
}

unsigned byte_at(std::string_view bytes, std::size_t at) {
    return static_cast<unsigned char>(bytes[at]);
}

std::size_t little_endian(std::string_view bytes) {
    return bytes.empty() ? 0 : byte_at(bytes, 0) + 256 * little_endian(bytes.substr(1));
}

std::vector<Rgb> read_records(std::string_view bytes, std::size_t record_bytes) {
    std::vector<Rgb> colors;
    for (std::size_t at = 0; at + record_bytes <= bytes.size(); at += record_bytes) {
        colors.push_back(
            pack_rgb(byte_at(bytes, at), byte_at(bytes, at + 1), byte_at(bytes, at + 2)));
    }
    return colors;
}

/// A RIFF chunk is a name, a length and a payload. The "data" payload is a version, a count and the
/// colours.
std::vector<Rgb> read_riff(const std::string& name, std::string_view bytes) {
    for (std::size_t at = 12; at + 12 <= bytes.size();) {
        if (bytes.substr(at, 4) == "data") {
            const std::size_t length = 4 * little_endian(bytes.substr(at + 10, 2));
            if (at + 12 + length > bytes.size()) break;
            return read_records(bytes.substr(at + 12, length), 4);
        }
        const std::size_t length = little_endian(bytes.substr(at + 4, 4));
        at += 8 + length + length % 2;
    }
    refuse(name, "its colours are missing or cut short");
}

std::vector<Rgb> read_raw(const std::string& name, std::string_view bytes) {
    constexpr std::size_t kFull = 3 * kMaxPaletteColors;
    // Photoshop adds a count, and NES emulators add seven tinted copies of their 64 colours.
    if (bytes.size() == kFull + 4) {
        const std::size_t count = 256 * byte_at(bytes, kFull) + byte_at(bytes, kFull + 1);
        return read_records(bytes.substr(0, std::min(3 * count, kFull)), 3);
    }
    if (bytes.size() == 2 * kFull) bytes = bytes.substr(0, 2 * kFull / 8);
    if (bytes.size() % 3 != 0) {
        refuse(name, fmt::format("it is not JASC or RIFF, and its {} bytes are not whole triples "
                                 "of red, green and blue",
                                 bytes.size()));
    }

    std::vector<Rgb> colors = read_records(bytes, 3);
    const bool is_vga = bytes.size() == kFull &&
                        std::ranges::all_of(bytes, [](unsigned char each) { return each < 64; });
    if (is_vga) {
        for (Rgb& color : colors) color = color << 2U | (color >> 4U & 0x030303U);  // From 6 bits.
    }
    return colors;
}

/// Parses three decimal numbers, and ignores any name or alpha after them.
Rgb read_decimal(const TextLines& lines) {
    Rgb color = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto level = i < lines.words().size() ? parse_number(lines.words()[i]) : std::nullopt;
        if (!level || *level < 0 || *level > 255 || *level != std::floor(*level)) {
            lines.fail_expecting("red, green and blue as whole numbers from 0 to 255");
        }
        color = color << 8U | static_cast<Rgb>(*level);
    }
    return color;
}

/// Parses a GIMP palette, a JASC palette or plain lines of numbers.
std::vector<Rgb> read_decimal_lines(TextLines lines) {
    std::vector<Rgb> colors;
    std::optional<double> promised;
    while (lines.next()) {
        const std::string first = lower_case(lines.words().front());
        if (colors.empty() && first == "jasc-pal") {
            if (lines.next() && lines.next() && lines.words().size() == 1) {
                promised = parse_number(lines.words().front());
            }
            if (!promised) lines.fail_expecting("the count of colours, after the version");
        } else if (!colors.empty() || (first != "gimp" && first.find(':') == std::string::npos)) {
            colors.push_back(read_decimal(lines));
        }
    }
    if (promised && *promised != static_cast<double>(colors.size())) {
        lines.fail(fmt::format("the header promises {} colours, but there are {}", *promised,
                               colors.size()));
    }
    return colors;
}

/// Paint.NET's .txt files put alpha first.
std::vector<Rgb> read_hex_lines(TextLines lines, bool may_lead_with_alpha) {
    lines.keeps_hex_colors = true;
    std::vector<Rgb> colors;
    while (lines.next()) {
        for (std::string_view word : lines.words()) {
            word.remove_prefix(word.starts_with('#') ? 1 : word.starts_with("0x") ? 2 : 0);
            if (may_lead_with_alpha && word.size() == 8) word.remove_prefix(2);
            if (word.size() != 6 || !parse_color('#' + std::string(word))) {
                lines.fail_expecting("a colour of six hex digits, such as ff8800");
            }
            colors.push_back(static_cast<Rgb>(std::stoul(std::string(word), nullptr, 16)));
        }
    }
    return colors;
}

/// Lospec's JSON has a list of hex colours.
std::vector<Rgb> read_lospec(const json::Value& palette) {
    const json::Value* list = palette.find("colors");
    if (list == nullptr || !list->is_array())
        palette.location.fail(R"(a JSON palette has a list of "colors")");
    std::vector<Rgb> colors;
    for (const json::Value& each : list->items()) {
        std::string digits = each.is_text() ? each.text() : "";
        if (digits.starts_with('#')) digits.erase(0, 1);
        if (digits.size() != 6 || !parse_color('#' + digits))
            each.fail_expecting("a colour", R"(six hex digits, such as "ff8800")");
        colors.push_back(static_cast<Rgb>(std::stoul(digits, nullptr, 16)));
    }
    return colors;
}

/// A .pal file may be JASC text, RIFF or raw RGB. Text must be detected in any encoding, because
/// one text file in three has a length that is valid for raw RGB.
bool is_text_pal(std::string bytes) {
    const auto is_plain = [](char each) { return each >= ' ' && each <= '~'; };
    if (has_utf8_bom(bytes) || std::ranges::all_of(bytes, is_plain)) return true;

    if (is_utf16(bytes)) {
        if (has_utf16_bom(bytes)) bytes.erase(0, 2);
        std::erase(bytes, '\0');
    }
    if (bytes.ends_with('\x1a')) bytes.pop_back();
    const auto is_control = [](unsigned char each) {
        return each < ' ' && each != '\t' && each != '\r' && each != '\n';
    };
    // Short raw data may have no control bytes, but is unlikely to also contain a line of digits.
    const auto is_colors = [](std::string_view line) {
        return std::ranges::count_if(line, [](char each) { return each >= '0' && each <= '9'; }) >=
               3;
    };
    std::ranges::replace(bytes, '\r', '\n');
    const std::vector<std::string_view> lines = split(bytes, '\n');
    const bool has_lines = lines.size() > 1 && std::ranges::any_of(lines, is_colors);
    return (has_lines && std::ranges::none_of(bytes, is_control)) ||
           lower_case(bytes).starts_with("jasc-pal");
}

}  // namespace

std::vector<Rgb> read_palette_file(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".png") return read_swatch_image(path);

    const std::string name = path.string();
    const std::string bytes = InputFile(path).read_all(kMaxPaletteBytes);
    const bool may_be_raw = extension == ".pal" || extension == ".act";
    if (extension == ".json" ||
        (!may_be_raw && trim(text_contents(bytes).value_or("")).starts_with('{')))
        return read_lospec(json::parse(bytes, {name}));
    if (extension == ".hex" || extension == ".txt")
        return read_hex_lines({name, bytes}, extension == ".txt");
    if (extension == ".gpl") return read_decimal_lines({name, bytes});
    if (extension == ".act") return read_raw(name, bytes);
    if (extension != ".pal")
        refuse(name, "it must end in .hex, .gpl, .pal, .act, .txt, .json or .png");
    if (bytes.starts_with("RIFF")) return read_riff(name, bytes);
    return is_text_pal(bytes) ? read_decimal_lines({name, bytes}) : read_raw(name, bytes);
}

}  // namespace retrofx::effects
