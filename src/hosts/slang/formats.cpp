#include "hosts/slang/formats.h"

#include <algorithm>

namespace retrofx::hosts::slang {
namespace {

using enum PixelFormat;

struct Named {
    std::string_view name;
    PixelFormat format;
};

// clang-format off
constexpr Named kFormats[] = {
    {"R8_UNORM", Gray8}, {"R8G8_UNORM", Rg8}, {"R8G8B8A8_UNORM", Rgba8},
    {"R8_UINT", Gray8Uint}, {"R8G8_UINT", Rg8Uint}, {"R8G8B8A8_UINT", Rgba8Uint},
    {"R8_SINT", Gray8Int}, {"R8G8_SINT", Rg8Int}, {"R8G8B8A8_SINT", Rgba8Int},
    {"R16_SFLOAT", GrayHalf}, {"R16G16_SFLOAT", RgHalf}, {"R16G16B16A16_SFLOAT", RgbaHalf},
    {"R16_UINT", Gray16Uint}, {"R16G16_UINT", Rg16Uint}, {"R16G16B16A16_UINT", Rgba16Uint},
    {"R16_SINT", Gray16Int}, {"R16G16_SINT", Rg16Int}, {"R16G16B16A16_SINT", Rgba16Int},
    {"R32_SFLOAT", GrayFloat}, {"R32G32_SFLOAT", RgFloat}, {"R32G32B32A32_SFLOAT", RgbaFloat},
    {"R32_UINT", Gray32Uint}, {"R32G32_UINT", Rg32Uint}, {"R32G32B32A32_UINT", Rgba32Uint},
    {"R32_SINT", Gray32Int}, {"R32G32_SINT", Rg32Int}, {"R32G32B32A32_SINT", Rgba32Int},
    {"A2B10G10R10_UNORM_PACK32", Rgb10A2}, {"A2B10G10R10_UINT_PACK32", Rgb10A2Uint},
    {"R8G8B8A8_SRGB", Srgb8},
};
// clang-format on

}  // namespace

PixelFormat format_named(std::string_view name, const json::Location& location) {
    std::vector<std::string> known;
    for (const Named& each : kFormats) {
        if (each.name == name) return each.format;
        known.emplace_back(each.name);
    }
    location.fail("unknown format " + quote(name) + suggest(name, known));
}

bool is_integer_format(PixelFormat format) {
    return std::ranges::any_of(kFormats, [&](const Named& each) {
        return each.format == format && each.name.find("INT") != std::string_view::npos;
    });
}

}  // namespace retrofx::hosts::slang
