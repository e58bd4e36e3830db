#include "hosts/godot/resources/embedded_image.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "media/base64.h"

namespace retrofx::hosts::godot {
namespace {

constexpr int kZero = -1;
constexpr int kFull = -2;

struct Layout {
    std::string_view format;
    std::size_t bytes = 0;
    std::array<int, 4> sources{};  ///< The byte index of red, green, blue and alpha.
};

constexpr std::array<Layout, 6> kLayouts{{{"Lum8", 1, {0, 0, 0, kFull}},
                                          {"LumAlpha8", 2, {0, 0, 0, 1}},
                                          {"Red8", 1, {0, kZero, kZero, kFull}},
                                          {"RedGreen", 2, {0, 1, kZero, kFull}},
                                          {"RGB8", 3, {0, 1, 2, kFull}},
                                          {"RGBA8", 4, {0, 1, 2, 3}}}};

/// Godot writes a list of numbers or, from 4.3 on, a Base64 string.
std::vector<std::uint8_t> bytes_of(const Variant& array) {
    std::vector<std::uint8_t> bytes;
    bytes.reserve(array.numbers.size());
    for (const double number : array.numbers) {
        bytes.push_back(static_cast<std::uint8_t>(std::clamp(number, 0.0, 255.0)));
    }
    if (!bytes.empty()) return bytes;
    const std::string decoded = media::decode_base64(array.text).value_or("");
    return {decoded.begin(), decoded.end()};
}

}  // namespace

std::optional<Image> embedded_image(const Section& section) {
    const Variant* dictionary = section.find("data");
    if (dictionary == nullptr) return std::nullopt;
    const Section fields{.properties = dictionary->members};
    const Variant* format = fields.find("format");
    const Variant* data = fields.find("data");
    if (format == nullptr || data == nullptr) return std::nullopt;
    const auto layout = std::ranges::find(kLayouts, format->text, &Layout::format);
    if (layout == kLayouts.end()) return std::nullopt;

    const double width = fields.number("width", 0);
    const double height = fields.number("height", 0);
    const std::vector<std::uint8_t> bytes = bytes_of(*data);  // Any mipmaps follow the pixels.
    if (std::min(width, height) < 1 || std::max(width, height) > limits::kPictureSide ||
        width * height * static_cast<double>(layout->bytes) > static_cast<double>(bytes.size())) {
        section.location.fail("this image's data does not fit its width and height");
    }
    Image image({static_cast<int>(width), static_cast<int>(height)});
    for (std::size_t i = 0; i < image.bytes().size(); ++i) {
        const int source = layout->sources[i % 4];
        if (source >= 0) {
            image.bytes()[i] = bytes[i / 4 * layout->bytes + source];
        } else {
            image.bytes()[i] = source == kFull ? 255 : 0;
        }
    }
    return image;
}

}  // namespace retrofx::hosts::godot
